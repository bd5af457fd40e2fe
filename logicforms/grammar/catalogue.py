"""The bundled rules, and rules from wherever a user keeps them."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from logicforms.errors import InputError
from logicforms.grammar.parser import parse_rules
from logicforms.logic.rule import Rule
from logicforms.logic.validity import Verdict, judge
from logicforms.text_files import read_text

RuleSource = str | Rule | os.PathLike[str]
"""A rule, its text, a catalogue name, or the path of a `.rules` file."""


@cache
def bundled_rules(name: str) -> tuple[Rule, ...]:
    """The rules of one `.rules` file of this package."""
    return tuple(parse_rules(files(__package__).joinpath(f"{name}.rules").read_text(encoding="utf-8"), name))


def catalogue() -> tuple[Rule, ...]:
    """Every bundled rule: the nine of LogicAttack, then the classical rules, contradictions and fallacies."""
    return bundled_rules("logicattack") + bundled_rules("classical")


def load_rules(sources: RuleSource | Iterable[RuleSource], encoding: str | None = None) -> list[Rule]:
    """The rules of one source or of several, in order."""
    if isinstance(sources, str | Rule | os.PathLike):
        sources = [sources]
    return [rule for source in sources for rule in _load(source, encoding)]


def check(rule: RuleSource) -> Verdict:
    """The solver's verdict on one rule."""
    verdicts = check_all(rule)
    if len(verdicts) > 1:
        raise InputError(f"expected one rule but found {len(verdicts)} (-||- makes two); use check_all")
    return verdicts[0]


def check_all(rules: RuleSource | Iterable[RuleSource], encoding: str | None = None) -> list[Verdict]:
    """The verdict on every rule of a file, a text or a list."""
    return [judge(rule) for rule in load_rules(rules, encoding)]


def _load(source: RuleSource, encoding: str | None) -> list[Rule]:
    if isinstance(source, Rule):
        return [source]
    text = os.fspath(source)
    if text.isidentifier() and isinstance(source, str):
        named = [rule for rule in catalogue() if rule.name in (text, f"{text}_1", f"{text}_2")]
        if named:
            return named
    if isinstance(source, os.PathLike) or _names_a_file(text):
        rules, origin = parse_rules(read_text(text, encoding), text), text
    elif text.isidentifier() and len(text) > 3:
        near = get_close_matches(text.lower(), [rule.title for rule in catalogue()], n=1)
        hint = f"did you mean {near[0]}?" if near else "`logicforms rules` lists the names"
        raise InputError(f"{text} is no file and no rule of the catalogue; {hint}")
    else:
        rules, origin = parse_rules(text), "the text"
    if not rules:
        raise InputError(f"{origin} holds no rule")
    return rules


def _names_a_file(text: str) -> bool:
    # os.path, unlike pathlib, does not raise on a rule that is too long to be a file name.
    return text == "-" or os.path.exists(text) or ("#" not in text and text.lower().endswith((".rules", ".txt")))  # noqa: PTH110
