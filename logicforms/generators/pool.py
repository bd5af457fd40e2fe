"""The seeds, realized and screened: pairs that can be bound together, and sentences to draw as unrelated atoms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from logicforms.progress import Progress
from logicforms.realizers.discourse import made_indefinite, pointing_back, presupposes
from logicforms.realizers.propositions import Proposition, Weight
from logicforms.realizers.realizer import Realizer
from logicforms.realizers.words import as_sentence
from logicforms.records import ENTAILMENT, Pair, Sentence
from logicforms.seeding import stable_hash

_FEWEST_SEEDS = 1_000
_FEWEST_SENTENCES = 1_000
_BRIEF_LENGTH = 60
_BRIEF_TOPICS = 3
_FEWEST_BRIEF = 100


@dataclass(frozen=True, slots=True)
class Said:
    """A seed sentence that can stand for an atom."""

    proposition: Proposition
    source: str
    seed_id: str
    topics: tuple[str, ...]
    """Its content, and its row's premise, which every sentence of that scene then shares."""


@dataclass(frozen=True, slots=True)
class Seed:
    """An entailed pair, or a lone sentence."""

    id: str
    key: int
    """A hash of the run's seed and the text. Row ids may repeat, and a file's layout must not matter."""
    premise: Said
    hypothesis: Said | None = None
    points_forward: bool = False
    """A definite of the premise would point back if the hypothesis came first."""

    @property
    def sentences(self) -> tuple[Said, ...]:
        return (self.premise, self.hypothesis) if self.hypothesis else (self.premise,)

    @property
    def topics(self) -> tuple[str, ...]:
        return self.premise.topics + self.hypothesis.topics if self.hypothesis else self.premise.topics

    @property
    def general(self) -> bool:
        return any(said.proposition.profile.general for said in self.sentences)


@dataclass(slots=True)
class Pool:
    seeds: list[Seed] = field(default_factory=list)
    """What examples are built around, in an order that depends only on the texts and the run's seed."""
    partners: list[Seed] = field(default_factory=list)
    """The pairs that are specific enough to be a rule's second pair."""
    sentences: list[Said] = field(default_factory=list)
    """The sentences that are specific enough to be unrelated to others."""
    brief: list[Said] = field(default_factory=list)
    """The short ones among those. They keep a long argument readable, and each rules out few others."""
    skipped: Counter[str] = field(default_factory=Counter)


def build_pool(
    rows: Iterable[Pair | Sentence],
    realizer: Realizer,
    seed: int,
    progress: Progress,
    *,
    wanted: int | None = None,
    limit: int | None = None,
    pairs_only: bool = False,
) -> Pool:
    """Realize the rows, or a sample of `limit`. With `wanted`, stop parsing once that many seeds are usable."""
    pool = Pool()
    entailed, lone = _sort_rows(rows, seed, pool.skipped)
    builder = _Builder(pool, realizer, seed, progress)
    builder.add_enough((entailed or lone)[:limit], wanted)
    if entailed and not pool.seeds and not pairs_only:
        # No pair is safe as a pair, but single sentences still serve every rule that has no `given`.
        parts = [_SentenceOfPair(pair.id, text, pair.premise) for pair in entailed for text in texts_of(pair)]
        distinct = {sentence.text: sentence for sentence in [*parts, *lone]}.values()
        builder.add_enough(sorted(distinct, key=lambda sentence: _key(seed, sentence))[:limit], wanted)
    elif entailed and len(pool.sentences) < _FEWEST_SENTENCES:
        builder.add_sentences(lone[:_FEWEST_SENTENCES])
    brief = [said for said in pool.sentences if _is_brief(said.proposition)]
    pool.brief = brief if len(brief) >= _FEWEST_BRIEF else []
    return pool


def _is_brief(proposition: Proposition) -> bool:
    """Short, but not so bare ("a person is walking") that a dozen neighbours might between them settle it."""
    short = len(proposition.statement) <= _BRIEF_LENGTH and Weight.OPEN not in proposition.weights
    return short and len(proposition.profile.topics) >= _BRIEF_TOPICS


def _sort_rows(rows: Iterable[Pair | Sentence], seed: int, skipped: Counter[str]) -> tuple[list[Pair], list[Sentence]]:
    """Entailed pairs, and the sentences of all other rows. No other label of a seed is ever taken as logic."""
    entailed: dict[tuple[str, str], Pair] = {}
    lone: dict[str, Sentence] = {}
    other_labels = 0
    for row in sorted(rows, key=lambda row: row.id):
        if isinstance(row, Sentence):
            lone.setdefault(row.text, row)
        elif row.label != ENTAILMENT:
            other_labels += 1
            lone.setdefault(row.premise, Sentence(row.id, row.premise))
            lone.setdefault(row.hypothesis, _SentenceOfPair(row.id, row.hypothesis, row.premise))
        elif entailed.setdefault((row.premise, row.hypothesis), row) is not row:
            skipped["repeated pair"] += 1
    if entailed and other_labels:
        skipped["not labelled entailment"] += other_labels
    return (
        sorted(entailed.values(), key=lambda pair: _key(seed, pair)),
        sorted(lone.values(), key=lambda sentence: _key(seed, sentence)),
    )


