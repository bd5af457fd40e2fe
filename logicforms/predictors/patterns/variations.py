"""Variations of any pattern that ask the same question: parts left out, small edits, added text and swapped order."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from logicforms.corpus.rows import excerpt
from logicforms.errors import InputError
from logicforms.predictors.patterns.pattern import Pattern, pattern_line

_LEAD_IN = "Look at this"
_UNRELATED = "A tired sailor bought some green tea."
_QUESTION = "Which fits: {}?"
_MOST_COMBINED = 3
_WORDS = re.compile(r"(?:\w.*\S|\w)", re.DOTALL)
_CAPTION = re.compile(r"((?:\w[\w'’-]* ){0,2}\w[\w'’-]*[:：])\Z")
# A pattern with an ordinal around its captions, or a link in or between them, depends on its order.
_ORDINAL = re.compile(r"\b(?:first|second|former|latter|1st|2nd|previous|preceding)\b", re.I)
_LINK = re.compile(
    r"\b(?:above|below|next|it|this|that|so|then|therefore|thus|hence|because|if|impl\w+|entails?|follows?|means?)\b",
    re.I,
)

_Parts = list[str]
"""For each field: the text before its caption, the caption ("premise:"), and what opens the field. Then the ending."""
_Variation = tuple[_Parts, Sequence[str]]


def parse_kinds(kinds: str | Sequence[str] | bool | None) -> list[str]:
    """From names, which may be joined by commas, or `all`."""
    listed = ",".join([kinds] if isinstance(kinds, str) else map(str, ["all"] if kinds is True else kinds or ()))
    names = [name.strip().lower() for name in listed.split(",") if listed]
    if unknown := [name for name in names if name not in (*_KINDS, "all")]:
        raise InputError(f"--vary is one or more of {', '.join(_KINDS)} and all, not {excerpt(unknown[0])}")
    return list(_KINDS if "all" in names else dict.fromkeys(names))


def variations(pattern: Pattern, kind: str) -> list[Pattern]:
    """Each keeps the pattern's verbalizers. There are none where the change could alter the question."""
    made = {}
    for parts, fields in _KINDS[kind](_parts(pattern), pattern):
        literals = ["".join(parts[start : start + 3]) for start in range(0, len(parts), 3)]
        name = pattern_line(literals, fields)
        made[name] = replace(
            pattern, name=name, literals=tuple(literals), fields=tuple(fields), variation=kind, origin=pattern.name
        )
    return [replace(each, paraphrase=False) for name, each in made.items() if name != pattern.text]


def _parts(pattern: Pattern) -> _Parts:
    """
    >>> from logicforms.predictors.patterns.pattern import parse_pattern
    >>> _parts(parse_pattern("mnli hypothesis: {hypothesis} premise: {premise}"))
    ['mnli ', 'hypothesis:', ' ', ' ', 'premise:', ' ', '']
    """
    parts: _Parts = []
    length = 0
    # Backwards: the first caption runs on from a task's name, so it is taken to have as many words as the next one.
    for literal, field in reversed(list(zip(pattern.literals, pattern.fields, strict=False))):
        head = literal.rstrip(" \t\n\"'“‘`")
        match = re.search(rf"(?i)\b{field}:?\Z", head) or _CAPTION.search(head[-200:])
        words = match[0].split(" ") if match else []
        if len(parts) == 3 * len(pattern.fields) - 3 and words and "\n" not in head:
            words = words[-(length or (1 if len(words[-1]) > 2 else 2)) :]
        length, caption = len(words), " ".join(words)
        parts[:0] = [head.removesuffix(caption), caption, literal[len(head) :]]
    return [*parts, pattern.literals[-1]]


def _worded(parts: _Parts) -> list[int]:
    return [index for index, part in enumerate(parts) if _WORDS.search(part)]


def _captions(parts: _Parts) -> list[int]:
    return [index for index in range(1, len(parts) - 1, 3) if parts[index]]


def _changed(parts: _Parts, places: Iterable[int], change: Callable[[str], str]) -> _Parts:
    chosen = set(places)
    return [change(part) if index in chosen else part for index, part in enumerate(parts)]


