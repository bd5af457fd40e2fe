"""The phrasings of english/phrasings.toml, and a user's own."""

import os
import tomllib
from dataclasses import dataclass, field
from functools import cache
from string import Formatter
from typing import Any, Literal

from logicforms.errors import InputError
from logicforms.grammar.parser import parse_formula
from logicforms.logic.forms import connectives_in
from logicforms.logic.formula import Atom, Connective, Formula, atom_names, iff, substitute
from logicforms.logic.validity import entails
from logicforms.realizers.lexicon import table
from logicforms.text_files import read_text


@dataclass(frozen=True, slots=True)
class Phrasing:
    """A row of english/phrasings.toml, which explains the fields."""

    form: Formula
    text: str
    takes: Literal["any", "short", "affirmative"] = "short"
    exclusive: bool = False
    habitual: bool = False
    plain: bool = False
    connectives: tuple[Connective, ...] = field(init=False, compare=False)
    """A formula that has others cannot fit, which is quicker to see than by matching."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "connectives", connectives_in(self.form))

    @property
    def slots(self) -> list[str]:
        return [slot for _, slot, _, _ in Formatter().parse(self.text) if slot is not None]


@cache
def bundled_phrasings() -> tuple[Phrasing, ...]:
    return _phrasings(table("phrasings"), "phrasings.toml")


def load_phrasings(path: str | os.PathLike[str] | None, encoding: str | None = None) -> tuple[Phrasing, ...]:
    """The bundled phrasings, followed by those of a user's file."""
    if path is None:
        return bundled_phrasings()
    try:
        own = _phrasings(tomllib.loads(read_text(os.fspath(path), encoding)), os.fspath(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None
    _refuse_two_meanings(bundled_phrasings() + own, os.fspath(path))
    return bundled_phrasings() + own


def _phrasings(document: dict[str, Any], origin: str) -> tuple[Phrasing, ...]:
    rows = document.get("phrasings")
    if not rows or not isinstance(rows, list):
        raise InputError(f'{origin}: expected phrasings = [{{ form = "a -> b", text = "given that {{a}}, {{b}}" }}]')
    return tuple(_phrasing(row, f"{origin}, phrasing {number}") for number, row in enumerate(rows, 1))


def _phrasing(row: Any, place: str) -> Phrasing:
    types = {"form": str, "text": str, "takes": str, "exclusive": bool, "habitual": bool, "plain": bool}
    if not isinstance(row, dict) or not {"form", "text"} <= row.keys():
        raise InputError(f"{place}: a phrasing needs a form and a text")
    for key, value in row.items():
        if type(value) is not types.get(key) or (key == "takes" and value not in ("any", "short", "affirmative")):
            raise InputError(f"{place}: {key} = {value!r} is not understood; the keys are {', '.join(types)}")
    values: dict[str, Any] = row | {"form": parse_formula(row["form"], place), "text": row["text"].strip(" .")}
    phrasing = Phrasing(**values)
    names = atom_names(phrasing.form)
    bare_text = phrasing.text
    for name in names:
        bare_text = bare_text.replace(f"{{{name}}}", "")
    if "{" in bare_text or "}" in bare_text or set(phrasing.slots) != set(names):
        raise InputError(f"{place}: the text must have exactly the slots {' '.join(f'{{{name}}}' for name in names)}")
    return phrasing


def _refuse_two_meanings(phrasings: tuple[Phrasing, ...], origin: str) -> None:
    meanings: dict[str, Formula] = {}
    for phrasing in phrasings:
        order = {slot: f"slot{number}" for number, slot in enumerate(dict.fromkeys(phrasing.slots))}
        meaning = substitute(phrasing.form, {slot: Atom(name) for slot, name in order.items()})
        earlier = meanings.setdefault(phrasing.text.format(**order).lower(), meaning)
        if not entails([], iff(earlier, meaning)):
            raise InputError(f'{origin}: "{phrasing.text}" already has another meaning')
