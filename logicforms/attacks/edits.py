"""The text under attack, and changes to it. Every change refers to the original's characters, so changes combine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from logicforms.realizers.lexicon import article
from logicforms.realizers.pipeline import tag_and_parse
from logicforms.records import Pair, Prediction, SpanQuestion

Example = SpanQuestion | Pair
PROBE = "probe"
"""The kind of an edit that only measures a word's importance. It costs a query, and can never be a success."""


def asking_text(example: Example) -> str:
    return example.question if isinstance(example, SpanQuestion) else example.hypothesis


def passage_of(example: Example) -> str:
    return example.context if isinstance(example, SpanQuestion) else example.premise


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    index: int
    start: int
    tag: str
    """A Penn Treebank tag."""
    dep: str
    head: int
    """The index of its head, or its own."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def lower(self) -> str:
        return self.text.lower()


@dataclass(frozen=True, slots=True)
class Target:
    example: Example
    text: str
    """The question or the hypothesis."""
    tokens: Sequence[Token]
    prediction: Prediction = field(default_factory=lambda: Prediction(None))
    """What the model first said."""
    seed: int = 0
    """A hash of the run's seed and the example."""

    @property
    def passage(self) -> str:
        return passage_of(self.example)

    def children(self, token: Token) -> list[Token]:
        return [other for other in self.tokens if other.head == token.index and other is not token]

    def subtree(self, token: Token) -> list[Token]:
        below = [token, *(inner for child in self.children(token) for inner in self.subtree(child))]
        return sorted(below, key=lambda each: each.index)

    def between(self, first: Token, last: Token) -> str:
        return self.text[first.start : last.end]


class Splice(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Edit:
    kind: str
    """Its name in reports."""
    splices: tuple[Splice, ...]
    word: int = -1
    """The index of the token that it changes, if it changes just one."""

    def clashes_with(self, other: "Edit") -> bool:
        return any(
            (first.start < second.end and second.start < first.end) or first.start == second.start
            for first in self.splices
            for second in other.splices
        )


Edits = tuple[Edit, ...]


def are_compatible(edits: Iterable[Edit]) -> bool:
    return not any(first.clashes_with(second) for first, second in combinations(edits, 2))


def applied(text: str, edits: Iterable[Edit]) -> str:
    """A text that began with a capital letter still does, wherever its words have moved."""
    changed = text
    for start, end, new in sorted((splice for edit in edits for splice in edit.splices), reverse=True):
        changed = changed[:start] + new + changed[end:]
    return changed[:1].upper() + changed[1:] if text[:1].isupper() else changed


def respelling(token: Token, text: str, kind: str) -> Edit:
    return Edit(kind, (Splice(token.start, token.end, text),), token.index)


def substitution(target: Target, token: Token, word: str, kind: str, last: Token | None = None) -> Edit:
    """Another word for `token`, or for the tokens up to `last`. It keeps a capital, and mends "a" or "an" before it."""
    word = word[:1].upper() + word[1:] if token.text[:1].isupper() else word
    splices = [Splice(token.start, (last or token).end, word)]
    before = target.tokens[token.index - 1]
    if token.index and before.lower in ("a", "an") and before.tag == "DT" and before.lower != article(word):
        splices.append(Splice(before.start, before.end, before.text[0] + article(word)[1:]))
    return Edit(kind, tuple(splices), token.index)


def removal(target: Target, first: Token, last: Token) -> Splice:
    """Takes one of the spaces around the tokens with them."""
    if first.index and first.start > target.tokens[first.index - 1].end:
        return Splice(target.tokens[first.index - 1].end, last.end, "")
    following = target.tokens[last.index + 1].start if last.index + 1 < len(target.tokens) else last.end
    return Splice(first.start, following, "")


def tokenized(texts: Sequence[str], spacy_model: str | None = None) -> list[list[Token]]:
    parsed = []
    for text, words in zip(texts, tag_and_parse((" ".join(text.split()) for text in texts), spacy_model), strict=True):
        places = {word: index for index, word in enumerate(words)}
        tokens: list[Token] = []
        for index, word in enumerate(words):
            start = text.index(word.text, tokens[-1].end if tokens else 0)
            tokens.append(Token(word.text, index, start, word.tag, word.dep, places[word.head or word]))
        parsed.append(tokens)
    return parsed
