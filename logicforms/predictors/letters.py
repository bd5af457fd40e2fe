"""Reads the option that a reply chooses, in English or Chinese. In doubt there is none."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from logicforms.records import LETTERS

_DECOR = r"""(?:[ \t*_`"'“”‘’()\[\]{}<>#$【】「」]|\\text\w*){0,12}"""
_NOUN = r"(?:(?i:option|choice|letter)|选项)"
_END = r"(?![A-Za-z0-9]|['’-][a-z]|\.[A-Za-z]\.|/[a-z])"
# "A baker did it" opens with an article, and "I think" with a pronoun.
_IS_WORD = r"(?:A|I) +(?!(?:is|was|because|since|as|and|or|but|seems|would|must|can|does|only|fits|follows)\b)[a-z]|I '"
_CAPITAL = rf"(?<![A-Za-z0-9])(?!{_IS_WORD})(?P<capital>[A-Z]){_END}"
_SMALL = rf"(?<![A-Za-z0-9])(?P<small>[a-z])(?=[)\]]|{_DECOR}(?:[.!](?![a-z]))?{_DECOR}(?:\n|$))"
_LETTER = rf"{_DECOR}(?:{_NOUN}{_DECOR})?(?:{_CAPITAL}|{_SMALL})"
_OTHER = rf"{_DECOR}(?:{_NOUN}{_DECOR})?[A-H]{_END}"
# A second letter is a hedge, unless it starts a clause of its own, as in "A, and B fails".
_HEDGE = re.compile(
    rf"{_DECOR}(?:\?|(?:/|,? ?\bor\b|或者?){_OTHER}"
    rf"|(?:[,、&]|,? ?\band\b|和|与){_OTHER}{_DECOR}(?:$|[\n.,。、]|or\b|and\b))"
)
_ONLY_SUPPOSED = re.compile(
    r"(?:\b(?:wrong|incorrect|tempting|possible|another) |\b(?:if|whether|suppose|assume|unless)(?: [a-z]+){0,3} "
    r"|错误的?|(?:如果|假如|假设|若)\w{0,2})$",
    re.I,
)
_IS = rf"{_DECOR}(?:[:=-]|is\b(?: (?:therefore|thus|clearly|probably|(?:most )?likely))?{_DECOR}:?)\s*"
_STATED = re.compile(
    rf"(?i:\b(?:answer(?: to (?:the|this) question| here)?|(?:correct|right|best|final|my) "
    rf"(?:option|choice|one)){_IS}|\\boxed|<answer>|\bI(?: will| would|['’]ll|['’]d)? (?:pick|choose|select|go with)\b"
    rf"|(?:答案|正确的?选项|最合适的选项){_DECOR}(?:应该|应当|应|就)?[是为选]?{_DECOR}:?\s*"
    rf"|(?<![不能会要别可])选择?(?!项):?){_LETTER}"
)
_SUGGESTED = re.compile(
    rf"(?:(?i:\b(?:answer|it) (?:would|must|should|has to) be\b)"
    rf"|(?i:\bI(?: would|['’]d)? (?:think|believe|say)\b|\b(?:so|therefore|thus|hence),?)(?={_OTHER}{_DECOR}\.?$))"
    rf"{_LETTER}"
)
_PRAISED = re.compile(
    rf"{_CAPITAL}{_DECOR}(?:is (?:the |therefore )?(?:correct|right|best|answer)\b|(?:选?项)?[是为]?(?:正确|对的))"
)
_OPENING = re.compile(rf"{_LETTER}(?:[)\]】*]|{_DECOR}(?:选?项)?(?:$|[\n.:,;!。、–—-]|because\b|since\b))")
_REJECTED = re.compile(
    r"\b(?:not|no|never|neither|nor|none|cannot|wrong|incorrect|false|fails?|than|except|out|eliminat\w+|exclud\w+"
    r"|reject\w*|unlikely|irrelevant|impossible)\b|n['’]t|[不错无非]|排除",
    re.I,
)
_DISMISSED = re.compile(
    rf"{_DECOR}(?:(?:is|are|can be) (?:not|wrong|incorrect|false|ruled|eliminated)|isn|does not|fails|is out"
    r"|(?:选?项)?(?:不对|不正确|错误))"
)
_MENTION = re.compile(_CAPITAL)
_POINTED_AT = re.compile(rf"(?:{_NOUN} ?\(?|\(|\*\*|\b(?:[Ss]o|[Tt]herefore|[Tt]hus|[Hh]ence|it is|[Ii]t['’]s),? )$")
_CLAUSE_END = re.compile(r"[.;!\n。]")
_CUE = re.compile(r"(?:answer is|answer:|答案[是为:])", re.I)


def read_letter(reply: str, options: Sequence[str], *, complete: bool = True, reasoned: bool = False) -> str | None:
    """In this order: an option's own text, the last stated answer, the one called right, the one that opens the reply,
    and the only one pointed at. `complete` and `reasoned` are as in `AnswerReader.read`.
    """
    text = normalize("NFKC", reply).strip()
    letters = LETTERS[: len(options)]
    letter = _quoted(text, options) if complete else None
    letter = letter or _chosen(text, options, complete, reasoned)
    return letter if letter and letter in letters else None


def _chosen(text: str, options: Sequence[str], complete: bool, reasoned: bool) -> str | None:
    if stated := [found for found in _STATED.finditer(text) if not _ONLY_SUPPOSED.search(_before(found))]:
        return _unhedged(stated[-1])
    if reasoned and not complete:
        return None
    praised = {
        found["capital"]
        for found in _PRAISED.finditer(text)
        if not re.search(r"(?i:\b(?:if|whether|not|nor|or)\b|如果|假设)[^.,;:\n。]*$", _before(found))
    }
    if len(praised) == 1:
        return praised.pop()
    lines = [line.strip() for line in text.splitlines() if line.strip()] or [""]
    openings = [_opening(line) for line in lines]
    # A reply that goes through the options one a line has not chosen the first of them.
    is_alone = len(set(filter(None, openings))) == 1
    for index in (-1,) if reasoned else (0, -1):
        is_bare = len(re.sub(r"[\W_]", "", lines[index])) == 1
        if openings[index] and (is_alone or (is_bare and lines[index] and not _all_bare(lines))):
            return openings[index] if complete or index == 0 else None
    if not complete:
        return None
    if suggested := list(_SUGGESTED.finditer(text)):
        return _unhedged(suggested[-1])
    ending = _quoted(_CUE.split(lines[-1])[-1], options) or _pointed_at(lines[-1] if reasoned else text)
    # Asked to reason first, a model may still answer first.
    is_only_letter = reasoned and {found["capital"] for found in _MENTION.finditer(text)} == {openings[0]}
    return ending or (openings[0] if is_only_letter and is_alone else None)


def _all_bare(lines: Sequence[str]) -> bool:
    return all(len(re.sub(r"[\W_]", "", line)) == 1 for line in lines)


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - 60) : found.start()]


def _letter_end(found: re.Match[str]) -> int:
    return found.end("capital" if found["capital"] else "small")


def _unhedged(found: re.Match[str]) -> str | None:
    end = _letter_end(found)
    if _HEDGE.match(found.string, end) or _DISMISSED.match(found.string, end):
        return None
    return (found["capital"] or found["small"]).upper()


def _opening(line: str) -> str | None:
    found = _OPENING.match(line)
    return _unhedged(found) if found else None


def _pointed_at(text: str) -> str | None:
    """A bare capital may be a name from the passage, so it counts only as "(B)", "option B" or "so B"."""
    letters = set()
    for found in _MENTION.finditer(text):
        before, after = _before(found), text[found.end() : found.end() + 60]
        clause = _CLAUSE_END.split(before)[-1] + _CLAUSE_END.split(after)[0]
        if _POINTED_AT.search(before) and not _REJECTED.search(clause):
            letters.add(None if "?" in clause or _HEDGE.match(after) else found["capital"])
    return letters.pop() if len(letters) == 1 else None


def _quoted(text: str, options: Sequence[str]) -> str | None:
    """A lone letter is a letter, even where an option's text is one too."""
    key = _key(_CUE.sub("", text, count=1) if _CUE.match(text) else text)
    lettered = zip(LETTERS, options, strict=False)
    named = [letter for letter, option in lettered if key in (_key(option), _key(f"{letter} {option}"))]
    is_letter = len(key) == 1 and key.upper() in LETTERS[: len(options)]
    return named[0] if len(named) == 1 and key and not is_letter else None


def _key(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split()).strip(" .。*\"'“”()")
