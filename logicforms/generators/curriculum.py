"""Which shapes a training set is made of, in what shares, and which are kept for its test split."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from logicforms.errors import InputError
from logicforms.generators.set_plan import SetPlan, Voice
from logicforms.generators.shapes import Shape, applies, as_options, chain_shape, distracted, rule_shape, valid_rules
from logicforms.grammar.catalogue import bundled_rules, catalogue
from logicforms.logic.chains import can_be_step, can_link
from logicforms.logic.distractors import look_alike, with_asides, with_distractors
from logicforms.logic.forms import connectives_in, is_flat, with_literals
from logicforms.logic.formula import Atom, Compound, Connective, Not, is_literal, subformulas
from logicforms.logic.rule import Rule
from logicforms.realizers.connectives import Wording, as_said
from logicforms.realizers.lexicon import table
from logicforms.realizers.phrasings import Phrasing
from logicforms.seeding import stable_hash
from logicforms.workers import map_batches

DEFAULT_DEPTHS = (1, 1, 1, 2, 2)
MAX_DEPTH = 8
MAX_DISTRACTORS = 20

# Each shape is put to the solver once. Negating atoms, reordering and rewording then make thousands of forms of it.
_SHAPES_PER_RULE = 10
_FEWEST_SHAPES = 210
_CHAIN_SHAPES = 384
_SHORT_CHAIN_SHAPES = 1024
_TRIES = 40
_PLANS_PER_BATCH = 32
_TURNS = 5
_PRACTICE_TURNS = 6
_LINKED_SHARE, _PAPER_LINKED_SHARE = 0.1, 0.3
_PLAIN_SHARE, _PAPER_PLAIN_SHARE = 0.15, 0.75

# A model learns first from a rule as it is written, but counting gives away part of its labels. So few sets are.
_PAPER_TURNS = 7
# On a seed pair this conclusion holds whatever the premises say, so only a set as written can practise it there.
_TURNS_AS_WRITTEN = {"p -> h |- ~p | h": 3}
_PAPER_SHAPES_PER_TURN = 5
_PAPER_PLACES = (0, 2, 4)
_MOST_PAPER_SHARE = 0.36


@dataclass(frozen=True)
class Syllabus:
    """What may be taught."""

    rules: Sequence[Rule] | None
    """None for the catalogue."""
    depths: Sequence[int]
    distractors: int | None
    voice: Voice
    seed: int
    options: bool = False
    """Make the four options of a question in place of twins."""
    banned: Sequence[Rule] = ()


@dataclass(eq=False)
class Stream:
    """An endless supply of one kind of set. Its plans are made as they are first needed."""

    syllabus: Syllabus
    depth: int
    rules: Sequence[Rule]
    paper: bool = False
    """LogicAttack's rules and their controls, mostly in its wording. The easy sets keep a rule as it is written."""
    _plans: dict[int, SetPlan | None] = field(default_factory=dict)

    @property
    def size(self) -> int:
        if self.paper:
            return len(self.rules) * _PAPER_TURNS * _PAPER_SHAPES_PER_TURN
        if self.depth == 1:
            return max(_FEWEST_SHAPES, _SHAPES_PER_RULE * len(self.rules))
        return _SHORT_CHAIN_SHAPES if self.depth == 2 else _CHAIN_SHAPES

    def plan(self, key: int) -> SetPlan | None:
        index = key % self.size
        if index not in self._plans:
            self._plans[index] = self._new_plan(index)
        return self._plans[index]

    def prepare(self, keys: Iterable[int], workers: int | None) -> None:
        """Make the plans for these keys now, on every core. They are most of the work of a small training set."""
        indices = sorted({key % self.size for key in keys}.difference(self._plans))
        batches = [indices[start : start + _PLANS_PER_BATCH] for start in range(0, len(indices), _PLANS_PER_BATCH)]
        for plans in map_batches(replace(self, _plans={})._new_plans, batches, workers):
            self._plans |= plans

    def barren_rules(self) -> list[Rule]:
        """The rules of which no set can be made."""
        count = len(self.rules)
        return [rule for at, rule in enumerate(self.rules) if not any(map(self.plan, range(at, at + 3 * count, count)))]

    def _new_plans(self, indices: Iterable[int]) -> dict[int, SetPlan | None]:
        return {index: self._new_plan(index) for index in indices}

    def _new_plan(self, index: int) -> SetPlan | None:
        chance = Random(stable_hash(self.syllabus.seed, self.depth, self.paper, self.syllabus.voice.held_out, index))
        rule = self.rules[index % len(self.rules)]
        as_written = self.paper and index // len(self.rules) % _PAPER_TURNS < _TURNS_AS_WRITTEN.get(rule.show(), 1)
        bare = as_written and not self.syllabus.options
        shapes = (self._shape(rule, chance, as_written, bare) for _ in range(_TRIES if self.depth > 1 else 4))
        shape = next(filter(None, shapes), None)
        if shape is None:
            return None
        voice = self.syllabus.voice
        plain = not voice.wording.preferred and chance.random() < (_PAPER_PLAIN_SHARE if self.paper else _PLAIN_SHARE)
        in_order = bare and plain and not self.syllabus.distractors
        return SetPlan(shape, replace(voice, wording=replace(voice.wording, plain=plain), keeps_order=in_order), chance)

    def _shape(self, rule: Rule, chance: Random, as_written: bool, bare: bool) -> Shape | None:
        syllabus = self.syllabus
        if self.paper and rule.given and not as_written:
            return None
        if self.depth == 1:
            linked = as_written or chance.random() < (_PAPER_LINKED_SHARE if self.paper else _LINKED_SHARE)
            shape = rule_shape(rule, chance, linked=linked, as_written=as_written)
        else:
            shape = chain_shape(self.depth, _links(tuple(syllabus.banned)), rule, chance)
        if shape is None or (syllabus.banned and applies(shape, syllabus.banned)):
            return None
        if not syllabus.rules and any(_is_awkward(twin.rule) for twin in shape.twins):
            return None
        exactly = syllabus.distractors is not None
        if syllabus.distractors is not None:
            twins = with_distractors(shape.twins, syllabus.distractors, chance, exactly=True)
        elif bare:
            twins = list(shape.twins)
        else:
            twins = with_distractors(shape.twins, 1, chance, exactly=False)
            twins = twins if self.paper else with_asides(twins, chance)
        shape = distracted(shape, twins)
        if shape and not (bare or exactly or syllabus.rules or look_alike(shape.twins)):
            return None
        if shape and syllabus.options:
            return as_options(shape, chance, strangers=exactly or bool(syllabus.rules))
        return shape


