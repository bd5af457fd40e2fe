"""Makes a caption finite: "Two girls skipping rope" becomes "two girls are skipping rope"."""

from collections.abc import Sequence

from logicforms.realizers.lexicon import article, is_animate, lemmas, verb_lemma, word_class
from logicforms.realizers.noun_phrases import (
    NounPhrase,
    is_measure,
    noun_phrase,
    number_of,
    second_subject,
    starts_noun_phrase,
)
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
    is_pronoun = subject.quantifier is not None and subject.quantifier.pronoun
    says_nothing = (is_pronoun and len(words) < 3) or subject.head.lower == "nothing"
    if says_nothing or subject.head is NOTHING or subject.number is None or _is_heading(words, subject):
        raise Unusable("not a clause")
    if any(_may_be_missed_verb(words, index, subject) for index in range(1, stop)):
        raise Unusable("unclear structure")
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
    if _inside_absolute(words, site):
        return None
    before = words[:site]
    while before[-1].tag == "RB" and before[-1].lower.endswith("ly"):
        before.pop()
    after = words[len(before) :]
    commas = [index for index in range(subject.end, len(before)) if before[index].text == ","]
    # A comma before the verb stays only if it closes a description.
    if before[-1].text == "," and not any(before[index + 1].tag in ("VBG", "VBN", "IN") for index in commas[:-1]):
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
        if not follows_phrase or word.lower == "including" or at(words, index - 1).lower == "not":
            continue
        if word.tag == "VBG" and word.lower not in _DESCRIBING:
            # Before a bare noun it may be a modifier: "a belly dancing outfit".
            if (
                index == subject.end
                or following.tag not in NOUN_TAGS
                or is_animate(before.lower)
                or word.dep == "acl"
                or _follows_worn_colour(words, index)
            ):
                return index
        elif describing is None and (word.tag == "VBG" or _is_state(words, index, subject)):
            describing = index
    return describing


def _follows_worn_colour(words: Sequence[Word], index: int) -> bool:
    """ "wearing black carving stone", but not "wearing black running shoes"."""
    is_worn = words[index - 1].lower in word_class("colours") and words[index - 2].lower in _DESCRIBING | {"in"}
    garment = words[index + 1].lower
    return is_worn and not any(garment in word_class(name) for name in ("compound_heads", "mass", "countable"))


def _is_state(words: Sequence[Word], index: int, subject: NounPhrase) -> bool:
    """ "dressed in red", "pulled by dogs". Any other participle may be a past tense."""
    word, following = words[index], at(words, index + 1)
    is_known = word.lower in word_class("stative_participles") | {"gathered"} or (
        following.lower == "by" and following is not words[-1]
    )
    is_only_participle = not word.lower.endswith("ed")
    in_scene = subject.animate or subject.quantifier is not None or word.lower in word_class("stative_participles")
    return (
        in_scene
        and index == subject.end
        and word.tag == "VBN"
        and following.tag in ("IN", "TO")
        and (is_known or is_only_participle)
    )


def _inside_absolute(words: Sequence[Word], site: int) -> bool:
    """ "with her hair blowing", "one wearing red": the participle has a subject of its own."""
    start = site - 1
    while at(words, start).tag in NOUN_TAGS | ADJECTIVE_TAGS:
        start -= 1
    return (
        at(words, start).tag == "PRP$"
        and at(words, start - 1).lower in ("with", "and")
        and not is_animate(words[site - 1].lower)
    )


def _definite_place(words: list[Word], subject: NounPhrase, stop: int) -> list[Word] | None:
    """ "The dog under the table" -> "the dog is under the table"."""
    place = at(words, subject.end).lower
    if subject.indefinite or not subject.animate or place not in word_class("place_prepositions"):
        return None
    if (place == "in" and at(words, subject.end + 1).lower != "the") or any(word.tag == "VBN" for word in words):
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
    counted = subject.quantifier and (
        subject.quantifier.pattern in ("a", "an") or number_of(subject.head) == subject.number == "plural"
    )
    if not (subject.animate or placed or counted) or (is_measure(subject.head) and following.lower != "of"):
        return None
    if not subject.animate and sum(word.tag in FINITE_TAGS for word in words) > 1:
        return None
    _require_noun_phrase(words, subject, stop)
    return [Word("there", "EX"), _copula(subject.number == "plural"), *with_article(words, subject)]


