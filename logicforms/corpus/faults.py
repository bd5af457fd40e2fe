"""Rows of a benchmark that cannot be scored as they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from logicforms.corpus.dataset import Dataset, Fault
from logicforms.corpus.rows import Table
from logicforms.records import Item, Pair, Question, gold_of, texts_of

REPEATED = "repeated row"
CONFLICTING = "one prompt with two answers"
EMPTY = "empty text"
UNLABELLED = "unlabelled"
NO_SUCH_OPTION = "answer that names no option"
UNKNOWN_LAYOUT = "prompt in an unknown layout"
GIVEN_AWAY = "question that is also the worked example"
ODD_GOLD = "gold not written as a bare letter"
SAME_OPTIONS = "two options with one text"
NO_CONTEXT = "question without a context"
_HARMLESS = (ODD_GOLD, SAME_OPTIONS, NO_CONTEXT)


def wording_of(item: Item) -> tuple[str, ...]:
    """What makes two items the same question."""
    return tuple(" ".join(text.split()) for text in texts_of(item).values())


def repeats(items: Sequence[Item]) -> dict[int, str]:
    """By position: every copy of a question whose copies disagree, and else every copy but the first."""
    copies: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        copies[wording_of(item)].append(index)
    found: dict[int, str] = {}
    for indices in copies.values():
        conflict = len({gold_of(items[index]) for index in indices}) > 1
        found |= dict.fromkeys(indices, CONFLICTING) if conflict else dict.fromkeys(indices[1:], REPEATED)
    return found


class FaultLog:
    """Notes a table's faults by line, and makes a Dataset of the rows that are left."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._lines: dict[str, list[int]] = defaultdict(list)

    def note(self, kind: str, number: int) -> None:
        self._lines[kind].append(number)

    def dataset(self, numbered: Iterable[tuple[int, Item]], task: str) -> Dataset:
        filled = []
        for number, item in numbered:
            if _is_empty(item):
                self.note(EMPTY, number)
            else:
                filled.append((number, item))
        repeated = repeats([item for _, item in filled])
        items = []
        for index, (number, item) in enumerate(filled):
            if index in repeated:
                self.note(repeated[index], number)
                continue
            if isinstance(item, Question) and len(set(item.options)) < len(item.options):
                self.note(SAME_OPTIONS, number)
            if isinstance(item, Question) and not item.context:
                self.note(NO_CONTEXT, number)
            items.append(item)
        faults = tuple(
            Fault(kind, len(lines), kind in _HARMLESS, tuple(sorted(lines)), self._table.unit)
            for kind, lines in self._lines.items()
        )
        return Dataset(
            pairs=tuple(item for item in items if isinstance(item, Pair)),
            questions=tuple(item for item in items if isinstance(item, Question)),
            skipped=Counter({fault.kind: fault.count for fault in faults if not fault.scored}),
            faults=faults,
            task=task,
        )


def _is_empty(item: Item) -> bool:
    """A question may stand without a context, or be a part of it."""
    if isinstance(item, Question):
        return not all((item.context or item.question, *item.options))
    return not (item.premise and item.hypothesis)
