"""A shape compiled to templates, so that an example costs a binding and some formatting, and no logic.

Verdicts and proofs survive negating an atom throughout. That is done by letting its two slots trade places.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from random import Random

from logicforms.generators.binding import Needs, Unbindable, bind
from logicforms.generators.links import as_paraphrases, supposes_hypothesis
from logicforms.generators.plan import bound_atom
from logicforms.generators.polarity import evening_masks
from logicforms.generators.pool import Pool, Seed
from logicforms.generators.presets import paper_openers
from logicforms.generators.rationales import cases_in_english, proof_in_english
from logicforms.generators.shapes import Shape
from logicforms.generators.splits import sentence_key
from logicforms.logic.contrasts import Twin
from logicforms.logic.forms import with_literals
from logicforms.logic.formula import Atom, Connective, Formula, Not, atom_names, is_true, operands_of, subformulas
from logicforms.logic.printer import show
from logicforms.logic.proofs import as_formula, countermodels
from logicforms.logic.rule import Rule
from logicforms.realizers.connectives import Clauses, Template, Wording, needs_inclusive_or, with_slots
from logicforms.realizers.propositions import Proposition
from logicforms.realizers.words import as_sentence
from logicforms.records import ENTAILMENT, NEUTRAL, ExplainedExample
from logicforms.seeding import stable_id

_ORDERS = 8
_MOST_SITES = 3
_MOST_EVENED = 3


@dataclass(frozen=True, slots=True)
class Voice:
    """How the sets of a shape are worded."""

    wording: Wording
    keeps_order: bool = False
    held_out: str = ""
    subject: str = "the hypothesis"
    """What a rationale calls the conclusion."""


@dataclass(frozen=True, slots=True)
class _Layout:
    """One twin with its premises in one order."""

    twin: Twin
    premises: tuple[int, ...]
    hypothesis: int
    """Positions among the plan's sentences."""
    atoms: tuple[int, ...]
    edits: str
    formulas: str
    """A line for the rule, then one for each step or countermodel."""
    rationale: str


@dataclass(frozen=True, slots=True)
class _Parts:
    """The templates of one twin that do not depend on the order of its premises."""

    rule: Rule
    atoms: tuple[int, ...]
    evidence: Sequence[str]
    ending: str


