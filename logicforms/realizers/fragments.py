"""Makes a caption finite: "Two girls skipping rope" becomes "two girls are skipping rope"."""

from collections.abc import Sequence

from logicforms.realizers.lexicon import article, is_animate, lemmas, word_class
from logicforms.realizers.noun_phrases import NounPhrase, joins_modifiers, noun_phrase, starts_noun_phrase
from logicforms.realizers.verb_recovery import could_be_verb
from logicforms.realizers.words import (
    ADJECTIVE_TAGS,
    DETERMINER_TAGS,
    FINITE_TAGS,
    NOTHING,
    NOUN_TAGS,
    PREPOSITION_TAGS,
    Unusable,
    Word,
    after_adverbs,
    at,
)

_DESCRIBING = frozenset({"wearing", "sporting", "donning"})


def make_finite(words: list[Word], stop: int) -> list[Word]:
    """`stop` is where a subordinate clause starts, or the end."""
    subject = noun_phrase(words)
    if subject.head is NOTHING or subject.number is None or _is_heading(words, subject):
        raise Unusable("not a clause")
    for construction in (_participle, _definite_place, _existential):
        if finite := construction(words, subject, stop):
            return finite
    raise Unusable("not a clause")


def with_article(words: list[Word], subject: NounPhrase) -> list[Word]:
    """Captions drop articles: "man in a coat" is "a man in a coat"."""
    is_name = subject.head.text[:1].isupper() and subject.head is words[0]
    if subject.kind != "bare" or subject.number != "singular" or is_name or subject.head.lower in word_class("mass"):
        return words
    return [Word(article(words[0].text), "DT"), *words]


def second_subject(words: Sequence[Word], start: int, stop: int) -> int | None:
    """The position of an "and" that brings in another actor, as in "a man in a hat and a woman"."""
    for index in range(start, stop):
        if words[index].lower in ("and", "or", "&", "nor") and not joins_modifiers(words, index):
            conjunct = noun_phrase(words, index + 1)
            if index == start or conjunct.animate or at(words, index + 1).lower in ("one", "another"):
                return index
    return None


def _participle(words: list[Word], subject: NounPhrase, stop: int) -> list[Word] | None:
    """ "A girl in red feeding a goat" -> "a girl in red is feeding a goat"."""
    site = _participle_site(words, subject, stop)
    if site is None:
        return None
    joined = second_subject(words, subject.end, site)
    second_scene = second_subject(words, site, stop)
    if second_scene is not None and any(word.tag == "VBG" for word in words[second_scene:stop]):
        return None
    between = words[subject.end : site]
    if subject.collective and at(words, subject.end).lower == "of":
        between = words[noun_phrase(words, subject.end + 1).end : site]
    elif joined is not None:
        between = words[subject.end : joined] + words[noun_phrase(words, joined + 1).end : site]
    if between and (not subject.animate or any(word.tag in NOUN_TAGS and is_animate(word.lower) for word in between)):
        return None  # The participle may describe the nearer noun: "a table with cats lying on it".
    if _inside_absolute(words, site) or any(
        could_be_verb(words, index) and words[index].tag in NOUN_TAGS and _could_agree(words[index], words, subject)
        for index in range(subject.end, stop)
    ):
        return None
    before = words[:site]
    while before[-1].tag == "RB" and before[-1].lower.endswith("ly"):
        before.pop()
    after = words[len(before) :]
    if before[-1].text == "," and sum(word.text == "," for word in before) % 2:
        before.pop()
    copula = _copula(subject.number == "plural" or joined is not None)
    return [*with_article(before, subject), copula, *after]


def _participle_site(words: Sequence[Word], subject: NounPhrase, stop: int) -> int | None:
    """The first participle that tells what the subject does; else one that tells what it wears, or its state."""
    describing = None
    for index in range(subject.end, stop):
        word, before, following = words[index], at(words, after_adverbs(words, index - 1, -1)), at(words, index + 1)
        if word.tag in ("WP", "WDT", "WRB", "TO") or word.lower in word_class("subordinators") - {"as"}:
            break
        if word.tag == "CC" and at(words, after_adverbs(words, index + 1)).tag == "VBG":
            break
        follows_phrase = before.tag in NOUN_TAGS | {",", "PRP", "RP"} or before.lower in word_class("colours")
        if not follows_phrase or at(words, index - 1).lower == "not":
            continue
        if word.tag == "VBG" and word.lower not in _DESCRIBING:
            # Before a bare noun it may be a modifier: "a belly dancing outfit".
            if index == subject.end or following.tag not in NOUN_TAGS or is_animate(before.lower) or word.dep == "acl":
                return index
        elif describing is None and (word.tag == "VBG" or _is_state(words, index, subject)):
            describing = index
    return describing


