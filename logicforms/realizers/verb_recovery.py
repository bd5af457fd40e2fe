"""Finds the main verb that the tagger took for a noun, as in "a woman walks dogs"."""

from collections.abc import Sequence

from logicforms.realizers.lexicon import inflect, is_animate, is_plural, lemmas, verb_lemma, word_class
from logicforms.realizers.noun_phrases import NounPhrase, noun_phrase, second_subject
from logicforms.realizers.words import (
    ADJECTIVE_TAGS,
    DETERMINER_TAGS,
    FINITE_TAGS,
    NOUN_TAGS,
    OBJECT_TAGS,
    PREPOSITION_TAGS,
    Word,
    at,
    phrase_at,
)

_SINGULAR_DETERMINERS = frozenset({"a", "an", "one", "this", "another", "each", "every"})
_NOUN_PHRASE_TAGS = NOUN_TAGS | ADJECTIVE_TAGS | DETERMINER_TAGS | {"CD", "CC", "POS", "VBN", "RB"}


def recover_verb(words: Sequence[Word], start: int, stop: int) -> bool:
    """Retag the first word of a verbless span that must be its verb. False if there is none."""
    subject = noun_phrase(words, start)
    for index in range(start + 1, stop):
        word = words[index]
        lemma = verb_lemma(word.lower)
        if lemma is None or not (word.text.islower() and word.text.isalpha()) or not _can_end_subject(words, index - 1):
            continue
        if at(words, index + 1).tag == "POS" or at(words, index + 1).lower == "of":
            continue
        if _sits_in_noun_phrase(words, index):
            continue
        if (
            set(lemmas(word.lower)) == {"VERB"}
            and word.tag in NOUN_TAGS | {"VB", "JJ"}
            and _agrees(word, lemma, subject)
        ):
            word.tag = "VBP" if word.lower == lemma else "VBZ"
        elif word.lower == lemma and _is_plural_verb(words, index, start, subject):
            word.tag = "VBP"
        elif word.lower != lemma and word.lower.endswith("s") and _is_singular_verb(words, index, start, subject):
            word.tag = "VBZ"
        elif _is_past_verb(words, index, lemma):
            word.tag = "VBD"
        else:
            continue
        return True
    return False


def retag_sure_verbs(words: Sequence[Word]) -> None:
    """ "a dog runs/NNS and a cat sleeps": a verb that was missed although the sentence has another."""
    for index in range(2, len(words)):
        word, before, following = words[index], words[index - 1], at(words, index + 1)
        if word.tag != "NNS" or before.tag != "NN" or not is_animate(before.lower) or is_animate(word.lower):
            continue
        ends_clause = following.tag in ("CC", ",", "") or following.lower in ("while", "as", "when")
        is_verb = _is_scene_verb(words, index) or (_in_singular_phrase(words, index) and verb_lemma(word.lower))
        if (
            ends_clause
            and is_verb
            and word.lower not in word_class("compound_heads")
            and _opens_clause(words, index - 1)
        ):
            word.tag = "VBZ"


def could_be_short_clause(words: Sequence[Word], start: int) -> bool:
    """ "the bell rings", "the children ring": a noun, then a word that would agree with it as a verb."""
    for index in range(start + 1, len(words)):
        word, before = words[index], words[index - 1]
        if word.tag not in NOUN_TAGS | ADJECTIVE_TAGS:
            return False
        lemma = verb_lemma(word.lower)
        agrees = word.lower == lemma if is_plural(before.lower) else word.lower != lemma and word.lower.endswith("s")
        if before.tag in NOUN_TAGS and lemma and agrees and word.text.islower():
            return True
    return False


def _opens_clause(words: Sequence[Word], noun: int) -> bool:
    while at(words, noun).tag in NOUN_TAGS | ADJECTIVE_TAGS | DETERMINER_TAGS:
        noun -= 1
    return at(words, noun).lower in ("", "and", "but", "while", "as", "when", "if")


def could_be_verb(words: Sequence[Word], index: int) -> bool:
    """A verb by its tag, or a noun that the tagger may have been wrong about."""
    word = words[index]
    if word.tag in FINITE_TAGS or word.tag in ("VBG", "VB"):
        return at(words, index - 1).tag not in DETERMINER_TAGS | {"TO"}
    if word.tag not in NOUN_TAGS or not _can_end_subject(words, index - 1) or not verb_lemma(word.lower):
        return False
    if words[index - 1].lower in word_class("colours") and at(words, index - 2).tag not in ("IN", "VBG"):
        return False
    return _in_singular_phrase(words, index) or _is_scene_verb(words, index)


