"""NLI pairs, questions or plain sentences from any supported file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from logicforms.corpus import glore, questions, squad
from logicforms.corpus.columns import Columns, find_columns, is_corpus_row
from logicforms.corpus.dataset import Dataset as Dataset
from logicforms.corpus.fields import builder, required_fields
from logicforms.corpus.labels import LabelError, check_spelling, label_meanings, parse_label_order
from logicforms.corpus.manifest import refuse_later_format
from logicforms.corpus.rows import Row, Table, cell_text, excerpt, listing, text_id
from logicforms.corpus.sources import open_source
from logicforms.corpus.tables import read_table
from logicforms.errors import InputError
from logicforms.paths import StrPath
from logicforms.records import Chat, Example, ExplainedExample, Pair, Sentence

# The fullest record whose keys a row has.
_RECORDS = [(required_fields(record), builder(record)) for record in (Chat, ExplainedExample, Example)]


def read(
    source: StrPath,
    *,
    premise_column: str | None = None,
    hypothesis_column: str | None = None,
    label_column: str | None = None,
    id_column: str | None = None,
    label_order: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a path, `-` for standard input, or `hf://datasets/OWNER/NAME/FILE`.

    The format, the columns and the labels are told from the content. `label_order` names the labels 0, 1, …, or
    holds entries such as `"3=contradiction"`. Rows with no label or no text are counted in `skipped`.
    """
    asked = Columns(premise_column, hypothesis_column, label_column, id_column)
    with open_source(source, encoding) as opened:
        refuse_later_format(source)
        table = read_table(opened, [*asked.hoped_for(), *glore.COLUMNS, *questions.COLUMNS])
        dataset = replace(_dataset(table, asked, label_order or ()), origin=opened.origin, digest=opened.digest)
    if not dataset:
        counts = [str(fault) for fault in dataset.faults] or [f"{n:,} {why}" for why, n in dataset.skipped.items()]
        reasons = ", ".join(counts)
        raise InputError(f"{opened.origin}: " + (f"no row is usable ({reasons})" if reasons else "there are no rows"))
    return dataset


def _dataset(table: Table, asked: Columns, label_order: Sequence[str]) -> Dataset:
    """The header, or else the first row, tells what kind of file this is."""
    first = [] if table.header else list(islice(table.rows, 1))
    number, names = table.header or (first[0] if first else (0, ()))
    rows = chain(first, table.rows)
    try:
        if squad.is_squad_row(first[0][1] if first else dict.fromkeys(names)) and not asked.hypothesis:
            return squad.read_squad(table, rows)
        if glore.is_message_row(names) and not asked.hypothesis:
            return glore.read_messages(table, rows, parse_label_order(label_order))
        if questions.is_question_row(names, asked):
            return questions.read_questions(table, rows, asked, label_order)
    except ValueError as error:
        raise table.error(number, str(error)) from None
    collector = _Collector(replace(table, rows=rows), asked, parse_label_order(label_order))
    return Dataset(*collector.collect(), collector.skipped)


def read_lines(source: StrPath, encoding: str | None = None) -> list[str]:
    """The non-blank lines of a text file, without their line endings."""
    with open_source(source, encoding) as opened:
        lines = [line.rstrip("\r\n") for line in opened.lines() if line.strip()]
    if not lines:
        raise InputError(f"{opened.origin}: the file is empty")
    return lines


@dataclass(frozen=True)
class ReadOptions:
    """The keyword arguments of `read`, for code that passes them along."""

    premise_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    id_column: str | None = None
    label_order: Sequence[str] | None = None
    encoding: str | None = None

    def read(self, source: StrPath) -> Dataset:
        return read(source, **vars(self))