def _is_state(words: Sequence[Word], index: int, subject: NounPhrase) -> bool:
    """ "dressed in red", "pulled by dogs". A bare singular noun before it may be a command: "Turn left at ..."."""
    word = words[index]
    is_known = word.lower in word_class("stative_participles") or at(words, index + 1).lower == "by"
    if not is_known and subject.kind == "bare" and not subject.animate:
        return False
    return index == subject.end and word.tag == "VBN" and at(words, index + 1).tag in PREPOSITION_TAGS


def _inside_absolute(words: Sequence[Word], site: int) -> bool:
    """ "with her hair blowing", "one wearing red": the participle has a subject of its own."""
    start = site - 1
    while at(words, start).tag in NOUN_TAGS | ADJECTIVE_TAGS:
        start -= 1
    return at(words, start).tag == "PRP$" and at(words, start - 1).lower == "with"


def _definite_place(words: list[Word], subject: NounPhrase, stop: int) -> list[Word] | None:
    """ "The dog under the table" -> "the dog is under the table"."""
    place = at(words, subject.end).lower
    if subject.indefinite or not subject.animate or place not in word_class("place_prepositions"):
        return None
    if place == "in" and at(words, subject.end + 1).lower != "the":
        return None
    _require_noun_phrase(words, subject, stop)
    return [*words[: subject.end], _copula(subject.number == "plural"), *words[subject.end :]]


def _existential(words: list[Word], subject: NounPhrase, stop: int) -> list[Word] | None:
    """ "An old man with a cane" -> "there is an old man with a cane"."""
    if not subject.indefinite or (subject.possessed and subject.kind == "bare"):
        return None
    following = at(words, subject.end)
    placed = following.lower in word_class("place_prepositions") | {"of", "with"} or following.tag == "VBG"
    if (
        subject.kind == "bare"
        and not subject.animate
        and not (placed and any(word.lower in ("a", "an") or word.tag == "VBG" for word in words))
    ):
        return None
    if not subject.animate and sum(word.tag in FINITE_TAGS for word in words) > 1:
        return None
    _require_noun_phrase(words, subject, stop)
    return [Word("there", "EX"), _copula(subject.number == "plural"), *with_article(words, subject)]


def _require_noun_phrase(words: Sequence[Word], subject: NounPhrase, stop: int) -> None:
    """Refuse a fragment whose shape suggests a verb that was not recognised."""
    for index in range(1, stop):
        word, before = words[index], words[index - 1]
        unlinked = (
            before.tag in NOUN_TAGS and (word.tag in DETERMINER_TAGS | {"PRP"}) and word.lower not in ("all", "each")
        )
        hidden_verb = (
            word.tag not in FINITE_TAGS | {"VBG"} and could_be_verb(words, index) and _could_agree(word, words, subject)
        )
        unknown = index <= subject.end and before.tag in NOUN_TAGS and word.text.islower() and not lemmas(word.lower)
        stranded = word.tag == "VB" and before.tag not in ("TO", "CC") and not before.lower.endswith("ly")
        if unlinked or hidden_verb or stranded or (unknown and word.tag in NOUN_TAGS and not is_animate(word.lower)):
            raise Unusable("unclear structure")
    if words[-1].tag in ("IN", "TO") and words[-1].lower not in ("on", "outside", "inside", "by", "around", "below"):
        raise Unusable("interrupted or incomplete")


def _could_agree(verb: Word, words: Sequence[Word], subject: NounPhrase) -> bool:
    plural = (
        subject.number == "plural" or subject.collective or second_subject(words, subject.end, len(words)) is not None
    )
    return verb.lower.endswith("s") or (plural and verb is not words[-1])


def _is_heading(words: Sequence[Word], subject: NounPhrase) -> bool:
    long_words = [word for word in words[1:] if len(word.text) > 3]
    capitalised = 2 * sum(word.text[0].isupper() for word in long_words) > len(long_words)
    opens_properly = (
        starts_noun_phrase(words[0]) or words[0].tag in NOUN_TAGS | ADJECTIVE_TAGS or words[0].dep == "amod"
    )
    return (capitalised and not is_animate(subject.head.lower)) or not opens_properly


def _copula(plural: bool) -> Word:
    return Word("are", "VBP") if plural else Word("is", "VBZ")