def _agrees(word: Word, lemma: str, subject: NounPhrase) -> bool:
    return word.lower == lemma if subject.number == "plural" else word.lower != lemma and word.lower.endswith("s")


def _sits_in_noun_phrase(words: Sequence[Word], index: int) -> bool:
    """ "plates, forks, knives", "in white slacks waits", "dirt bike riders"."""
    before, following = words[index - 1], at(words, index + 1)
    if (
        phrase_at(words, index - 3, ("on a", "on an"))
        and index > 2
        and words[index].lower in ("walk", "ride", "run", "hike", "tour")
    ):
        return True
    if before.text == "," or before.lower in word_class("colours"):
        next_is_verb = verb_lemma(following.lower) in word_class("scene_verbs") and following.tag != "NN"
        return (
            (following.tag in (",", "CC") and words[index].lower not in word_class("scene_verbs"))
            or next_is_verb
            or (following.tag == "CC" and at(words, index + 2).tag == "DT")
        )
    return before.lower in word_class("mass") and is_animate(following.lower) and following.tag in NOUN_TAGS


def _is_singular_verb(words: Sequence[Word], index: int, start: int, subject: NounPhrase) -> bool:
    word, before, following = words[index], words[index - 1], at(words, index + 1)
    if _in_singular_phrase(words, index) or following.lower in ("something", "someone", "somebody"):
        return True
    if _follows_actor(words, index, start) and not is_plural(before.lower):
        return following.tag != "VBG" and (not is_animate(word.lower) or _is_scene_verb(words, index))
    if subject.number == "plural" and subject.head is not word:
        return False
    if (
        word.lower not in word_class("compound_heads")
        and following.tag in PREPOSITION_TAGS
        and (before.tag == "NNS" or before.lower in word_class("colours"))
        and before.tag != "JJ"
    ):
        return True  # "using binoculars searches for": a plural noun seldom modifies another.
    moves = word.lower in word_class("compound_heads") and following.lower in (
        "down",
        "across",
        "through",
        "along",
        "up",
    )
    return _takes_object(words, index) or _is_scene_verb(words, index) or (moves and before.tag in ("RP", "RB", "NNS"))


def _is_plural_verb(words: Sequence[Word], index: int, start: int, subject: NounPhrase) -> bool:
    word, before, following = words[index], words[index - 1], at(words, index + 1)
    joined = second_subject(words, subject.end, index) is not None
    several = subject.number == "plural" or subject.collective or joined or at(words, subject.end).lower == "of"
    follows_actor, is_scene_verb, takes_object = (
        _follows_actor(words, index, start),
        _is_scene_verb(words, index),
        _takes_object(words, index),
    )
    if is_plural(before.lower) and at(words, index - 2).lower in ("a", "an"):
        return False  # "a fireworks show": the article is waiting for a singular noun.
    if word.lower == "like":
        return follows_actor and is_plural(before.lower)
    if following.tag == "VBG" and not is_scene_verb:
        return False
    if word.tag not in NOUN_TAGS | {"VB", "JJ"} and not is_scene_verb:
        return False
    ends_actors = joined and is_animate(before.lower) and following.tag in PREPOSITION_TAGS | OBJECT_TAGS
    if is_plural(before.lower) and (follows_actor or ends_actors):
        return word.tag != "JJ" or is_scene_verb or takes_object
    if takes_object:
        return (is_scene_verb and (several or follows_actor)) or (word.tag == "VB" and word.dep == "ROOT")
    if follows_actor or (subject.collective and index == subject.end - 1):
        return (several and word.tag == "VB") or (
            is_scene_verb and (several or word.lower not in word_class("event_nouns"))
        )
    # After a singular noun it may be the end of a compound, and after "riding ..." the caption needs no other verb.
    if not several or not is_scene_verb or (before.tag == "NN" and following.tag in ("", "VBG")):
        return False
    if (
        any(earlier.tag == "VBG" and earlier.lower != "wearing" for earlier in words[start:index])
        and before.tag != "NNS"
    ):
        return False
    if before.lower in word_class("colours"):
        return following.tag not in NOUN_TAGS | {"", "VBG"}
    return word.lower not in word_class("event_nouns") or is_plural(before.lower) or before.lower in word_class("mass")


