"""The evidence for a label: a proof that is checked step by step, or two countermodels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from logicforms.logic.forms import denial, is_instance, refutation
from logicforms.logic.formula import Atom, Compound, Connective, Formula, Not, is_true, operands_of
from logicforms.logic.rule import Rule
from logicforms.logic.solver import find_model
from logicforms.logic.validity import entails
from logicforms.records import ENTAILMENT

Model = Mapping[str, bool]


def single_step(rule: Rule, label: str, known: Iterable[Rule], otherwise: str) -> Rule:
    """An entailment or a contradiction as one valid step, named after the first known rule that it is a case of."""
    step = rule if label == ENTAILMENT else refutation(rule)
    if step.conclusion in step.premises:
        return replace(step, name="restatement")
    return replace(step, name=next((each.name for each in known if is_instance(step, each)), None) or otherwise)


def proves(
    proof: Sequence[Rule], rule: Rule, label: str, follows: Callable[[Sequence[Formula], Formula], bool] = entails
) -> bool:
    """Each step is valid and rests on premises or earlier steps, and the last one settles the conclusion."""
    established = set(rule.premises)
    for step in proof:
        if not (established.issuperset(step.premises) and set(rule.given).issuperset(step.given)):
            return False
        if not follows((*step.premises, *step.given), step.conclusion):
            return False
        established.add(step.conclusion)
    return bool(proof) and proof[-1].conclusion == (rule.conclusion if label == ENTAILMENT else denial(rule.conclusion))


def needs_every_premise(proof: Sequence[Rule], rule: Rule) -> bool:
    """Whether the solver loses the result without any one premise that the proof cites."""
    cited = {premise for step in proof for premise in step.premises}
    return not any(
        entails((*rule.premises[:index], *rule.premises[index + 1 :], *rule.given), proof[-1].conclusion)
        for index, premise in enumerate(rule.premises)
        if premise in cited
    )


def countermodels(rule: Rule, background: Sequence[Formula] = ()) -> tuple[Model, Model]:
    """For a neutral rule, a case with the conclusion false and one, as like it as may be, with the conclusion true."""
    known = (*rule.premises, *rule.given, *background)
    against = find_model((*known, Not(rule.conclusion)))
    # A conditional that is true only for want of its antecedent convinces nobody.
    wanted = (*known, rule.conclusion, *operands_of(rule.conclusion, Connective.IMPLIES))
    if (favouring := find_model(wanted)) is None:
        wanted = (*known, rule.conclusion)
        favouring = find_model(wanted)
    assert against is not None and favouring is not None
    for _ in range(2):
        for name, value in against.items():
            if favouring[name] != value and all(is_true(formula, favouring | {name: value}) for formula in wanted):
                favouring[name] = value
    return against, favouring


def literals_of(model: Model, names: Iterable[str]) -> tuple[Formula, ...]:
    return tuple(Atom(name) if model[name] else Not(Atom(name)) for name in names)


def as_formula(model: Model, names: Iterable[str]) -> Formula:
    literals = literals_of(model, names)
    return Compound(Connective.AND, literals) if len(literals) > 1 else literals[0]
