"""Everything about a rule that is decided once: its label, its binding and its templates."""

from dataclasses import replace

from logicforms.generators.binding import Needs, Unbindable, bind
from logicforms.generators.links import guarantees_background, safe_links, supposes_hypothesis
from logicforms.generators.pool import Pool, Said, Seed
from logicforms.generators.presets import keeps_plain_or, paper_openers
from logicforms.logic.formula import atom_names
from logicforms.logic.rule import Rule
from logicforms.logic.validity import judge
from logicforms.realizers.connectives import Clauses, Wording, as_paragraph, as_said, needs_inclusive_or
from logicforms.realizers.words import as_sentence
from logicforms.records import NEUTRAL, BoundAtom, Example
from logicforms.seeding import stable_hash, stable_id


class Plan:
    def __init__(self, rule: Rule, wording: Wording, has_pairs: bool) -> None:
        said = as_said(rule)
        links = safe_links(said) if has_pairs else ()
        linked = {name for link in links for name in link}
        spoken = atom_names(*said.premises, said.conclusion)
        self._name, self._formula, self._label = rule.title, said.show(), judge(said).verdict
        self._salt = stable_hash(self._formula)
        self._flaw = _flaw(said, guarantees_background(said, links))
        self._needs = Needs(
            tuple(name for name in said.atoms if name in spoken or name in linked),
            links,
            tolerates_general=self._label != NEUTRAL and linked.issuperset(spoken),
            supposes_hypothesis=any(supposes_hypothesis(said, link) for link in links),
        )
        inclusive = not (wording.plain and keeps_plain_or(said)) and needs_inclusive_or(said)
        self._wording = replace(wording, inclusive=inclusive)
        self._openers = paper_openers(said.premises) if wording.plain else ("",) * len(said.premises)
        self._premises = [self._wording.templates(each, self._needs.atoms, premise=True) for each in said.premises]
        self._hypothesis = self._wording.templates(said.conclusion, self._needs.atoms, premise=False)

    def example(self, seed: Seed, pool: Pool, attempt: int) -> Example:
        """Raises Unbindable. Each attempt draws other partners and phrasings."""
        if self._flaw:
            raise Unbindable(self._flaw)
        key = stable_hash(seed.key, self._salt, attempt)
        bound = bind(self._needs, seed, pool, key)
        clauses, say = Clauses([said.proposition for said in bound]), self._wording.say
        premise = as_paragraph(
            [
                opener + say(templates, clauses, key // (61 * number + 7))
                for number, (opener, templates) in enumerate(zip(self._openers, self._premises, strict=False))
            ]
        )
        hypothesis = as_sentence(say(self._hypothesis, clauses, key))
        name = stable_id(premise, hypothesis)
        atoms = tuple(map(bound_atom, self._needs.atoms, bound))
        return Example(name, premise, hypothesis, self._label, self._name, self._formula, name, 1, seed.id, atoms)


def bound_atom(name: str, said: Said) -> BoundAtom:
    made = said.proposition
    return BoundAtom(name, made.statement, made.negation, said.source, said.seed_id, made.method)


def _flaw(rule: Rule, background_is_guaranteed: bool) -> str | None:
    if not rule.premises:
        return "rule has no premise"
    return None if background_is_guaranteed else "seed pairs do not guarantee the rule's background (given)"