class SetPlan:
    def __init__(self, shape: Shape, voice: Voice, chance: Random) -> None:
        self._shape, self._voice = shape, voice
        rules = [twin.rule for twin in shape.twins]
        linked = tuple(chain.from_iterable(shape.links))
        core = shape.core
        self._atoms = atoms = tuple(dict.fromkeys([*linked, *core, *(name for rule in rules for name in rule.atoms)]))
        self._needs = Needs(
            atoms,
            shape.links,
            supposes_hypothesis=any(_supposes_either(rule, link) for rule in rules for link in shape.links),
            brief=frozenset(atoms),
        )
        self._any_length = replace(self._needs, brief=self._needs.brief.difference(core if len(core) <= 2 else ()))
        self._names = [(name, f"~{name}") for name in atoms]
        # A label that rests on a seed pair's is safest in the direction in which people gave it.
        fixed = _negated_twice(rules).union(atom_names(*(formula for rule in rules for formula in rule.given)))
        bits = {name: 1 << place for place, name in enumerate(atoms)}
        own = [*shape.links, *((name,) for name in core if name not in linked)]
        self._switches = [sum(map(bits.__getitem__, names)) for names in own if fixed.isdisjoint(names)]
        idle = [bits[name] for name in atoms if name not in core and name not in linked]
        self._evening = evening_masks(rules, atoms, self._switches, idle[:_MOST_EVENED], chance)
        self._at_random = sum(idle[_MOST_EVENED:] if self._evening else idle)
        background = as_paraphrases(shape.links)
        self._cases = {each.rule: countermodels(each.rule, background) for each in shape.twins if each.label == NEUTRAL}
        self._wording = replace(voice.wording, inclusive=self._needs_or_both(rules, background))
        self._sentences: list[tuple[str, tuple[Template, ...], int]] = []
        self._places: dict[tuple[str, Formula, int], int] = {}
        self._fenced = replace(self._wording, plain=True, inclusive=True)
        self._parts = list(map(self._parts_of, shape.twins))
        longest = max(len(rule.premises) for rule in rules)
        orders = (
            [range(longest)] if voice.keeps_order else [chance.sample(range(longest), longest) for _ in range(_ORDERS)]
        )
        self._layouts: list[list[_Layout] | Callable[[], list[_Layout]]] = [partial(self._lay_out, o) for o in orders]

    @property
    def is_linked(self) -> bool:
        return bool(self._shape.links)

    def examples(self, seed: Seed, pool: Pool, key: int, *, short: bool = False) -> list[ExplainedExample]:
        """The twins on one binding; with `short`, every sentence that is drawn is brief. Raises Unbindable."""
        shape, voice, pick = self._shape, self._voice, self._wording.pick
        layouts = self._layouts[key % len(self._layouts)]
        if callable(layouts):
            layouts = self._layouts[key % len(self._layouts)] = layouts()
        bound = bind(self._needs if short else self._any_length, seed, pool, key)
        atoms = list(map(bound_atom, self._atoms, bound))
        clauses, names = self._negate_some([said.proposition for said in bound], key >> 8)

        texts = clauses.texts
        said: dict[int, str] = {}
        preferred = set()
        for place in {place for layout in layouts for place in (*layout.premises, layout.hypothesis)}:
            opener, templates, divisor = self._sentences[place]
            template = pick(templates, clauses, key // divisor)
            said[place] = as_sentence(opener + template.text.format(*texts))
            if template.phrasing in voice.wording.preferred:
                preferred.add(place)

        examples = []
        group = f"{key:016x}"
        for layout in layouts:
            if voice.wording.preferred and preferred.isdisjoint((*layout.premises, layout.hypothesis)):
                raise Unbindable("no held-out phrasing fits")
            premise, hypothesis = " ".join([said[place] for place in layout.premises]), said[layout.hypothesis]
            if shape.links and len(layout.premises) == 1 and _is_the_pair(seed, premise, hypothesis):
                raise Unbindable("the example is its own seed pair")
            formula, *evidence = layout.formulas.format(*names).split("\n")
            proved = bool(layout.twin.proof)
            examples.append(
                ExplainedExample(
                    stable_id(premise, hypothesis),
                    premise,
                    hypothesis,
                    layout.twin.label,
                    shape.name,
                    formula,
                    group,
                    shape.depth,
                    seed.id,
                    tuple([atoms[place] for place in layout.atoms]),
                    layout.edits,
                    layout.twin.distractors,
                    voice.held_out,
                    tuple(evidence) if proved else (),
                    () if proved else tuple(evidence),
                    layout.rationale.format(*texts),
                )
            )
        return examples

    def _negate_some(self, propositions: list[Proposition], key: int) -> tuple[Clauses, list[str]]:
        """A link is negated as a whole: `~h` stands to `~p` as `p` does to `h`, so it stays safe."""
        negated, names = sum([bits for bits in self._switches if key & bits & -bits]), self._names.copy()
        if self._evening:
            negated |= self._evening[negated][key >> 55 & 1]
        negated |= key & self._at_random
        for first in range(0, 2 * len(self._shape.links), 2):
            if negated >> first & 1:
                propositions[first : first + 2] = propositions[first + 1], propositions[first]
                names[first : first + 2] = names[first + 1], names[first]
        slots = [name for place, pair in enumerate(names) for name in (pair[::-1] if negated >> place & 1 else pair)]
        return Clauses(propositions, negated), slots

    def _needs_or_both(self, rules: Sequence[Rule], background: tuple[Formula, ...]) -> bool:
        """Whether an exclusive "or" would change any twin's label, or rule out one of its countermodels."""
        for rule, cases in self._cases.items():
            for formula in subformulas(*rule.premises, rule.conclusion):
                sides = operands_of(formula, Connective.OR)
                if sides and any(all(is_true(side, case) for side in sides) for case in cases):
                    return True
        readings = {replace(rule, given=rule.given + known) for rule in rules for known in ((), background)}
        return any(needs_inclusive_or(rule, unless=False, most_sites=_MOST_SITES) for rule in readings)

    def _lay_out(self, order: Sequence[int]) -> list[_Layout]:
        return [self._layout(twin, parts, order) for twin, parts in zip(self._shape.twins, self._parts, strict=True)]

    def _layout(self, twin: Twin, parts: _Parts, order: Sequence[int]) -> _Layout:
        order = [place for place in order if place < len(twin.rule.premises)]
        premises = tuple(twin.rule.premises[place] for place in order)
        openers = paper_openers(premises) if self._voice.keeps_order else [""] * len(order)
        slotted = replace(parts.rule, premises=tuple(parts.rule.premises[place] for place in order))
        steps = proof_in_english(twin.proof, premises, self._in_any_place)
        return _Layout(
            twin,
            tuple(map(self._sentence, openers, premises, order)),
            self._sentence("", twin.rule.conclusion, -1),
            parts.atoms,
            ", ".join(twin.edits),
            "\n".join([slotted.show(), *parts.evidence]),
            f"{steps} {parts.ending}".lstrip(),
        )

    def _parts_of(self, twin: Twin) -> _Parts:
        subject, names = self._voice.subject, twin.rule.atoms
        slotted = partial(with_slots, atoms=self._atoms)
        if twin.label == NEUTRAL:
            cases = self._cases[twin.rule]
            evidence = [show(slotted(as_formula(case, names))) for case in cases]
            ending = cases_in_english(*cases, names, subject, self._in_any_place)
        else:
            named = [step if step.title.isidentifier() else replace(step, name=None) for step in twin.proof]
            evidence = [str(step.map(slotted)) for step in named]
            ending = f"So {subject} is {'true' if twin.label == ENTAILMENT else 'false'}."
        atoms = tuple(place for place, name in enumerate(self._atoms) if name in names)
        return _Parts(twin.rule.map(slotted), atoms, evidence, ending)

    def _sentence(self, opener: str, formula: Formula, position: int) -> int:
        """Twins share the sentences that they have in common, and an edited one tends to keep its phrasing."""
        key = opener, formula, position
        if key not in self._places:
            self._places[key] = len(self._sentences)
            templates = self._wording.templates(formula, self._atoms, premise=position >= 0)
            if position < 0:
                # As a conclusion, "a unless b" is a conditional, and would not be accepted where "a or b" is.
                templates = tuple(each for each in templates if "unless" not in each.phrasing) or templates
            self._sentences.append((opener, templates, 61 * position + 68))
        return self._places[key]

    def _in_any_place(self, formula: Formula) -> str:
        templates = self._fenced.templates(formula, self._atoms, premise=False)
        return next(each.text for each in templates if not each.limits)


def _is_the_pair(seed: Seed, *texts: str) -> bool:
    return [sentence_key(said.source) for said in seed.sentences] == list(map(sentence_key, texts))


def _supposes_either(rule: Rule, link: tuple[str, str]) -> bool:
    """As written, or with the link negated."""
    negated = with_literals(rule, {link[0]: Not(Atom(link[1])), link[1]: Not(Atom(link[0]))})
    return supposes_hypothesis(rule, link) or supposes_hypothesis(negated, link)


def _negated_twice(rules: Sequence[Rule]) -> set[str]:
    """A user's `~~p` stays as it is."""
    nodes = subformulas(*(formula for rule in rules for formula in (*rule.premises, rule.conclusion)))
    twice = [node for node in nodes if isinstance(node, Not) and isinstance(node.operand, Not)]
    return set(atom_names(*twice))
