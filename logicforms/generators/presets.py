"""Named combinations of rules and wording."""

from dataclasses import dataclass

from logicforms.errors import InputError
from logicforms.grammar.catalogue import bundled_rules
from logicforms.logic.formula import Connective, Formula, operands_of
from logicforms.logic.rule import Rule


@dataclass(frozen=True, slots=True)
class Preset:
    """Each preset words its rules as the LogicAttack paper does."""

    rule_file: str

    @property
    def rules(self) -> tuple[Rule, ...]:
        return bundled_rules(self.rule_file)


PRESETS = {"logicattack": Preset("logicattack"), "logicattack-controls": Preset("logicattack_controls")}


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"there is no preset {name!r}; the presets are {', '.join(PRESETS)}")
    return PRESETS[name]


def keeps_plain_or(rule: Rule) -> bool:
    """The paper's own nine say "either ... or" even where an exclusive reading would matter. No other rule does."""
    return rule in bundled_rules("logicattack")


def paper_openers(premises: tuple[Formula, ...]) -> tuple[str, ...]:
    """The dilemmas' "If ... And if ... But either ..."."""
    openers = [""]
    for previous, premise in zip(premises, premises[1:], strict=False):  # noqa: RUF007
        after_conditional = bool(operands_of(previous, Connective.IMPLIES))
        if after_conditional and operands_of(premise, Connective.IMPLIES):
            openers.append("and ")
        else:
            openers.append("but " if after_conditional and operands_of(premise, Connective.OR) else "")
    return tuple(openers)