@dataclass(frozen=True, slots=True)
class _SentenceOfPair(Sentence):
    premise: str


def _key(seed: int, row: Pair | Sentence) -> int:
    return stable_hash(seed, *(text.split() for text in texts_of(row)))


def texts_of(row: Pair | Sentence) -> tuple[str, ...]:
    return (row.text,) if isinstance(row, Sentence) else (row.premise, row.hypothesis)


def _flaw(proposition: Proposition) -> str | None:
    return proposition.reason if proposition.method == "skip" else proposition.profile.hazard


class _Builder:
    def __init__(self, pool: Pool, realizer: Realizer, seed: int, progress: Progress) -> None:
        self._pool, self._realizer, self._seed, self._progress = pool, realizer, seed, progress
        self._realized: dict[str, Proposition] = {}
        self._drawable: set[str] = set()

    def add_enough(self, pending: Sequence[Pair | Sentence], wanted: int | None) -> None:
        seeds = self._pool.seeds
        while pending and (wanted is None or len(seeds) < wanted):
            count = len(pending) if wanted is None else max(_FEWEST_SEEDS, 3 * (wanted - len(seeds)) // 2)
            self._add_seeds(pending[:count])
            pending = pending[count:]

    def _add_seeds(self, rows: Sequence[Pair | Sentence]) -> None:
        self.add_sentences(rows)
        rewritten = {row: self._detached_hypothesis(row) for row in rows if isinstance(row, Pair)}
        self._realize(text for text in rewritten.values() if text)
        for row in rows:
            made = self._pair(row, rewritten[row]) if isinstance(row, Pair) else self._lone(row)
            if isinstance(made, str):
                self._pool.skipped[made] += 1
                continue
            self._pool.seeds.append(made)
            if made.hypothesis and not made.general:
                self._pool.partners.append(made)

    def add_sentences(self, rows: Sequence[Pair | Sentence]) -> None:
        self._realize(text for row in rows for text in texts_of(row))
        for row in rows:
            for text in texts_of(row):
                proposition = self._realized[text]
                if not (_flaw(proposition) or proposition.profile.general or proposition.statement in self._drawable):
                    self._drawable.add(proposition.statement)
                    self._pool.sentences.append(self._said(row, text, proposition))

    def _realize(self, texts: Iterable[str]) -> None:
        if new := [text for text in texts if text not in self._realized]:
            self._realized |= self._realizer.realize(new, self._progress)

    def _said(self, row: Pair | Sentence, source: str, proposition: Proposition) -> Said:
        scene = row.premise if isinstance(row, Pair | _SentenceOfPair) else source
        return Said(proposition, source, row.id, (*proposition.profile.topics, scene.strip()))

    def _lone(self, row: Sentence) -> Seed | str:
        proposition = self._realized[row.text]
        return _flaw(proposition) or Seed(row.id, _key(self._seed, row), self._said(row, row.text, proposition))

    def _detached_hypothesis(self, row: Pair) -> str | None:
        """The hypothesis with "a man" for each "the man" that points back; None if it has no such form."""
        premise, hypothesis = self._realized[row.premise], self._realized[row.hypothesis]
        pointing = pointing_back(premise.profile, hypothesis.profile)
        if not pointing:
            return row.hypothesis
        detached = made_indefinite(hypothesis.statement, pointing)
        return detached and as_sentence(detached)

    def _pair(self, row: Pair, detached: str | None) -> Seed | str:
        """The seed, or the reason why the pair cannot be one."""
        premise = self._realized[row.premise]
        if flaw := _flaw(premise) or _flaw(self._realized[row.hypothesis]):
            return flaw
        if detached is None or _flaw(hypothesis := self._realized[detached]):
            return "definite that points back to the premise"
        if premise.statement.lower() == hypothesis.statement.lower():
            return "premise and hypothesis say the same"
        if presupposes(premise.profile, hypothesis.profile):
            return "premise presupposes the hypothesis"
        return Seed(
            row.id,
            _key(self._seed, row),
            self._said(row, row.premise, premise),
            self._said(row, row.hypothesis, hypothesis),
            points_forward=bool(pointing_back(hypothesis.profile, premise.profile)),
        )