def _require_noun_phrase(words: Sequence[Word], subject: NounPhrase, stop: int) -> None:
    """Refuse a fragment that is not one noun phrase with its modifiers."""
    for index in range(1, stop):
        word, before = words[index], words[index - 1]
        unlinked = (
            before.tag in NOUN_TAGS and word.tag in DETERMINER_TAGS | {"PRP"} and word.lower not in ("all", "each")
        )
        stranded = word.tag == "VB" and before.tag not in ("TO", "CC") and not before.lower.endswith("ly")
        misspelt = index <= subject.end and before.tag in NOUN_TAGS and word.text.islower() and not lemmas(word.lower)
        if unlinked or stranded or (misspelt and word.tag in NOUN_TAGS and not is_animate(word.lower)):
            raise Unusable("unclear structure")
    if words[-1].tag in ("IN", "TO") and words[-1].lower not in ("on", "outside", "inside", "by", "around", "below"):
        raise Unusable("interrupted or incomplete")


def _may_be_missed_verb(words: Sequence[Word], index: int, subject: NounPhrase) -> bool:
    """A word that could be the verb, though not surely enough to retag it. Adding "is" would then give two."""
    word, before, following = words[index], words[index - 1], at(words, index + 1)
    lemma = verb_lemma(word.lower)
    if word.tag == "VBN" and index == subject.end and word.lower.endswith("ed"):
        return not _is_state(words, index, subject) and all(later.tag != "VBG" for later in words[index:])
    if word.tag not in NOUN_TAGS or lemma is None or not word.text.islower() or following.lower == "of":
        return False
    if before.tag in NOUN_TAGS and following.tag in DETERMINER_TAGS and following.lower not in ("all", "each", "both"):
        return True
    if word.lower.endswith("s") and word.lower != lemma:
        after_phrase = (
            before.tag in ("NN", "NNS", "RB")
            or (before.tag == "VBN" and index < 5 and index <= subject.end)
            or before.lower in ("underneath", "behind", "nearby")
        )
        is_doubtful = (
            after_phrase
            and following.tag in PREPOSITION_TAGS | {"VBG"}
            and word.lower not in word_class("compound_heads")
        )
        return could_be_verb(words, index) or (
            is_doubtful and subject.number == "singular" and not is_animate(word.lower)
        )
    if word.lower != lemma or following is NOTHING:
        return False
    several = subject.number == "plural" or subject.collective or second_subject(words, subject.end, index) is not None
    after_person = before.lower in (word_class("male") | word_class("female")) - {"male", "female"}
    return after_person or (several and could_be_verb(words, index))


def _is_heading(words: Sequence[Word], subject: NounPhrase) -> bool:
    """A title, a string of nouns, or a command such as "Picture walking home"."""
    first = words[0]
    if not (starts_noun_phrase(first) or first.tag in NOUN_TAGS | ADJECTIVE_TAGS or first.dep == "amod"):
        return True
    if subject.animate or subject.collective:
        return False
    long_words = [word for word in words[1:] if len(word.text) > 3]
    is_title = 2 * sum(word.text[0].isupper() for word in long_words) > len(long_words)
    is_string = subject.kind == "bare" and all(
        word.tag not in DETERMINER_TAGS | PREPOSITION_TAGS | {"CD"} for word in words
    )
    could_be_command = subject.head is first and verb_lemma(first.lower) == first.lower
    return is_title or is_string or (could_be_command and first.lower not in word_class("countable"))


def _copula(plural: bool) -> Word:
    return Word("are", "VBP") if plural else Word("is", "VBZ")
