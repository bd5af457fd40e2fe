"""The logic of one contrast set, settled by the solver once for all the examples that are made from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from random import Random

from logicforms.generators.links import Link, as_paraphrases, guarantees_background, safe_links
from logicforms.grammar.catalogue import catalogue
from logicforms.logic.chains import chain_set
from logicforms.logic.contrasts import Twin, conclusion_set, contrast_set, is_sound, mirrored, twin_of
from logicforms.logic.edits import REPLACE
from logicforms.logic.forms import denial, fresh_atoms, is_instance, put_literals, refutation, with_literals
from logicforms.logic.formula import Atom, Compound, Connective, Formula, Not, atom_names, rewrite
from logicforms.logic.proofs import needs_every_premise, proves, single_step
from logicforms.logic.rule import Rule
from logicforms.logic.validity import judge
from logicforms.records import CONTRADICTION, ENTAILMENT, NEUTRAL


@dataclass(frozen=True, slots=True)
class Shape:
    name: str
    depth: int
    twins: Sequence[Twin]
    """The entailed one comes first."""
    links: tuple[Link, ...] = ()
    core: tuple[str, ...] = ()
    """The atoms that it had before any distractor."""


def rule_shape(rule: Rule, chance: Random, *, linked: bool, as_written: bool) -> Shape | None:
    """One rule and its twins. They are bound to seed pairs only if that is safe for every one of them.

    `as_written` keeps the conclusion, the order of operands, and a link even where no twin can share the conclusion.
    """
    links = safe_links(rule) if linked or rule.given else ()
    if not rule.premises or not guarantees_background(rule, links):
        return None
    must_link = bool(rule.given) or as_written
    for tried in dict.fromkeys([links] if must_link else [links, ()]):
        base, background = _renamed(rule, tried), as_paraphrases(tried)
        twins = contrast_set(base, chance, background)
        if twins and not as_written and chance.random() < 0.5:
            twins = mirrored(twins, background) or twins
        if twins is None and (must_link or not tried):
            twins = conclusion_set(base, chance, background)
        if twins:
            twins = twins if as_written else _commuted(twins, chance)
            return Shape(rule.title, 1, [_with_step(twin, rule) for twin in twins], tried)
    return None


def chain_shape(depth: int, links: Sequence[Rule], wanted: Rule, chance: Random) -> Shape | None:
    twins = chain_set(depth, links, wanted, chance)
    return Shape(f"chain_{depth}", depth, _commuted(twins, chance)) if twins else None


def distracted(shape: Shape, twins: Sequence[Twin]) -> Shape | None:
    """The shape with its twins' distractors, if the solver confirms each label and proof, and no cited one is idle."""
    background = as_paraphrases(shape.links)
    for twin in twins:
        # A user's own rule is realized whatever readers may think of it.
        own = shape.depth == 1 and not twin.edits
        if judge(twin.rule).verdict != twin.label or not (own or is_sound(twin.rule, background)):
            return None
        if twin.label != NEUTRAL and not proves(twin.proof, twin.rule, twin.label):
            return None
        if twin.label != NEUTRAL and not (own or needs_every_premise(twin.proof, twin.rule)):
            return None
    return replace(shape, twins=twins, core=shape.twins[0].rule.atoms)


def as_options(shape: Shape, chance: Random, *, strangers: bool) -> Shape | None:
    """The entailed twin, then three on its premises that are not: its denial, and an open claim with its denial.

    Since the options come in two opposed pairs, neither polarity nor opposition points to the answer. With
    `strangers`, the open claim may be about a sentence that the premises do not mention, if they settle all their own.
    """
    right = shape.twins[0]
    rule, background = right.rule, as_paraphrases(shape.links)
    concluded = atom_names(rule.conclusion)
    others = [Atom(name) for name in atom_names(*rule.premises) if name not in concluded]
    for other in [*chance.sample(others, len(others)), *islice(fresh_atoms(rule.atoms), strangers)]:
        claim = put_literals(rule.conclusion, {chance.choice(concluded): chance.choice((other, Not(other)))})
        options = [twin_of(replace(rule, conclusion=each), (REPLACE,)) for each in (claim, denial(claim))]
        denied = twin_of(replace(rule, conclusion=denial(rule.conclusion)))
        if all(option.label == NEUTRAL and is_sound(option.rule, background) for option in options):
            return replace(shape, twins=[right, denied, *options])
    return None


def applies(shape: Shape, rules: Sequence[Rule]) -> bool:
    """Whether a twin or a step of its proof is one of the rules, under any name, polarity or order."""
    patterns = [refutation(rule) if judge(rule).verdict == CONTRADICTION else rule for rule in rules]
    used = [each for twin in shape.twins for each in twin.proof or (twin.rule,)]
    return any(is_instance(each, pattern) for each in used for pattern in patterns)


def _renamed(rule: Rule, links: tuple[Link, ...]) -> Rule:
    """Only the sentences of a seed pair are called `p` and `h`."""
    kept = {name for link in links for name in link}
    return with_literals(rule, dict(zip((n for n in rule.atoms if n not in kept), fresh_atoms(kept), strict=False)))


def _commuted(twins: Sequence[Twin], chance: Random) -> list[Twin]:
    """Operands in a random order, the same in every twin and step."""
    reversing: dict[frozenset[str], bool] = {}

    def commute(node: Formula) -> Formula:
        if not isinstance(node, Compound) or node.connective is Connective.IMPLIES:
            return node
        reverse = reversing.setdefault(frozenset(atom_names(node)), chance.random() < 0.5)
        return Compound(node.connective, node.operands[::-1]) if reverse else node

    def change(rule: Rule) -> Rule:
        return rule.map(lambda formula: rewrite(formula, commute))

    return [replace(twin, rule=change(twin.rule), proof=tuple(map(change, twin.proof))) for twin in twins]


def _with_step(twin: Twin, base: Rule) -> Twin:
    if twin.label == NEUTRAL:
        return twin
    known = [*valid_rules(), base] if base.claims_valid else valid_rules()
    return replace(twin, proof=(single_step(twin.rule, twin.label, known, "twin"),))


@cache
def valid_rules() -> tuple[Rule, ...]:
    return tuple(rule for rule in catalogue() if rule.claims_valid and judge(rule).verdict == ENTAILMENT)
