"""GLoRE's files: each row has chat messages under `input`, of which the last is the question, and an `ideal` reply."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from logicforms.corpus import faults
from logicforms.corpus.answer_keys import Written, labelled_pairs
from logicforms.corpus.columns import ID, first_named
from logicforms.corpus.dataset import MULTIPLE_CHOICE, Dataset
from logicforms.corpus.options import letter_of, split_options
from logicforms.corpus.rows import Row, Table, cell_text, chat_in, reasoning_types, text_id
from logicforms.records import BenchmarkPair, BenchmarkQuestion, Item, Message

COLUMNS = ("input", "ideal")

_CUE = re.compile(r"(?:Answer|答案) ?[:：]\Z", re.I)
_PREMISE = re.compile(r"(?:Premises?|前提) ?[:：]", re.I)
_CONTEXT = re.compile(r"(?:Premises?|Passage|Context|Theory|题目|文章|段落|前提) ?[:：]", re.I)
_HYPOTHESIS = re.compile(r"(?:Hypothesis|假设) ?[:：]")
_QUESTION = re.compile(r"(?:Question|问题|^ *Q) ?[:：]", re.MULTILINE)
_CLAIM = re.compile(r"(?:Hypothesis|Question|Statement|Conclusion|假设|问题|^ *Q) ?[:：]", re.MULTILINE)
_OPTIONS = re.compile(r"(?:Options|Choices|选项) ?[:：]\Z", re.I)
_FROM_PREMISE, _CAN_WE_INFER = "From the premise:", "Can we infer the hypothesis:"
_OFFERS_NEUTRAL = re.compile(r"""['"‘“](?:neutral|unknown|uncertain)['"’”]""", re.I)


def is_message_row(names: Collection[str]) -> bool:
    return all(first_named([column], names) for column in COLUMNS)


def read_messages(table: Table, rows: Iterable[tuple[int, Row]], given_labels: Mapping[str, str]) -> Dataset:
    log = faults.FaultLog(table)
    questions: list[tuple[int, Item]] = []
    pairs: list[Written] = []
    shared: dict[Message, Message] = {}
    offers_neutral = False
    for number, row in rows:
        try:
            *earlier, last = _messages(row)
            ideal = _ideal(row)
            own_id = cell_text(row, column).strip() if (column := first_named(ID, row)) else ""
        except ValueError as error:
            raise table.error(number, str(error)) from None
        # Every row repeats the instruction, which is most of a file.
        prompt = (*(shared.setdefault(message, message) for message in earlier), last)
        context, question, options = parse_question(last.content) or ("", "", None)
        item_id, types = own_id or text_id(context, question, *options or ()), reasoning_types(row)
        if options is None:
            log.note(faults.UNKNOWN_LAYOUT, number)
        elif any(_squeezed(last.content) in _squeezed(message.content) for message in earlier):
            log.note(faults.GIVEN_AWAY, number)
        elif not ideal:
            log.note(faults.UNLABELLED, number)
        elif not options:
            offers_neutral = offers_neutral or any(_OFFERS_NEUTRAL.search(message.content) for message in earlier)
            pair = BenchmarkPair(item_id, context, question, ideal, prompt=prompt, ideal=ideal, types=types)
            pairs.append((number, pair))
        elif (letter := letter_of(ideal, options)) is None:
            log.note(faults.NO_SUCH_OPTION, number)
        else:
            if letter != ideal:
                log.note(faults.ODD_GOLD, number)
            item = BenchmarkQuestion(item_id, context, question, options, letter, prompt=prompt, types=types)
            questions.append((number, item))
    if len(questions) > len(pairs):
        # Among questions, a row without options has lost them, and its "C" is no contradiction.
        for number, _ in pairs:
            log.note(faults.UNKNOWN_LAYOUT, number)
        return log.dataset(questions, MULTIPLE_CHOICE)
    labelled, task = labelled_pairs(table, pairs, given_labels, log, offers_neutral)
    return log.dataset([*labelled, *questions], task)


def parse_question(message: str) -> tuple[str, str, tuple[str, ...]] | None:
    """The context, the question or hypothesis, and any options. Each text is a part of the message, unchanged."""
    text = _CUE.sub("", message.strip()).strip()
    if text.startswith(_FROM_PREMISE) and _CAN_WE_INFER in text:
        premise, _, hypothesis = text.removeprefix(_FROM_PREMISE).rpartition(_CAN_WE_INFER)
        return _unquoted(premise), _unquoted(hypothesis.removesuffix("?")), ()
    if _PREMISE.match(text) and (pair := _divided(text, _HYPOTHESIS)):
        return *pair, ()
    stem, options = split_options(text)
    if options and not _CLAIM.search(_last_lines(options)):
        stem = _OPTIONS.sub("", stem.strip())
        return *(_divided(stem, _QUESTION) or (_without_heading(stem), "")), options
    pair = _divided(text, _CLAIM)
    return (*pair, ()) if pair else None


def _last_lines(options: tuple[str, ...]) -> str:
    """What follows the last option's own line. A heading there shows that the lettered lines were the context's."""
    return options[-1].partition("\n")[2]


def _divided(text: str, heading: re.Pattern[str]) -> tuple[str, str] | None:
    """At the last heading that opens a line; some files run it on from the passage."""
    found = list(heading.finditer(text))
    opening = [each for each in found if text[max(0, each.start() - 8) : each.start()].rstrip(" ").endswith("\n")]
    if not found:
        return None
    last = (opening or found)[-1]
    return _without_heading(text[: last.start()]), text[last.end() :].strip()


def _without_heading(text: str) -> str:
    heading = _CONTEXT.match(text)
    return text[heading.end() if heading else 0 :].strip()


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _cell(row: Row, name: str) -> Any:
    column = name if name in row else first_named([name], row)
    if column is None:
        raise ValueError(f"the row has no {name!r}")
    return row[column]


def _messages(row: Row) -> list[Message]:
    given = _cell(row, "input")
    return (
        [Message("user", cell_text({"input": given}, "input"))] if isinstance(given, str) else chat_in(given, "input")
    )


def _ideal(row: Row) -> str:
    ideal = _cell(row, "ideal")
    ideal = ideal[0] if isinstance(ideal, list) and len(ideal) == 1 else ideal
    return cell_text({"ideal": str(ideal) if isinstance(ideal, bool) else ideal}, "ideal").strip()