def streams_of(syllabus: Syllabus) -> list[Stream]:
    """The streams in the order of their turns. Each entry of `depths` has an equal share."""
    own = syllabus.rules is not None
    rules = [as_said(rule) for rule in syllabus.rules or _teachable() if rule not in syllabus.banned]
    steps = [rule for rule in rules if can_be_step(rule)] if own else _links(tuple(syllabus.banned))
    if not rules:
        raise InputError("every rule is held out; none is left to train on")
    if not steps and max(syllabus.depths) > 1:
        raise InputError(
            "a chain needs a valid rule with no `given` whose conclusion has at most one connective; use --depth 1"
        )
    turns = {depth: [Stream(syllabus, depth, steps if depth > 1 else rules)] * _TURNS for depth in syllabus.depths}
    if 1 in turns and not own:
        stream = Stream(syllabus, 1, [rule for rule in _paper_rules() if rule not in syllabus.banned], paper=True)
        # It has the most shortcuts, so its share of the whole is capped.
        allowed = int(_MOST_PAPER_SHARE * _TURNS * len(syllabus.depths) / syllabus.depths.count(1) + 1e-6)
        for turn in _PAPER_PLACES[:allowed]:
            turns[1][turn] = stream
    return [turns[depth][turn] for turn in range(_TURNS) for depth in syllabus.depths]


