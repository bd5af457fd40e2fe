"""SQuAD 1.1 and 2.0: nested by article and paragraph, or one question a row as `datasets` exports them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import orjson

from logicforms.corpus.columns import first_named
from logicforms.corpus.dataset import Dataset
from logicforms.corpus.output import atomic_output
from logicforms.corpus.questions import ANSWER
from logicforms.corpus.rows import Row, Table, cell_text, excerpt, name_key, text_id
from logicforms.paths import StrPath
from logicforms.records import Span, SpanQuestion

_SWITCHES = {"true": True, "1": True, "false": False, "0": False, "none": False, "": False}


def is_squad_row(row: Mapping[str, Any]) -> bool:
    """ReClor has the same three keys, but its `answers` are options, and another key picks one."""
    own = _keyed(row, "a row")
    if isinstance(own.get("paragraphs"), list) or "qas" in own:
        return "question" not in own
    if not own.keys() >= {"question", "answers"}:
        return False
    answers = own["answers"]
    first = answers[0] if isinstance(answers, list) and answers else answers
    if isinstance(first, dict) and "answerstart" in _keyed(first, ""):
        return True
    if isinstance(answers, list) and isinstance(first, str):
        return not first_named(ANSWER, row) and all(str(text) in str(own.get("context")) for text in answers)
    return not first_named(ANSWER, row)


def read_squad(table: Table, rows: Iterable[tuple[int, Row]]) -> Dataset:
    questions: list[SpanQuestion] = []
    skipped: Counter[str] = Counter()
    for number, row in rows:
        try:
            for flat in _flattened(row, {}):
                found = _question(flat)
                if isinstance(found, str):
                    skipped[found] += 1
                else:
                    questions.append(found)
        except ValueError as error:
            raise table.error(number, str(error)) from None
    if any(question.may_abstain for question in questions):
        questions = [replace(question, may_abstain=True) for question in questions]
    return Dataset(skipped=skipped, span_questions=tuple(questions))


def write_squad(questions: Iterable[SpanQuestion], output: StrPath) -> None:
    with atomic_output(output) as file:
        file.write(as_squad(questions))


def as_squad(questions: Iterable[SpanQuestion]) -> bytes:
    """The nested form: version 2.0 if any question may have no answer."""
    listed = list(questions)
    is_second = any(question.may_abstain for question in listed)
    articles: dict[str, dict[str, list[Row]]] = {}
    for question in listed:
        answers = [{"text": span.text, "answer_start": span.start} for span in question.answers]
        entry: Row = {"id": question.id, "question": question.question, "answers": answers}
        entry |= {"is_impossible": not answers} if is_second else {}
        articles.setdefault(question.title, {}).setdefault(question.context, []).append(entry)
    data = [
        {"title": title, "paragraphs": [{"context": context, "qas": qas} for context, qas in paragraphs.items()]}
        for title, paragraphs in articles.items()
    ]
    return orjson.dumps({"version": "v2.0" if is_second else "1.1", "data": data}, option=orjson.OPT_APPEND_NEWLINE)


def _keyed(row: object, what: str) -> Row:
    if not isinstance(row, dict):
        raise ValueError(f"{what} should be an object, not {excerpt(row)}")
    return {name_key(name): value for name, value in row.items()}


def _flattened(row: object, outer: Row) -> Iterator[Row]:
    """Each question, with the title and the context of what holds it."""
    own = _keyed(row, "an article, a paragraph or a question")
    inner = next((name for name in ("paragraphs", "qas") if name in own), None)
    if inner is None:
        yield outer | own
        return
    if not isinstance(own[inner], list):
        raise ValueError(f"'{inner}' should be a list, not {excerpt(own[inner])}")
    outer = outer | {name: own[name] for name in ("title", "context") if name in own}
    for member in own[inner]:
        yield from _flattened(member, outer)


def _question(row: Row) -> SpanQuestion | str:
    """The question, or the reason to leave it out."""
    given_id = cell_text(row, "id").strip() if "id" in row else ""
    try:
        if missing := [name for name in ("context", "question") if name not in row]:
            raise ValueError(f"'{missing[0]}' is missing")
        context, question = cell_text(row, "context"), cell_text(row, "question").strip()
        impossible = _SWITCHES.get(str(row.get("isimpossible")).strip().lower())
        if impossible is None:
            raise ValueError(f"'is_impossible' should be true or false, not {excerpt(row['isimpossible'])}")
        answers = [] if impossible else _answers(row.get("answers"))
    except ValueError as error:
        raise ValueError(f"question {excerpt(given_id)}: {error}" if given_id else str(error)) from None
    if not context.strip() or not question:
        return "empty text"
    is_marked = row.get("isimpossible") is not None
    if answers is None or (not answers and is_marked and not impossible):
        return "unlabelled"
    spans = tuple(filter(None, (_located(text, start, context) for text, start in answers)))
    if answers and not spans:
        return "no answer is in the context"
    title = cell_text(row, "title") if "title" in row else ""
    may_abstain = is_marked or not spans or row.get("mayabstain") is True
    return SpanQuestion(given_id or text_id(context, question), context, question, spans, title, may_abstain)


def _answers(value: Any) -> list[tuple[str, int]] | None:
    """From a list of objects, an object of lists, a list of texts, or one of those as JSON in a table's cell."""
    if value is None or value == "":
        return None
    if isinstance(value, str):
        try:
            value = orjson.loads(value) if value.lstrip().startswith(("[", "{")) else [value]
        except orjson.JSONDecodeError:
            raise ValueError(f"'answers' is not valid JSON: {excerpt(value)}") from None
    if isinstance(value, dict) and isinstance(texts := (columns := _keyed(value, "")).get("text"), list):
        starts = columns.get("answerstart") or [None] * len(texts)
        if not isinstance(starts, list) or len(starts) != len(texts):
            raise ValueError("'answers' needs one 'answer_start' for each 'text'")
        value = [{"text": text, "answer_start": start} for text, start in zip(texts, starts, strict=True)]
    answers = map(_answer, value if isinstance(value, list) else [value])
    return [(text, start) for text, start in answers if text.strip()]


def _answer(value: object) -> tuple[str, int]:
    answer: Row = _keyed(value, "") if isinstance(value, dict) else {"text": value}
    if "text" not in answer:
        raise ValueError("an answer has no 'text'")
    text, start = cell_text(answer, "text"), answer.get("answerstart", answer.get("start"))
    try:
        return text, int(start or 0)
    except (TypeError, ValueError):
        raise ValueError(f"'answer_start' should be a number, not {excerpt(start)}") from None


def _located(text: str, start: int, context: str) -> Span | None:
    """Offsets drift when a tool changes line endings or counts bytes, so the nearest occurrence stands in."""
    if start >= 0 and context.startswith(text, start):
        return Span(text, start)
    found = re.finditer(r"\s+".join(map(re.escape, text.split())), context, re.IGNORECASE)
    nearest = min(found, key=lambda match: abs(match.start() - start), default=None)
    return Span(nearest[0], nearest.start()) if nearest else None
