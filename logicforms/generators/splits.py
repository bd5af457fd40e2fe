"""Divides the seeds before anything is built from them, so that no sentence occurs in two splits."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

from logicforms.generators.pool import Pool, Said, Seed, texts_of
from logicforms.records import Pair, Sentence
from logicforms.seeding import stable_hash

SPLITS = ("train", "validation", "test")
Row = Pair | Sentence

_WORD = re.compile(r"[^\W_]+")


def sentence_key(text: str) -> str:
    """Case, spacing and punctuation do not make another sentence."""
    return " ".join(_WORD.findall(normalize("NFKC", text).casefold())) or text.strip()


class Splits:
    """Rows that share a sentence, as premise or hypothesis, directly or through other rows, stay together."""

    def __init__(self, rows: Iterable[Row], shares: Mapping[str, float], seed: int) -> None:
        self.rows: dict[str, list[Row]] = {name: [] for name in SPLITS}
        self._roots: dict[str, str] = {}
        self._homes: dict[str, str] = {}
        families = self._families(list(rows))
        total = sum(map(len, families.values()))
        room = {name: round(shares[name] * total) for name in ("test", "validation")}
        for root in sorted(families, key=lambda root: stable_hash(seed, "split", root)):
            family = families[root]
            # Common sentences can tie a great many rows together. Such a family would make a lopsided test.
            home = next(
                (name for name, left in room.items() if _fits(len(family), left, shares[name] * total)), "train"
            )
            if home in room:
                room[home] -= len(family)
            self._homes[root] = home
            self.rows[home] += sorted(family, key=lambda row: (texts_of(row), row.id))

    def confine(self, pool: Pool, split: str) -> Pool:
        """Leave out each sentence whose statement or negation is a sentence of another split, or was claimed by one."""
        verdicts: dict[str, bool] = {}

        def belongs(said: Said) -> bool:
            made = said.proposition
            if made.statement not in verdicts:
                roots = [self._root(sentence_key(text)) for text in (made.statement, made.negation)]
                verdicts[made.statement] = all(self._homes.get(root, split) == split for root in roots)
                if verdicts[made.statement]:
                    self._homes.update(dict.fromkeys(roots, split))
            return verdicts[made.statement]

        def whole(seed: Seed) -> bool:
            return all(map(belongs, seed.sentences))

        seeds = list(filter(whole, pool.seeds))
        pool.skipped["statement or negation occurs in another split"] += len(pool.seeds) - len(seeds)
        sentences = list(filter(belongs, pool.sentences))
        return replace(
            pool,
            seeds=seeds or [Seed(said.seed_id, 0, said) for said in sentences],
            partners=list(filter(whole, pool.partners)),
            sentences=sentences,
            brief=list(filter(belongs, pool.brief)),
            skipped=+pool.skipped,
        )

    def _families(self, rows: Sequence[Row]) -> dict[str, list[Row]]:
        """Union-find. A family's root is its least key, so the order of the file changes nothing."""
        keys = {text: sentence_key(text) for text in {text for row in rows for text in texts_of(row)}}
        for row in rows:
            if isinstance(row, Pair):
                least, other = sorted((self._root(keys[row.premise]), self._root(keys[row.hypothesis])))
                if least != other:
                    self._roots[other] = least
        families = defaultdict(list)
        for row in rows:
            families[self._root(keys[texts_of(row)[0]])].append(row)
        return families

    def _root(self, key: str) -> str:
        roots = self._roots
        while (parent := roots.get(key)) is not None:
            roots[key] = roots.get(parent, parent)
            key = roots[key]
        return key


def _fits(size: int, left: int, quota: float) -> bool:
    return size <= left and size <= max(quota / 10, 30)