def with_held_out(
    syllabus: Syllabus, rules: Sequence[Rule], phrasings: Sequence[str], depths: Sequence[int]
) -> tuple[list[Stream], list[Stream]]:
    """The streams for training and validation, and those for the test. Each test set is new in exactly one way."""
    wording = syllabus.voice.wording
    held_phrasings = _phrasings_with(phrasings, wording.phrasings)
    kept = replace(wording, phrasings=tuple(each for each in wording.phrasings if each.text not in held_phrasings))
    seen = replace(
        syllabus,
        depths=[depth for depth in syllabus.depths if depth not in depths],
        voice=replace(syllabus.voice, wording=kept),
        banned=[as_said(rule) for rule in rules] + list(rules),
    )
    if not seen.depths:
        raise InputError("every depth is held out; none is left to train on")
    unseen = []
    if rules:
        chained = any(can_be_step(as_said(rule)) for rule in rules)
        voice = replace(seen.voice, held_out="rule")
        unseen.append(replace(seen, rules=rules, banned=(), depths=seen.depths if chained else [1], voice=voice))
    if phrasings:
        preferring = replace(wording, preferred=held_phrasings)
        unseen.append(replace(seen, voice=replace(seen.voice, wording=preferring, held_out="phrasing")))
    if depths:
        unseen.append(replace(seen, depths=depths, voice=replace(seen.voice, held_out="depth")))
    training, kinds = streams_of(seen), list(map(streams_of, unseen))
    longest = max(map(len, kinds), default=0)
    return training, [kind[turn % len(kind)] for turn in range(longest) for kind in kinds] or training


def training_wording(phrasings: Sequence[Phrasing]) -> Wording:
    """Without "unless a, b", which can be heard as "only then": whether that matters would depend on polarity."""
    return Wording(tuple(each for each in phrasings if not each.exclusive or Connective.OR in each.connectives))


def _phrasings_with(wanted: Sequence[str], phrasings: Sequence[Phrasing]) -> frozenset[str]:
    held: set[str] = set()
    for words in wanted:
        pattern = re.compile(rf"(?<!\w){re.escape(words.strip())}(?!\w)", re.IGNORECASE)
        found = {each.text for each in phrasings if words.strip() and pattern.search(each.text)}
        if not found:
            raise InputError(f'no phrasing has the words "{words}"; some are "only if", "whenever" and "unless"')
        if any(map(pattern.search, table("phrasings")["frames"].values())):
            raise InputError(f'"{words}" cannot be held out: some formulas cannot be said without it')
        held |= found
    return frozenset(held)


def _teachable() -> list[Rule]:
    """The catalogue, less what is awkward and what chains cover. Literal conclusions have the closest twins: twice."""

    def is_chain(rule: Rule) -> bool:
        return len(rule.premises) > 2 and any(map(is_literal, rule.premises))

    rules = [rule for rule in catalogue() if not _is_awkward(rule) and not is_chain(rule)]
    rules += bundled_rules("practice") * _PRACTICE_TURNS
    return rules + [rule for rule in rules if is_literal(rule.conclusion) and not rule.given]


def _paper_rules() -> list[Rule]:
    """Chains end in a literal, so they never practise restating a conditional. Those rules come again, unlinked."""
    rules = [rule for name in ("logicattack", "logicattack_controls") for rule in bundled_rules(name)]
    restating = [rule for rule in rules if rule.title.startswith(("material_implication", "converse", "inverse"))]
    return rules + [with_literals(rule, {"h": Atom("q")}) for rule in restating if len(rule.premises) == 1]


def _is_awkward(rule: Rule) -> bool:
    """It has `~~`, or `&` and `|` nested, which English says badly."""
    return any(
        (isinstance(node, Not) and isinstance(node.operand, Not))
        or (isinstance(node, Compound) and node.connective is not Connective.IMPLIES and not is_flat(node))
        for node in subformulas(*rule.premises, rule.conclusion)
    )


@cache
def _links(banned: tuple[Rule, ...]) -> list[Rule]:
    """The rules that chains are made of. The commonest in real arguments are listed thrice."""
    rare = {Connective.IFF, Connective.XOR}
    return [
        rule
        for rule in valid_rules()
        if can_link(rule) and rule not in banned
        for _ in range(1 if len(rule.premises) > 2 or rare.intersection(connectives_in(*rule.premises)) else 3)
    ]
