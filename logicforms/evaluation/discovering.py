"""`discover`: the small rules and fallacies, and which of them a model fails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from logicforms.arguments import refuse_outside
from logicforms.corpus.output import atomic_output
from logicforms.errors import InputError
from logicforms.evaluation.scores import Score
from logicforms.grammar.catalogue import catalogue
from logicforms.logic.enumeration import ATOMS, canonical, small_rules
from logicforms.logic.formula import Connective
from logicforms.logic.rule import Rule
from logicforms.logic.validity import judge
from logicforms.paths import StrPath
from logicforms.progress import Progress, no_progress
from logicforms.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Example

if TYPE_CHECKING:
    from logicforms.evaluation.inputs import AnyModel
    from logicforms.generators.generate import Seeds

MAX_PREMISES = 3
MAX_SIZE = 8
_KINDS = {ENTAILMENT: "valid", CONTRADICTION: "contradiction", NEUTRAL: "fallacy"}


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    failures: Score | None = None
    """The share of its examples that the model got wrong; None if the model was not asked."""
    example: Example | None = None
    """The shortest example that it got wrong."""
    prediction: str | None = None

    def as_dict(self) -> dict[str, object]:
        record = judge(self.rule).as_dict()
        if (score := self.failures) is not None:
            wrong = self.example and {"premise": self.example.premise, "hypothesis": self.example.hypothesis}
            record |= {"n": score.n, "failure_rate": score.score, "low": score.low, "high": score.high}
            record |= {"example": wrong, "prediction": self.prediction}
        return record

    def lines(self) -> Iterator[str]:
        """In the rule language, with the evidence as comments."""
        score = self.failures
        yield f"{self.rule}  # fails {score}% of {score.n}" if score else str(self.rule)
        if self.example:
            yield f"#   premise: {' '.join(self.example.premise.split())}"
            yield f"#   hypothesis: {' '.join(self.example.hypothesis.split())}"
            yield f"#   {self.example.label}, but the model gave {self.prediction or 'no answer'}"


@dataclass(frozen=True, slots=True, repr=False)
class Discovery:
    findings: list[Finding]
    """Smallest first; with a model, by failure rate, and those that the budget did not reach last."""
    queries: int = 0

    @property
    def rules(self) -> list[Rule]:
        return [finding.rule for finding in self.findings]

    def text(self) -> str:
        """A `.rules` file."""
        return "".join(f"{line}\n" for finding in self.findings for line in finding.lines())

    def save(self, path: StrPath) -> None:
        with atomic_output(path) as file:
            file.write(self.text().encode(errors="replace"))

    def __repr__(self) -> str:
        return f"<Discovery of {len(self.findings):,} rules, {self.queries:,} queries>"


def discover(
    model: "AnyModel | None" = None,
    *,
    atoms: int = 3,
    premises: int = 2,
    size: int = 6,
    connectives: str | Sequence[str] = "& | ->",
    seeds: "Seeds" = None,
    budget: int = 2_000,
    seed: int = 0,
    spacy_model: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
    **options: Any,
) -> Discovery:
    """The rules within these bounds, distinct up to renaming and order. `size` counts atoms' occurrences and negations.

    With a model, at most `budget` examples on `seeds` are put to it. Other options are as for `evaluate`.
    """
    refuse_outside(1, len(ATOMS), atoms=atoms)
    refuse_outside(1, MAX_PREMISES, premises=premises)
    refuse_outside(3, MAX_SIZE, size=size)
    refuse_outside(1, budget=budget)
    rules = _named(small_rules(atoms, premises, size, _connectives(connectives)))
    if model is None:
        return Discovery([Finding(rule) for rule in rules])

    from logicforms.evaluation.probing import probe
    from logicforms.realizers.realizer import Realizer

    trials = probe(rules, model, seeds, budget, seed, Realizer(spacy_model, workers), progress, options)
    findings = [Finding(each.rule, each.score if each.tried else None, *each.smallest_failure()) for each in trials]
    findings.sort(key=lambda each: (-each.failures.score, -each.failures.low) if each.failures else (1, 0))
    return Discovery(findings, sum(len(each.tried) for each in trials))


def _connectives(wanted: str | Sequence[str]) -> list[Connective]:
    symbols = wanted.replace(",", " ").split() if isinstance(wanted, str) else wanted
    try:
        return [Connective(symbol) for symbol in symbols]
    except ValueError:
        raise InputError(f"connectives are some of & | -> <-> ^, with spaces between; not {wanted!r}") from None


def _named(rules: Sequence[Rule]) -> list[Rule]:
    """The catalogue's name where it has the rule; else its kind and a number."""
    known = {canonical(rule): rule.name for rule in reversed(catalogue()) if len(rule.atoms) <= len(ATOMS)}
    return [
        replace(rule, name=known.get(rule) or f"{_KINDS[judge(rule).verdict]}_{number}")
        for number, rule in enumerate(rules, 1)
    ]