class _Collector:
    """Gathers one table's rows. Pairs wait for their labels until every label in the file has been seen."""

    def __init__(self, table: Table, asked: Columns, given_labels: Mapping[str, str]) -> None:
        self.skipped: Counter[str] = Counter()
        self._table, self._asked, self._given_labels = table, asked, given_labels
        self._layouts: dict[tuple[str, ...], tuple[Columns, bool]] = {}
        self._sentences: list[Sentence] = []
        self._waiting: list[tuple[str, str, str, str | None, Example | None]] = []
        self._label_keys: dict[object, str] = {}
        self._first_seen: dict[str, int] = {}
        self._label_column = ""

    def collect(self) -> tuple[tuple[Pair, ...], tuple[Sentence, ...]]:
        number = 0
        try:
            if self._table.header:
                number, names = self._table.header
                self._new_layout(tuple(names))
            for number, row in self._table.rows:
                self._add(number, row)
        except ValueError as error:
            raise self._table.error(number, str(error)) from None
        return self._labelled_pairs(), tuple(self._sentences)

    def _add(self, number: int, row: Row) -> None:
        names = tuple(row)
        columns, is_example = self._layouts.get(names) or self._new_layout(names)
        premise = cell_text(row, columns.premise)
        hypothesis = None if columns.hypothesis is None else cell_text(row, columns.hypothesis)
        label_key = None if columns.label is None else self._label_key(row[columns.label], number)
        row_id = "" if columns.id is None else cell_text(row, columns.id).strip()
        if not premise.strip() or (hypothesis is not None and not hypothesis.strip()):
            self.skipped["empty text"] += 1
        elif hypothesis is None:
            self._sentences.append(Sentence(row_id or text_id(premise), premise))
        else:
            row_id = row_id or text_id(premise, hypothesis)
            # A corpus that went through a spreadsheet has its atoms as text, and is read as plain pairs.
            is_example = is_example and isinstance(row["atoms"], list)
            example = _build_example(row | {"id": row_id, "label": label_key}) if is_example else None
            self._waiting.append((row_id, premise, hypothesis, label_key, example))

    def _new_layout(self, names: tuple[str, ...]) -> tuple[Columns, bool]:
        columns = self._later_columns(names) if self._layouts else find_columns(names, self._asked)
        self._label_column = columns.label or self._label_column
        is_example = is_corpus_row(names) and columns == Columns("premise", "hypothesis", "label", "id")
        self._layouts[names] = columns, is_example
        return columns, is_example

    def _later_columns(self, names: tuple[str, ...]) -> Columns:
        """Joined files may name their columns differently, and a row may lack its label or id, but not its text."""
        first = next(iter(self._layouts.values()))[0]
        with suppress(ValueError):
            columns = find_columns(names, self._asked, optional=("label", "id"))
            if (columns.hypothesis is None) == (first.hypothesis is None):
                return columns
        expected = listing(name for name in (first.premise, first.hypothesis) if name)
        raise ValueError(f"the row has {listing(names) or 'no keys'}, where the file's text is in {expected}")

    def _label_key(self, value: Any, number: int) -> str:
        # The type is part of the memo's key because True == 1.
        memo = value if type(value) is str else (type(value), excerpt(value))
        key = self._label_keys.get(memo)
        if key is None:
            key = self._label_keys[memo] = check_spelling(value, self._given_labels)
            self._first_seen.setdefault(key, number)
        return key

    def _labelled_pairs(self) -> tuple[Pair, ...]:
        class_names = self._table.class_names.get(self._label_column, ())
        try:
            meanings = label_meanings(self._first_seen, self._given_labels, class_names)
        except LabelError as error:
            raise self._table.error(self._first_seen[error.key], str(error)) from None
        pairs: list[Pair] = []
        for row_id, premise, hypothesis, key, example in self._waiting:
            label = None if key is None else meanings.get(key)
            if label is None and self._label_column:
                self.skipped["unlabelled"] += 1
            elif example is None or label is None:
                pairs.append(Pair(row_id, premise, hypothesis, label))
            else:
                pairs.append(example if example.label == label else replace(example, label=label))
        return tuple(pairs)


def _build_example(row: Row) -> Example:
    example: Example = next(build for keys, build in _RECORDS if row.keys() >= keys)(row)
    return example
