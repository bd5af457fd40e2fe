"""The verdict on a rule, and the evidence for it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape
from typing import Literal

from logicforms.errors import ClaimError
from logicforms.logic.formula import Formula, Not
from logicforms.logic.rule import Rule
from logicforms.logic.solver import find_model
from logicforms.records import CONTRADICTION, ENTAILMENT, NEUTRAL

Relation = Literal["entailment", "contradiction", "neutral", "inconsistent"]
INCONSISTENT: Relation = "inconsistent"


@dataclass(frozen=True, slots=True, repr=False)
class Verdict:
    """How the conclusion stands to the premises. It is truthy when the rule's claim holds."""

    rule: Rule
    verdict: Relation
    countermodel: Mapping[str, bool] | None
    """Makes the premises true and the conclusion false."""
    model: Mapping[str, bool] | None
    """Makes the premises and the conclusion true."""

    @property
    def holds(self) -> bool:
        return self.verdict != INCONSISTENT and (self.verdict == ENTAILMENT) == self.rule.claims_valid

    @property
    def explanation(self) -> str:
        if self.verdict == INCONSISTENT:
            return "the premises cannot all be true, so the rule says nothing"
        if self.countermodel is None:
            return "the conclusion follows" if self.holds else "the rule is valid: write |- in place of |/-"
        values = ", ".join(f"{name}={str(value).lower()}" for name, value in self.countermodel.items())
        refuted = f"countermodel: {values}"
        return refuted if self.holds else f"the conclusion does not follow ({refuted}); write |/- to claim that"

    def as_dict(self) -> dict[str, object]:
        return {
            "name": self.rule.title,
            "formula": self.rule.show(),
            "verdict": self.verdict,
            "holds": self.holds,
            "countermodel": None if self.countermodel is None else dict(self.countermodel),
        }

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return f"<Verdict {self.rule}: {self.verdict}, {'holds' if self.holds else 'FAILS'}; {self.explanation}>"

    def _repr_html_(self) -> str:
        name = f"<b>{escape(self.rule.name)}</b>: " if self.rule.name else ""
        return (
            f"<p>{'✓' if self.holds else '✗'} {name}<code>{escape(self.rule.show('unicode'))}</code><br>"
            f"<b>{self.verdict}</b>: {escape(self.explanation)}</p>"
        )


def judge(rule: Rule) -> Verdict:
    """Ask the solver. Equal rules are solved once."""
    countermodel, model = _models((*rule.premises, *rule.given), rule.conclusion)
    relation: Relation
    if countermodel is None:
        relation = INCONSISTENT if model is None else ENTAILMENT
    else:
        relation = CONTRADICTION if model is None else NEUTRAL
    return Verdict(rule, relation, countermodel and dict(countermodel), model and dict(model))


def entails(premises: Iterable[Formula], conclusion: Formula) -> bool:
    return find_model([*premises, Not(conclusion)]) is None


def require_claims(rules: Iterable[Rule]) -> None:
    """Raise a ClaimError that lists every rule whose claim is false."""
    failures = [f"{verdict.rule}\n  {verdict.explanation}" for verdict in map(judge, rules) if not verdict.holds]
    if failures:
        raise ClaimError("\n".join(failures))


def idle_premises(rule: Rule) -> tuple[Formula, ...]:
    """The premises that could each be dropped with no change of verdict. A neutral rule proves nothing: it has none."""
    verdict = judge(rule).verdict
    if verdict == NEUTRAL:
        return ()
    return tuple(
        premise
        for index, premise in enumerate(rule.premises)
        if judge(replace(rule, premises=rule.premises[:index] + rule.premises[index + 1 :])).verdict == verdict
    )


@lru_cache(maxsize=16_384)
def _models(
    premises: tuple[Formula, ...], conclusion: Formula
) -> tuple[dict[str, bool] | None, dict[str, bool] | None]:
    return find_model([*premises, Not(conclusion)]), find_model([*premises, conclusion])
