"""Plain question files: a context, a question, options and an answer. Without options, it is true or false."""

import ast
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from logicforms.corpus import faults
from logicforms.corpus.answer_keys import Written, answered_questions, labelled_pairs
from logicforms.corpus.columns import HYPOTHESIS, ID, Columns, first_named
from logicforms.corpus.dataset import MULTIPLE_CHOICE, TRUE_FALSE, Dataset
from logicforms.corpus.fields import builder, required_fields
from logicforms.corpus.labels import parse_label_order
from logicforms.corpus.options import split_options, without_letters
from logicforms.corpus.rows import Row, Table, cell_text, excerpt, listing, name_key, reasoning_types, text_id
from logicforms.records import (
    LETTERS,
    BenchmarkPair,
    BenchmarkQuestion,
    ChatQuestion,
    LogicQuestion,
    Question,
    has_letters,
)

_CONTEXT = ("context", "passage", "premise", "premises", "theory", "paragraph", "article", "story", "facts", "text")
_QUESTION = ("question", "query")
_OPTIONS = ("options", "choices", "answers", "endings")
ANSWER = ("answer", "label", "gold", "correct_option", "correct_answer", "answer_key", "answer_index", "target")
COLUMNS = (*_CONTEXT, *_QUESTION, *_OPTIONS, *ANSWER)
_ONE_OPTION = re.compile(r"(?:option|choice|answer)?([a-z])|(?:option|choice|answer)(\d{1,2})")
_OWN_RECORDS = [(required_fields(record), builder(record)) for record in (LogicQuestion, ChatQuestion)]
_MAX_LISTED = 100_000


@dataclass(frozen=True)
class _Layout:
    context: str | None
    question: str
    options: str | None
    option_columns: tuple[str, ...]
    answer: str | None
    id: str | None


def is_question_row(names: Collection[str], asked: Columns) -> bool:
    if asked.hypothesis or first_named(HYPOTHESIS, names) or not first_named(_QUESTION, names):
        return False
    layout = _layout(tuple(names), asked)
    return bool(layout.options or layout.option_columns or (layout.context and layout.answer))


def read_questions(table: Table, rows: Iterable[tuple[int, Row]], asked: Columns, order: Sequence[str]) -> Dataset:
    log = faults.FaultLog(table)
    questions: list[tuple[int, Question]] = []
    pairs: list[Written] = []
    for number, row in rows:
        try:
            item = _item(row, _layout(tuple(row), asked))
        except ValueError as error:
            raise table.error(number, str(error)) from None
        if isinstance(item, Question):
            questions.append((number, item))
        else:
            pairs.append((number, item))
    if not questions:
        return log.dataset(*labelled_pairs(table, pairs, parse_label_order(order), log))
    if pairs:
        raise table.error(pairs[0][0], "the row has no options, where others have")
    answered = answered_questions(table, questions, order, log)
    return log.dataset(answered, MULTIPLE_CHOICE if any(has_letters(item) for _, item in answered) else TRUE_FALSE)


@lru_cache(maxsize=64)
def _layout(names: tuple[str, ...], asked: Columns) -> _Layout:
    def column(wanted: str | None, aliases: Sequence[str]) -> str | None:
        found = first_named([wanted] if wanted else aliases, names)
        if wanted and not found:
            raise ValueError(f"no column is named {excerpt(wanted)}; found {listing(names)}")
        return found

    question = first_named(_QUESTION, names)
    if question is None:
        raise ValueError(f"the row has {listing(names) or 'no keys'}, and no question")
    places = {place[1] or int(place[2]): name for name in names if (place := _ONE_OPTION.fullmatch(name_key(name)))}
    marks: Sequence[str | int] = LETTERS.lower() if "a" in places else range(0 if 0 in places else 1, len(LETTERS))
    count = next((index for index, mark in enumerate(marks) if mark not in places), len(marks))
    option_columns = tuple(places[mark] for mark in marks[:count]) if count > 1 else ()
    context, answer = column(asked.premise, _CONTEXT), column(asked.label, ANSWER)
    return _Layout(context, question, first_named(_OPTIONS, names), option_columns, answer, column(asked.id, ID))


def _item(row: Row, layout: _Layout) -> Question | BenchmarkPair:
    def text(column: str | None) -> str:
        value = None if column is None else row[column]
        return str(value) if isinstance(value, bool) else cell_text({column or "": value}, column or "").strip()

    if isinstance(row.get("options"), list) and isinstance(row.get("atoms", []), list):
        for keys, build in _OWN_RECORDS:
            if row.keys() >= keys:
                own: Question = build(row)
                return own
    context, question, answer = text(layout.context), text(layout.question), text(layout.answer)
    listed = _listed(row[layout.options]) if layout.options else [row[name] for name in layout.option_columns]
    texts = [str(each) if isinstance(each, bool) else cell_text({"an option": each}, "an option") for each in listed]
    # A table has as many columns as its longest question needs.
    while texts and not texts[-1].strip():
        texts.pop()
    options, types = without_letters(texts), reasoning_types(row)
    item_id = text(layout.id) or text_id(context, question, *options)
    if not options:
        return BenchmarkPair(item_id, context, question, answer, ideal=answer, types=types)
    if not 2 <= len(options) <= len(LETTERS):
        raise ValueError(f"a question has 2 to {len(LETTERS)} options, and this one has {len(options)}")
    return BenchmarkQuestion(item_id, context, question, options, answer, types=types)


def _listed(value: Any) -> Sequence[Any]:
    """A list; an object by letter, or with a list under `text`; or a cell that holds such a list, or lettered lines."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")) and len(value) < _MAX_LISTED:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(value.strip())
    if isinstance(value, dict):
        value = value["text"] if "text" in value else [value[key] for key in sorted(value, key=str)]
    if isinstance(value, list):
        return [each.get("text", each) if isinstance(each, dict) else each for each in value]
    if not value:
        return ()
    if isinstance(value, str) and (options := split_options(value)[1]):
        return options
    raise ValueError(
        f'the options should be a list, as in ["one", "two"], or lines marked A., B.; not {excerpt(value)}'
    )