def _is_past_verb(words: Sequence[Word], index: int, lemma: str) -> bool:
    """ "The racers sprinted/VBN to the line"."""
    word, before, following = words[index], words[index - 1], at(words, index + 1)
    if word.tag in ("VBG", "VBZ") or word.lower in word_class("stative_participles") | {lemma, "shot"}:
        return False
    if word.dep == "amod" and is_animate(following.lower):
        return False  # "a blond headed child"
    is_regular = word.lower.endswith(("ed", "pt", "lt"))
    if not (is_regular or inflect(lemma, "VBD") == word.lower) or (
        following.lower == "by" and following is not words[-1]
    ):
        return False
    if not is_regular and inflect(lemma, "VBN") != word.lower:
        return word.tag not in NOUN_TAGS or "NOUN" not in lemmas(word.lower) or following.tag in OBJECT_TAGS
    acts = lemma in word_class("scene_verbs") and is_animate(before.lower) and following.tag != "TO"
    ends_clause = following.tag in ("", "RP", "IN") and index >= len(words) - 2 and before.tag in NOUN_TAGS
    is_only_verb = ends_clause and all(earlier.tag not in ("IN", "VBG") for earlier in words[1:index])
    return following.tag in OBJECT_TAGS or lemma in word_class("intransitive") or acts or is_only_verb


def _can_end_subject(words: Sequence[Word], index: int) -> bool:
    word = at(words, index)
    if word.tag in NOUN_TAGS or word.tag in ("PRP", "RB", "RP", "''") or word.lower in word_class("colours"):
        return True
    if word.text == ",":
        return any(earlier.text == "," for earlier in words[:index])
    if word.tag == "JJ":
        return (
            is_animate(word.lower)
            or (index == 1 and not lemmas(word.lower))
            or (at(words, index - 1).tag in ("DT", "JJ") and "NOUN" in lemmas(word.lower))
        )
    return word.lower in ("on", "up") and at(words, index - 1).tag in NOUN_TAGS and words[index + 1].lower.endswith("s")


def _follows_actor(words: Sequence[Word], index: int, start: int) -> bool:
    """The word comes right after the head of the subject, which is a person or an animal."""
    in_subject = all(word.tag in _NOUN_PHRASE_TAGS or word.lower == "of" for word in words[start:index])
    return in_subject and is_animate(words[index - 1].lower)


def _takes_object(words: Sequence[Word], index: int) -> bool:
    return at(
        words, index + 1
    ).tag in OBJECT_TAGS and f"{words[index - 1].lower} {words[index].lower}" not in word_class("compounds")


def _is_scene_verb(words: Sequence[Word], index: int) -> bool:
    """A common verb of action that is not the end of a compound such as "bus stop" or "roller skates"."""
    word, before = words[index].lower, words[index - 1]
    lemma = verb_lemma(word)
    if word in word_class("compound_heads") and not is_animate(before.lower):
        return False
    if before.tag in ("JJ", "IN") and not (
        is_animate(before.lower) or at(words, index + 1).tag in PREPOSITION_TAGS | OBJECT_TAGS
    ):
        return before.lower in word_class("colours") and at(words, index - 2).tag in ("IN", "VBG")
    return lemma in word_class("scene_verbs") and f"{before.lower} {lemma}" not in word_class("compounds")


def _in_singular_phrase(words: Sequence[Word], index: int) -> bool:
    """In "a woman dances", "a" cannot belong to a plural noun, so "dances" is a verb."""
    word, position = words[index], index - 1
    if not word.lower.endswith("s") or word.lower.endswith(("ss", "us")) or word.lower in ("sports", "arts", "kids"):
        return False
    is_unknown_noun = words[position].tag == "JJ" and not lemmas(words[position].lower) and position == 1
    if (words[position].tag not in NOUN_TAGS and not is_unknown_noun) or words[position].lower in (
        "couple",
        "dozen",
        "few",
    ):
        return False
    if word.lower in ("pants", "shorts", "glasses", "sunglasses", "clothes", "shoes", "boots"):
        return False
    while at(words, position).tag in NOUN_TAGS | ADJECTIVE_TAGS | {"VBN"}:
        position -= 1
    return at(words, position).lower in _SINGULAR_DETERMINERS and at(words, position + 1).lower != "few"