def _omit(parts: _Parts, pattern: Pattern) -> Iterator[_Variation]:
    """Every choice of parts, if there are few, else each alone and all; then each whole line by itself."""
    places = _worded(parts)
    sizes = range(1, len(places) + 1) if len(places) <= _MOST_COMBINED else (1, len(places))
    for chosen in (chosen for size in sizes for chosen in combinations(places, size)):
        rest = _changed(parts, chosen, lambda part: _WORDS.sub("", part))
        for index in chosen:
            # The space or the line break that set the part off goes with it.
            if index % 3 == 1:
                rest[index + 1] = rest[index + 1].lstrip()
            elif index in (0, len(parts) - 1) or rest[index].strip() != rest[index].rstrip():
                rest[index] = rest[index].rstrip()
        yield _tidied(rest), pattern.fields
    for index in places:
        for line in re.finditer(r"(?<=\n)(?=.*\w).*\n" if index else r"(?m)^(?=.*\w).*\n", parts[index]):
            rest = [*parts[:index], parts[index][: line.start()] + parts[index][line.end() :], *parts[index + 1 :]]
            yield rest, pattern.fields


def _tidied(parts: _Parts) -> _Parts:
    """Without a caption, the spaces before it and after it would meet."""
    for start in range(0, len(parts) - 1, 3):
        if not parts[start + 1] and (parts[start].endswith(" ") or not (start or parts[0])):
            parts[start + 2] = parts[start + 2].lstrip(" ")
    return parts


def _edit(parts: _Parts, pattern: Pattern) -> Iterator[_Variation]:
    """A caption loses its colon, is cut short or is mistyped; the opening loses a letter; the case changes."""
    captions = _captions(parts)
    for edit in (lambda caption: caption.rstrip(":："), _shortened, _mistyped):
        for places in (*([index] for index in captions), captions):
            edited = _changed(parts, places, edit)
            if len({edited[index] for index in captions}) == len({parts[index] for index in captions}):
                yield edited, pattern.fields
    yield _changed(parts, [0], lambda opening: re.sub(r"\A(\W*)[^\W\d](?=\w\w)", r"\1", opening)), pattern.fields
    for case in (str.upper, str.lower, str.capitalize):
        yield _changed(parts, captions if case is str.capitalize else _worded(parts), case), pattern.fields


def _shortened(caption: str) -> str:
    """Four letters of each word stay, and any number: sentence1 becomes sent1."""
    return re.sub(r"\b([^\W\d]{4})[^\W\d]+", r"\1", caption)


def _mistyped(caption: str) -> str:
    return re.sub(r"\b([^\W\d]{2})([^\W\d])([^\W\d])", r"\1\3\2", caption, count=1)


def _add(parts: _Parts, pattern: Pattern) -> Iterator[_Variation]:
    """A lead-in or an unrelated sentence before a caption, and a question after the last sentence."""
    for text in (_LEAD_IN, _UNRELATED):
        for index in _captions(parts):
            # Straight after the hypothesis, a statement would pass for a part of it, and change the label.
            runs_on = index > 1 and pattern.fields[index // 3 - 1] == "hypothesis" and not parts[index - 1].strip(" .")
            if text == _LEAD_IN or not runs_on:
                yield [*parts[:index], f"{text} {parts[index]}", *parts[index + 1 :]], pattern.fields
        if parts[0] or parts[1] or text == _LEAD_IN:
            yield [f"{text}{':' if text == _LEAD_IN else ''} {parts[0]}", *parts[1:]], pattern.fields
    if pattern.verbalizers and pattern.verbalizers[0].words:
        *others, last = pattern.verbalizers[0].words
        question = _QUESTION.format(f"{', '.join(others)} or {last}")
        closing, cue = re.findall(r"(?s)\A(\S*)(.*)", parts[-1])[0]
        gap = "\n" if "\n" in "".join(parts) else " "
        yield [*parts[:-1], f"{closing}{gap}{question}{cue}"], pattern.fields


def _swap(parts: _Parts, pattern: Pattern) -> Iterator[_Variation]:
    """The sentences change places, each with its caption. Without captions, that would ask the converse."""
    has_two = len(set(pattern.fields)) == len(pattern.fields) == len({parts[index] for index in _captions(parts)}) == 2
    if has_two and not _ORDINAL.search(" ".join(parts[::3])) and not _LINK.search(" ".join(parts[1:5])):
        yield [parts[0], parts[4], *parts[2:4], parts[1], *parts[5:]], pattern.fields[::-1]


_KINDS: dict[str, Callable[[_Parts, Pattern], Iterator[_Variation]]] = {
    "omit": _omit,
    "edit": _edit,
    "add": _add,
    "swap": _swap,
}
