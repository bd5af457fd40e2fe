"""Arguments of several steps, built backwards from their conclusion."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from logicforms.logic.contrasts import Twin, neutral_twin, twin_of
from logicforms.logic.edits import FLIP
from logicforms.logic.forms import fits, fresh_atoms, is_flat, with_literals
from logicforms.logic.formula import Formula, Not, atom_names, is_literal
from logicforms.logic.rule import Rule
from logicforms.logic.validity import judge
from logicforms.records import ENTAILMENT

# How likely a premise is to be derived in its turn. Mostly the literals are, which keeps an argument readable.
_LITERAL_ODDS, _COMPOUND_ODDS = 4.0, 1.0


def can_link(rule: Rule) -> bool:
    """Whether a step by this rule adds a premise and a sentence, so that no chain of such steps goes in circles."""
    return (
        len(rule.premises) > 1
        and can_be_step(rule)
        and all(map(is_flat, rule.premises))
        and len(rule.atoms) > len(atom_names(rule.conclusion))
    )


def can_be_step(rule: Rule) -> bool:
    return bool(rule.premises) and not rule.given and is_flat(rule.conclusion) and judge(rule).verdict == ENTAILMENT


def chain_set(depth: int, links: Sequence[Rule], wanted: Rule, chance: Random) -> list[Twin] | None:
    """Three twins, in the order of `LABELS`, of an argument that applies `depth` rules, `wanted` among them.

    None if this draw found none. The caller adds distractors, and then has the solver confirm the whole.
    """
    atoms = fresh_atoms(())
    goal = next(atoms)
    premises: list[Formula] = [goal]
    steps: list[Rule] = []
    earliest = chance.randrange(depth)
    for number in range(depth):
        due = number >= earliest and all(step.name != wanted.title for step in steps)
        found = (due and _step(premises, [wanted], chance)) or _step(premises, links, chance)
        if not found:
            return None
        rule, literals = found
        literals |= {name: next(atoms) for name in rule.atoms if name not in literals}
        step = replace(with_literals(rule, literals), name=rule.title)
        derived = next(premise for premise in premises if any(fits(rule.conclusion, premise, literals)))
        premises.remove(derived)
        premises += step.premises
        steps.append(replace(step, conclusion=derived))
    if all(step.name != wanted.title for step in steps):
        return None

    proof = tuple(_in_order(goal, {step.conclusion: step for step in steps}))
    entailed = replace(twin_of(Rule(tuple(premises), goal)), proof=proof)
    flipped = {goal.name: Not(goal)}
    refuted = replace(
        twin_of(replace(with_literals(entailed.rule, flipped), conclusion=goal), (FLIP,)),
        proof=tuple(with_literals(step, flipped) for step in proof),
    )
    neutral = neutral_twin(chance.choice((entailed, refuted)), chance)
    return [entailed, neutral, refuted] if neutral and len(proof) == depth else None


def _step(premises: Sequence[Formula], rules: Sequence[Rule], chance: Random) -> tuple[Rule, dict[str, Formula]] | None:
    """A rule that concludes one of the premises, and the literals that make it do so."""

    def rank(premise: Formula) -> float:
        return chance.expovariate(_LITERAL_ODDS if is_literal(premise) else _COMPOUND_ODDS)

    for premise in sorted(premises, key=rank):
        found = [(rule, dict(literals)) for rule in rules for literals in fits(rule.conclusion, premise, {})]
        if found:
            return chance.choice(found)
    return None


def _in_order(goal: Formula, steps: dict[Formula, Rule]) -> list[Rule]:
    """Each step after those that it rests on."""
    step = steps.pop(goal, None)
    return [*(earlier for premise in step.premises for earlier in _in_order(premise, steps)), step] if step else []
