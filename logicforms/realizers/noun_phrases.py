"""The opening of a noun phrase: its quantifier, its head and its number."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from logicforms.realizers.lexicon import is_animate, is_plural, lemmas, noun_lemma, table, word_class
from logicforms.realizers.words import ADJECTIVE_TAGS, DETERMINER_TAGS, NOTHING, NOUN_TAGS, Word, at

Number = Literal["singular", "plural"]
Kind = Literal["quantified", "definite", "bare"]

_PRONOUNS: dict[str, Number | None] = {
    **dict.fromkeys(("he", "she", "it"), "singular"),
    **dict.fromkeys(("we", "you", "they"), "plural"),
    "i": None,
}
_DEMONSTRATIVES: dict[str, Number] = {"this": "singular", "that": "singular", "these": "plural", "those": "plural"}
_MODIFIER_TAGS = ADJECTIVE_TAGS | {"CD", "VBN", "VBG", "RB", "RBR", "RBS", "``", "''", "$"}


@dataclass(frozen=True, slots=True)
class Quantifier:
    """A row of english/quantifiers.toml, which explains the fields."""

    pattern: str
    negation: str | None = None
    polarity: Literal["negative", "positive"] | None = None
    dual: str | None = None
    reciprocal: str | None = None
    number: Number | None = None
    pronoun: bool = False
    indefinite: bool = False


@dataclass(frozen=True, slots=True)
class NounPhrase:
    kind: Kind
    quantifier: Quantifier | None
    quantifier_length: int
    numeral: str
    """The words that matched `#`."""
    head: Word
    """The last noun before any preposition or participle; `NOTHING` if there is no noun."""
    end: int
    """The position after the head."""
    number: Number | None
    possessed: bool

    @property
    def animate(self) -> bool:
        return is_animate(self.head.lower) or self.head.lower in ("someone", "somebody", "he", "she", "they")

    @property
    def collective(self) -> bool:
        return self.head.lower in word_class("collective")

    @property
    def partitive(self) -> bool:
        return self.quantifier is not None and self.quantifier.pattern.endswith("of")

    @property
    def quantifies(self) -> bool:
        """It has a quantifier, or is a bare plural, which says "some" without the word."""
        return self.kind == "quantified" or (self.kind == "bare" and self.number == "plural")

    @property
    def indefinite(self) -> bool:
        return self.kind == "bare" or (self.quantifier is not None and self.quantifier.indefinite)


def noun_phrase(words: Sequence[Word], start: int = 0) -> NounPhrase:
    """Read the phrase that starts at a position, up to its head."""
    quantifier, length, numeral = _quantifier(words, start)
    first = at(words, start)
    if first.lower in _PRONOUNS:
        return NounPhrase("definite", None, 0, "", first, start + 1, _PRONOUNS[first.lower], False)
    position = start + length
    if quantifier and quantifier.pronoun and at(words, position).tag != "POS":
        return NounPhrase("quantified", quantifier, length, "", words[position - 1], position, quantifier.number, False)
    while at(words, position).tag in DETERMINER_TAGS:
        position += 1
    head, end, possessed = _head(words, position)
    determined = first.tag in DETERMINER_TAGS | {"PRP"} or first.lower in _DEMONSTRATIVES
    named = (
        head.tag in ("NNP", "NNPS")
        and head.text[:1].isupper()
        and not (is_plural(head.lower) and is_animate(head.lower))
    )
    named = named or (head is first and head.text.istitle() and not lemmas(head.lower) and not is_animate(head.lower))
    # "Reducing costs is hard" is about the activity, not about some costs.
    determined = determined or (first.tag in ("VBG", "TO", "WP") and first.dep not in ("amod", "compound"))
    kind: Kind = "quantified" if quantifier else "definite" if determined or named or possessed else "bare"
    if head is NOTHING and position > start:
        end = position
    number = None if possessed else quantifier.number if quantifier else _DEMONSTRATIVES.get(first.lower)
    if number is None:
        number = number_of(head)
    return NounPhrase(kind, quantifier, length, numeral, head, end, number, possessed)


def second_subject(words: Sequence[Word], start: int, stop: int) -> int | None:
    """The position of an "and" that brings in another actor, as in "a man in a hat and a woman"."""
    for index in range(start, stop):
        if at(words, index).lower in ("and", "or", "&", "nor") and not joins_modifiers(words, index):
            conjunct = noun_phrase(words, index + 1)
            if index == start or conjunct.animate or at(words, index + 1).lower in ("one", "another"):
                return index
    return None


def number_of(noun: Word) -> Number | None:
    if noun is NOTHING or noun.lower in word_class("invariant") or noun.lower.endswith("ics"):
        return None
    if noun.tag in ("NNP", "NNPS") and noun.lower.endswith("s"):
        return None
    return "plural" if is_plural(noun.lower) else "singular"


def starts_noun_phrase(word: Word) -> bool:
    return word.tag in DETERMINER_TAGS or word.tag in ("CD", "PRP", "EX") or word.lower in _quantifiers()


def is_measure(noun: Word) -> bool:
    return noun_lemma(noun.lower) in word_class("measures")


def _head(words: Sequence[Word], position: int) -> tuple[Word, int, bool]:
    head, end, possessed = NOTHING, position, False
    for index in range(position, len(words)):
        word, following = words[index], at(words, index + 1)
        if word.tag in NOUN_TAGS or (word.tag == "PRP" and index == position):
            if head is not NOTHING and word.lower in ("outside", "outdoors", "inside", "indoors", "today"):
                break
            if (
                is_animate(head.lower)
                and is_plural(head.lower)
                and not is_animate(word.lower)
                and following.tag != "POS"
            ):
                break
            head, end = word, index + 1
        elif word.tag == "POS":
            head, possessed = NOTHING, True
        elif word.tag == "CC" or word.text == ",":
            if not joins_modifiers(words, index):
                break
            head = NOTHING
        elif word.tag not in _MODIFIER_TAGS or (head is not NOTHING and not _inside_compound(words, index)):
            break
        elif (
            word.tag == "JJ"
            and following.tag not in NOUN_TAGS | ADJECTIVE_TAGS | {",", "CC"}
            and is_animate(word.lower)
        ):
            head, end = word, index + 1
    return head, end, possessed


def _inside_compound(words: Sequence[Word], index: int) -> bool:
    """ "A sandy colored dog", "a snow covered hill": a modifier between two nouns."""
    word = words[index]
    if is_animate(words[index - 1].lower) and word.tag != "JJ":
        return False
    return word.tag in ("JJ", "VBN") and at(words, index + 1).tag in NOUN_TAGS and word.lower not in ("full", "next")


def joins_modifiers(words: Sequence[Word], index: int) -> bool:
    """True for the "and" of "black and white dog" and the comma of "tall, thin man"."""
    before = at(words, index - 2 if at(words, index - 1).text == "," else index - 1)
    after = index + 2 if at(words, index + 1).tag == "CC" else index + 1
    if before.lower in word_class("colours") and at(words, after).lower in word_class("colours"):
        return True
    modifies = at(words, after + 1).tag in NOUN_TAGS | ADJECTIVE_TAGS | {",", "CC", "VBN"}
    return _is_modifier(before) and _is_modifier(at(words, after)) and modifies


def _is_modifier(word: Word) -> bool:
    if word.tag in ("VBN", "VBG"):
        return word.dep == "amod" or (word.dep == "conj" and "ADJ" in lemmas(word.lower))
    if word.tag == "NN" and word.lower.endswith("less"):
        return True
    is_noun = word.lower in ("male", "female", "adult", "human", "elderly")
    return (word.tag in ADJECTIVE_TAGS and not is_noun) or word.lower in word_class("colours")


@cache
def _quantifiers() -> dict[str, list[tuple[list[str], Quantifier]]]:
    """The rows by first word. Longer rows come first, and a literal word beats `#`."""
    rows: dict[str, list[tuple[list[str], Quantifier]]] = {}
    for pattern, fields in sorted(table("quantifiers").items(), key=lambda row: (-len(row[0].split()), "#" in row[0])):
        rows.setdefault(pattern.split()[0], []).append((pattern.split(), Quantifier(pattern, **fields)))
    return rows


def _quantifier(words: Sequence[Word], start: int) -> tuple[Quantifier | None, int, str]:
    first = at(words, start)
    rows = _quantifiers().get(first.lower, [])
    if first.tag == "CD":
        several_words = at(words, start + 1).tag == "CD"
        rows = _quantifiers()["#"] if several_words else rows + _quantifiers()["#"]
    for parts, quantifier in rows:
        position, numeral = start, []
        for part in parts:
            if part == "#" and at(words, position).tag == "CD":
                while at(words, position).tag == "CD":
                    numeral.append(words[position].text)
                    position += 1
            elif at(words, position).lower == part:
                position += 1
            else:
                break
        else:
            return quantifier, position - start, " ".join(numeral)
    return None, 0, ""
