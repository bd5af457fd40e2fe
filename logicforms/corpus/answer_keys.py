"""What the answers of a benchmark mean. `No` and `1` can be told only from the others in the file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from logicforms.corpus import faults
from logicforms.corpus.dataset import NLI, TRUE_FALSE
from logicforms.corpus.labels import LabelError, check_spelling, label_key, label_meanings
from logicforms.corpus.options import letter_of
from logicforms.corpus.rows import Table, excerpt
from logicforms.errors import InputError
from logicforms.records import LETTERS, NEUTRAL, TRUTH_VALUES, BenchmarkPair, Item, Question

Written = tuple[int, BenchmarkPair]
"""A line's number, and its pair with the label as the file writes it."""

_AS_TRUTH = {"true": "true", "yes": "true", "false": "false", "no": "false"}


def labelled_pairs(
    table: Table, pairs: Sequence[Written], given: Mapping[str, str], log: faults.FaultLog, offers_neutral: bool = False
) -> tuple[list[tuple[int, Item]], str]:
    """The pairs with our labels, and their task. Where the instruction offers a neutral answer, "No" means false."""
    first_seen: dict[str, int] = {}
    keys = []
    number = 0
    try:
        for number, pair in pairs:
            keys.append(check_spelling(pair.ideal.strip("()[]"), given))
            first_seen.setdefault(keys[-1], number)
        meanings = label_meanings([*first_seen, *[NEUTRAL] * offers_neutral], given, ())
    except LabelError as error:
        raise table.error(first_seen.get(error.key, number), str(error)) from None
    labelled: list[tuple[int, Item]] = []
    for (number, pair), key in zip(pairs, keys, strict=True):
        if key in meanings:
            labelled.append((number, replace(pair, label=meanings[key])))
        else:
            log.note(faults.UNLABELLED, number)
    return labelled, TRUE_FALSE if first_seen.keys() & _AS_TRUTH else NLI


def answered_questions(
    table: Table, questions: Sequence[tuple[int, Question]], order: Sequence[str], log: faults.FaultLog
) -> list[tuple[int, Item]]:
    """The questions with `answer` turned from what the file writes into a letter, `true` or `false`."""
    labelled = []
    for number, question in questions:
        if question.answer.casefold() in ("", "-", "-1") and question.answer not in question.options:
            log.note(faults.UNLABELLED, number)
        else:
            labelled.append((number, question))
    numbered = _given_letters(order) if order else _numbering(table, labelled)
    answered: list[tuple[int, Item]] = []
    for number, question in labelled:
        gold = numbered.get(label_key(question.answer), question.answer)
        truths = {_AS_TRUTH.get(option.casefold()) for option in question.options}
        if truths == set(TRUTH_VALUES) and gold.casefold() in _AS_TRUTH:
            answered.append((number, replace(question, options=TRUTH_VALUES, answer=_AS_TRUTH[gold.casefold()])))
        elif letter := letter_of(gold, question.options):
            answered.append((number, replace(question, answer=letter)))
        else:
            log.note(faults.NO_SUCH_OPTION, number)
    return answered


def _numbering(table: Table, questions: Sequence[tuple[int, Question]]) -> dict[str, str]:
    """The letters of numbered answers. A 0 shows that they start at 0, and the last option's number that it is 1."""
    numbered = [(number, question) for number, question in questions if question.answer.isdecimal()]
    if all(question.answer in question.options for _, question in numbered):
        return {}
    from_zero = any(question.answer == "0" for _, question in numbered)
    from_one = any(question.answer == str(len(question.options)) for _, question in numbered)
    if from_zero == from_one:
        raise table.error(
            numbered[0][0],
            "the answers are numbers, and nothing settles whether the first option is 0 or 1; "
            "say which with --label-order A,B,C,D or --label-order 1=A,2=B,3=C,4=D",
        )
    return {str(index): letter for index, letter in enumerate(LETTERS, from_one)}


def _given_letters(order: Sequence[str]) -> dict[str, str]:
    letters = {}
    for index, entry in enumerate(order.split(",") if isinstance(order, str) else order):
        value, named, letter = entry.strip().rpartition("=")
        if len(letter) != 1 or letter.upper() not in LETTERS:
            raise InputError(f"--label-order: {excerpt(letter)} is not the letter of an option")
        letters[label_key(value) if named else str(index)] = letter.upper()
    return letters
