"""Says what each finite verb of a sentence does: the main verb, or the verb of which kind of other clause."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from logicforms.realizers.lexicon import verb_lemma, word_class
from logicforms.realizers.words import FINITE_TAGS, NOUN_TAGS, Word, after_adverbs, at, phrase_at

Role = Literal["main", "embedded", "adverbial", "second verb", "second clause", "spliced", "stray"]

_BEFORE_A_ROLE = frozenset({"dressed", "posing", "acting", "working", "serving", "such", "disguised", "used", "known"})


@dataclass(frozen=True, slots=True)
class FiniteVerb:
    index: int
    role: Role
    start: int
    """The position of the word that introduces its clause: "who", "while", "and", a comma."""


def finite_verbs(words: Sequence[Word]) -> list[FiniteVerb]:
    """From left to right, each "who", "that" or "while" claims one finite verb. The first unclaimed one is main."""
    verbs: list[FiniteVerb] = []
    open_clauses: list[tuple[int, Role]] = []
    for index, word in enumerate(words):
        if role := _opens_clause(words, index):
            open_clauses.append((index, role))
        elif word.tag in FINITE_TAGS:
            joiner = after_adverbs(words, index - 1, -1)
            if verbs and at(words, joiner).tag == "CC":
                inherited = verbs[-1].role
                verbs.append(FiniteVerb(index, "second verb" if inherited == "main" else inherited, joiner))
            elif open_clauses:
                start, role = open_clauses.pop()
                verbs.append(FiniteVerb(index, role, start))
            else:
                verbs.append(_unmarked(words, index, verbs))
    return verbs


def main_verb(verbs: Sequence[FiniteVerb]) -> int | None:
    return next((verb.index for verb in verbs if verb.role == "main"), None)


def predicate_of(verb: Word) -> Word:
    """The word that carries the clause's dependency label: "walking" for the "is" of "is walking"."""
    return verb.head if verb.dep in ("aux", "auxpass") and verb.head else verb


def _opens_clause(words: Sequence[Word], index: int) -> Role | None:
    word, following = words[index], at(words, index + 1)
    if word.lower in word_class("relative_markers"):
        if following.tag == "TO" or (word.lower == "that" and not _is_conjunction_that(words, index)):
            return None
        return "adverbial" if at(words, index - 1).lower == "so" else "embedded"
    if word.lower not in word_class("subordinators") or following.tag in ("VBG", "VBN", "IN", "TO"):
        return None
    if word.lower == "as" and at(words, index - 1).lower in _BEFORE_A_ROLE and following.tag != "PRP":
        return None
    if word.lower in ("as", "after", "before", "since", "until", "till", "once", "though"):
        after_participle = word.lower == "as" and following.tag in ("CD", "DT") and _ends_verbless_scene(words, index)
        has_subject = following.lower in ("he", "she", "they", "we", "i")
        return "adverbial" if word.dep == "mark" or has_subject or after_participle else None
    return "adverbial"


def _ends_verbless_scene(words: Sequence[Word], index: int) -> bool:
    """ "A man walking as a dog barks"."""
    earlier = words[1:index]
    return any(word.tag == "VBG" for word in earlier) and all(word.tag not in FINITE_TAGS for word in earlier)


def _is_conjunction_that(words: Sequence[Word], index: int) -> bool:
    word = words[index]
    follows_noun = at(words, index - 1).tag in NOUN_TAGS and at(words, index + 1).tag in FINITE_TAGS
    return index > 0 and (follows_noun or word.tag in ("WDT", "IN"))


def _unmarked(words: Sequence[Word], index: int, earlier: Sequence[FiniteVerb]) -> FiniteVerb:
    dep = predicate_of(words[index]).dep
    previous = earlier[-1].index if earlier else -1
    between = range(previous + 1, index)
    if dep in ("relcl", "acl") and _has_own_subject(words, index):
        return FiniteVerb(index, "embedded", index - 1)
    if main_verb(earlier) is None:
        return FiniteVerb(index, "main", 0)
    if at(words, after_adverbs(words, index - 1, -1)).text == ",":
        return FiniteVerb(index, "second verb", index - 1)
    joiners = [position for position in between if words[position].tag == "CC" or words[position].lower == "so"]
    if joiners and dep != "ccomp":
        return FiniteVerb(index, "second clause", joiners[-1])
    commas = [position for position in between if words[position].text == ","]
    if commas:
        return FiniteVerb(index, "second clause" if joiners else "spliced", commas[-1])
    for position in range(previous, index):
        if (verb_lemma(words[position].lower) or words[position].lower) in word_class("clause_taking"):
            return FiniteVerb(index, "embedded", position + 1)
        if phrase_at(words, position, ("than", "as", "like", "the way", "time", "the moment", "the day", "the reason")):
            return FiniteVerb(index, "embedded", position)
    return FiniteVerb(index, "second clause", joiners[-1]) if joiners else FiniteVerb(index, "stray", index)


def _has_own_subject(words: Sequence[Word], index: int) -> bool:
    """ "The book I read": a relative clause with no pronoun of its own still has a subject."""
    predicate = predicate_of(words[index])
    return any(word.head is predicate and word.dep.startswith("nsubj") for word in words[:index])
