"""A rule: premises, a conclusion, and the claim that it does or does not follow."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from logicforms.logic.formula import Formula, atom_names
from logicforms.logic.printer import Notation, show, symbol


@dataclass(frozen=True, slots=True, repr=False)
class Rule:
    premises: tuple[Formula, ...]
    conclusion: Formula
    claims_valid: bool = True
    """True for `|-`, false for `|/-`."""
    given: tuple[Formula, ...] = ()
    """Background: assumed by the solver, never put into English."""
    name: str | None = field(default=None, compare=False)

    @property
    def title(self) -> str:
        """The name, or the formula of a rule without one."""
        return self.name or self.show()

    @property
    def atoms(self) -> tuple[str, ...]:
        return atom_names(*self.premises, self.conclusion, *self.given)

    def map(self, change: Callable[[Formula], Formula]) -> Rule:
        """The same claim with `change` applied to each of its formulas."""
        return replace(
            self,
            premises=tuple(map(change, self.premises)),
            conclusion=change(self.conclusion),
            given=tuple(map(change, self.given)),
        )

    def show(self, notation: Notation = "ascii") -> str:
        """The rule without its name, in `ascii`, `unicode` or `latex`."""

        def listed(formulas: tuple[Formula, ...]) -> str:
            return ", ".join(show(formula, notation) for formula in formulas)

        turnstile = symbol("|-" if self.claims_valid else "|/-", notation)
        text = f"{listed(self.premises)} {turnstile} {show(self.conclusion, notation)}".lstrip()
        return f"{text} {symbol('given', notation)} {listed(self.given)}" if self.given else text

    def __str__(self) -> str:
        return f"{self.name}: {self.show()}" if self.name else self.show()

    def __repr__(self) -> str:
        return f"<Rule {self}>"

    def _repr_latex_(self) -> str:
        return f"${self.show('latex')}$"
