"""The labelled pairs that a scheme is fitted on, which must have none in common with those that it is tested on."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from unicodedata import normalize

from logicforms.corpus.rows import excerpt
from logicforms.errors import InputError
from logicforms.records import ENTAILMENT, LABELS, NOT_ENTAILMENT, Item, Pair


class TrainingPairs:
    """`pairs` are a sample of `whole`. Overlap is checked on the whole, whatever the limit and the seed."""

    def __init__(self, whole: Sequence[Pair], pairs: Sequence[Pair], name: str, digest: str) -> None:
        self.pairs, self.name = pairs, name
        self.signature = f"{PurePath(name).name}@{digest[:12]}/{len(pairs)}"
        self._texts = set(map(_texts, whole))
        is_two_way = any(pair.label == NOT_ENTAILMENT for pair in whole)
        self.golds = [NOT_ENTAILMENT if is_two_way and pair.label != ENTAILMENT else str(pair.label) for pair in pairs]
        self.labels = sorted(set(self.golds))
        if ENTAILMENT not in self.labels or len(self.labels) < 2:
            raise InputError(f"--fit {name} must have entailment and another label, but has {', '.join(self.labels)}")

    def check_against(self, tested: Iterable[Item]) -> None:
        pairs = [item for item in tested if isinstance(item, Pair)]
        if shared := [pair for pair in pairs if _texts(pair) in self._texts]:
            raise InputError(
                f"--fit {self.name} overlaps the test data in {len(shared):,} of its pairs, such as "
                f"{excerpt(shared[0].premise)} with {excerpt(shared[0].hypothesis)}; fit on separate training data"
            )
        missing = {pair.label for pair in pairs} & set(LABELS) - set(self.labels)
        if missing and NOT_ENTAILMENT not in self.labels:
            raise InputError(f"--fit {self.name} gives no pair labelled {min(map(str, missing))}; see --fit-limit")


def _texts(pair: Pair) -> tuple[str, ...]:
    """A copy that is tokenised, or in another case, is still a copy."""
    texts = (normalize("NFKC", text).casefold() for text in (pair.premise, pair.hypothesis))
    return tuple(re.sub(r"[\s.,;:!?\"'`“”‘’]+", "", text) for text in texts)
