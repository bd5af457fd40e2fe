"""The four criteria for a rationale: the judge's prompt, the reading of its reply, and a person's own ratings."""

import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

from logicforms.corpus.columns import first_named
from logicforms.corpus.labels import label_key
from logicforms.corpus.rows import Row, cell_text, excerpt, listing
from logicforms.corpus.sources import open_source
from logicforms.corpus.tables import read_table
from logicforms.errors import InputError
from logicforms.paths import StrPath
from logicforms.records import Outcome

CRITERIA = {
    "coherence": "the steps follow from one another, with no leap and no contradiction",
    "completeness": "every step that the question needs is given",
    "correctness": "the intermediate conclusions are true, whatever the final answer",
    "relevance": "it keeps to the question",
}
SCALE = (1, 2, 3, 4, 5)
Ratings = dict[str, float]

# The scale may be restated first, as in "Coherence (1-5): 4"; "4-5" and "4/10" are no ratings.
_RATING = re.compile(
    rf"\b({'|'.join(CRITERIA)})(?: (?:score|rating))?[\s*_\"']{{0,6}}"
    r"(?:\((?:1 ?(?:-|–|to) ?5|out of 5)\)[\s*_]{0,4})?"
    r"(?:[:=|–—(-]|is\b)?[\s*_\"'\[]{0,6}(?:(?:score|rating):? ?)?(\d+(?:\.\d+)?)"
    r"(?!\d|\.\d| ?(?:-|–|to|or) ?\d| ?(?:/|out of) ?(?! ?5\b))",
    re.I,
)


def judge_prompt(outcome: Outcome, examples: Sequence[tuple[Outcome, Ratings]] = ()) -> str:
    lines = [
        "Rate the reasoning below on each criterion, with a whole number from 1 (poor) to 5 (excellent).",
        *(f"- {name}, which means that {meaning}" for name, meaning in CRITERIA.items()),
    ]
    for example, ratings in examples:
        marks = (f"{name.capitalize()}: {ratings[name]:g}" for name in CRITERIA)
        lines += ["", "An example that is already rated:", *_shown(example), *marks]
    lines += ["", *_shown(outcome), "", "Reply with these four lines, each ending in its number:"]
    return "\n".join([*lines, *(f"{name.capitalize()}:" for name in CRITERIA)])


def _shown(outcome: Outcome) -> list[str]:
    """Each text is put on one line, so that none can pass for a part of the prompt."""
    texts = {**outcome.input, "right answer": outcome.gold, "reasoning to rate": outcome.reply}
    return [f"{name.capitalize()}: {' '.join(text.split())}" for name, text in texts.items() if text]


def read_judgement(reply: str) -> Ratings | None:
    """The last rating for each criterion, if all four are there and on the scale."""
    found = {name.lower(): float(number) for name, number in _RATING.findall(normalize("NFKC", reply))}
    is_whole = len(found) == len(CRITERIA) and all(SCALE[0] <= rating <= SCALE[-1] for rating in found.values())
    return {name: found[name] for name in CRITERIA} if is_whole else None


def read_ratings(source: StrPath, outcomes: Sequence[Outcome], encoding: str | None) -> dict[int, Ratings]:
    """A person's ratings, by the place of their outcome. An empty cell is a criterion that was not rated."""
    places = {(group, each.id): index for index, each in enumerate(outcomes) for group in ("", each.group)}
    uses = Counter((group, each.id) for each in outcomes for group in ("", each.group))
    ratings: dict[int, Ratings] = {}
    with open_source(source, encoding) as opened:
        table = read_table(opened, ("id", "group", *CRITERIA))
        for number, row in table.rows:
            try:
                if not first_named(["id"], row):
                    raise ValueError(f"expected id and any of {', '.join(CRITERIA)}; found {listing(row)}")
                key = _cell(row, "group"), _cell(row, "id")
                if uses[key] != 1:
                    cause = "is not in the run" if not uses[key] else "is in the run more than once; add a group column"
                    raise ValueError(f"the id {excerpt(key[1])} {cause}")
                if places[key] in ratings:
                    raise ValueError(f"the id {excerpt(key[1])} is rated twice")
                ratings[places[key]] = {name: _rating(name, cell) for name in CRITERIA if (cell := _cell(row, name))}
            except ValueError as error:
                raise table.error(number, str(error)) from None
    if not any(ratings.values()):
        raise InputError(f"{opened.origin} has no rating under any of {', '.join(CRITERIA)}")
    return {place: own for place, own in ratings.items() if own}


def _cell(row: Row, name: str) -> str:
    column = first_named([name], row)
    return cell_text(row, column).strip() if column else ""


def _rating(name: str, cell: str) -> float:
    if label_key(cell) not in map(str, SCALE):
        raise ValueError(f"{name} is {excerpt(cell)}, not a whole number from 1 to 5")
    return float(label_key(cell))
