"""Corrects the tagger's usual mistakes. It takes "walks" for a noun, and "dressed" for a past tense."""

from collections.abc import Sequence

from logicforms.realizers.lexicon import inflect, is_animate, is_plural, lemmas, verb_lemma, word_class
from logicforms.realizers.noun_phrases import NounPhrase, noun_phrase
from logicforms.realizers.words import (
    ADJECTIVE_TAGS,
    BE,
    DETERMINER_TAGS,
    DO,
    FINITE_TAGS,
    HAVE,
    NOTHING,
    NOUN_TAGS,
    PREPOSITION_TAGS,
    Word,
    after_adverbs,
    at,
)

_ALWAYS_FINITE = {"is": "VBZ", "has": "VBZ", "does": "VBZ", "are": "VBP", "was": "VBD", "were": "VBD"}
_CONTRACTIONS = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_STEMS_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_ING_NOUNS = frozenset({"building", "clothing", "ceiling", "painting", "wedding", "evening", "morning", "railing"})
_SINGULAR_DETERMINERS = frozenset({"a", "an", "one", "this", "another", "each", "every"})
_OBJECT_START = DETERMINER_TAGS | {"PRP", "CD"}


def repair(words: list[Word]) -> None:
    """Change tags in place, using the dictionary and each word's neighbours."""
    for index, word in enumerate(words):
        if word.lower in _ALWAYS_FINITE:
            word.tag = _ALWAYS_FINITE[word.lower]
        elif word.tag in ("VBZ", "VBP", "VB") and _is_really_a_noun(words, index):
            word.tag = "NNS" if word.tag == "VBZ" else "NN"
        elif word.tag == "VBD" and _is_really_a_participle(words, index):
            word.tag = "VBN"
        elif word.lower.endswith("ing") and word.tag != "VBG" and _is_really_a_present_participle(words, index):
            word.tag = "VBG"
        elif word.tag == "JJ" and is_animate(word.lower) and at(words, index + 1).tag in ("VBG", "IN", "VBZ"):
            word.tag = "NN"


def expand_contractions(words: list[Word], verb: int) -> None:
    """Spell out the verb at a position and its "n't". An "'s" that could be "is" or "has" is left alone."""
    word, following = words[verb], at(words, verb + 1)
    next_verb = after_adverbs(words, verb + 1)
    spelled = _CONTRACTIONS.get(word.lower) or (following.lower == "n't" and _STEMS_BEFORE_NOT.get(word.lower))
    if word.lower == "'d":
        spelled = {"VB": "would", "VBN": "had"}.get(at(words, next_verb).tag)
    elif word.lower == "'s" and at(words, next_verb).tag not in ("VBN", "VBD"):
        spelled = "is"
    elif word.lower == "'s" and verb_lemma(words[next_verb].lower) in word_class("intransitive"):
        spelled = "has"
    if spelled:
        word.respell(spelled)
        word.glued = word.glued and at(words, verb - 1) is NOTHING
    if following.lower == "n't":
        following.respell("not", "RB")
        following.glued = word.lower == "can"


def recover_verb(words: list[Word], start: int, stop: int) -> bool:
    """Find a main verb that was tagged as something else, in a span with no finite verb, and retag it."""
    subject = noun_phrase(words, start)
    joined = False
    for index in range(start + 1, stop):
        word = words[index]
        joined = joined or word.lower == "and"
        if not _can_end_subject(words, index - 1) or word.text[:1].isupper() or not verb_lemma(word.lower):
            continue
        tag = _present_tag(words, index, start, subject, joined) or _past_tag(words, index)
        if tag:
            word.tag = tag
            return True
    return False


def could_be_verb(words: Sequence[Word], index: int) -> bool:
    """A verb by its tag, or a noun that the tagger may have been wrong about."""
    word = words[index]
    if word.tag in FINITE_TAGS or word.tag in ("VBG", "VB"):
        return at(words, index - 1).tag not in DETERMINER_TAGS | {"TO"}
    if word.tag not in NOUN_TAGS or not _can_end_subject(words, index - 1) or not verb_lemma(word.lower):
        return False
    return _in_singular_phrase(words, index) or (
        verb_lemma(word.lower) in word_class("scene_verbs") and not _ends_compound(words, index)
    )


def _is_really_a_noun(words: Sequence[Word], index: int) -> bool:
    """ "black sunglasses/VBZ", "the stand/VBP"."""
    word, before = words[index], at(words, index - 1)
    if word.lower in BE | HAVE | DO or not word.text.isalpha():
        return False
    if before.lower in ("a", "an", "the") or (before.tag in ("PRP$", "POS") and before.lower != "her"):
        return True
    if word.lower in word_class("compound_heads") and not is_animate(before.lower) and before.tag != "PRP":
        return at(words, index + 1).tag not in _OBJECT_START and word.dep != "ROOT"
    return word.tag != "VB" and word.dep != "ROOT" and bool(lemmas(word.lower)) and not verb_lemma(word.lower)


def _is_really_a_participle(words: Sequence[Word], index: int) -> bool:
    """ "A woman dressed/VBD in white", "is covered/VBD"."""
    word, following = words[index], at(words, index + 1)
    before = at(words, after_adverbs(words, index - 1, -1))
    if word.lower in BE | DO or (word.lower == "had" and before.lower not in HAVE):
        return False
    if before.lower in BE | HAVE and word.dep != "ROOT":
        return True
    if before.tag in ("PRP", "WP", "WDT") or following.tag in _OBJECT_START:
        return False
    if before.lower in ("a", "an", "the") or (word.dep == "amod" and following.tag in NOUN_TAGS):
        return True
    is_stative = word.lower in word_class("stative_participles") and following.tag in PREPOSITION_TAGS
    if is_stative and word.lower not in ("called", "followed", "made", "lit", "focused"):
        return True
    if not word.lower.endswith("ed") or following.tag not in PREPOSITION_TAGS | {"RB"}:
        return False
    # "A man turned to the side is reading": a later verb with nothing to introduce it must be the main one.
    for later in words[index + 1 :]:
        if later.tag in ("CC", "WP", "WDT", "WRB", "PRP", ",") or later.dep == "mark":
            break
        if later.tag in ("VBZ", "VBP"):
            return not any(earlier.tag in FINITE_TAGS for earlier in words[:index])
    return False


def _is_really_a_present_participle(words: Sequence[Word], index: int) -> bool:
    """ "A human opening/NN a bottle", "is surfing/NN"."""
    word, before = words[index], at(words, index - 1)
    if verb_lemma(word.lower) in (None, word.lower) or word.tag not in ("NN", "NNP"):
        return False
    if before.tag in NOUN_TAGS | {"JJ"} and at(words, index + 1).tag in DETERMINER_TAGS:
        return True
    return before.lower in BE or (is_animate(before.lower) and word.lower not in _ING_NOUNS - {"painting"})


def _can_end_subject(words: Sequence[Word], index: int) -> bool:
    word = at(words, index)
    if word.tag in NOUN_TAGS or word.tag in ("PRP", "RB", "RP", "''") or word.lower in word_class("colours"):
        return True
    if word.text == ",":
        return any(earlier.text == "," for earlier in words[:index])
    return (word.tag == "JJ" and is_animate(word.lower)) or (word.lower == "on" and word.dep != "prep")


def _present_tag(words: Sequence[Word], index: int, start: int, subject: NounPhrase, joined: bool) -> str | None:
    word, before, following = words[index], words[index - 1], at(words, index + 1)
    lemma = verb_lemma(word.lower) or ""
    third_person = word.lower != lemma and word.lower.endswith("s")
    if (not third_person and word.lower != lemma) or following.tag == "POS" or following.lower == "of":
        return None
    if word.tag not in NOUN_TAGS | {"VB", "JJ"} and lemma not in word_class("scene_verbs"):
        return None
    after_head = is_animate(before.lower) and all(_in_first_phrase(earlier) for earlier in words[start:index])
    takes_object = following.tag in _OBJECT_START and not _ends_compound(words, index)
    is_scene_verb = lemma in word_class("scene_verbs") and not _ends_compound(words, index)
    if third_person:
        if _in_singular_phrase(words, index) and word.lower not in ("sports", "arts"):
            return "VBZ"
        if after_head and not is_plural(before.lower) and not is_animate(word.lower) and following.tag != "VBG":
            return "VBZ"
        plural_subject = subject.number == "plural" and subject.head is not word
        return "VBZ" if (takes_object or is_scene_verb) and not plural_subject else None
    if not (subject.number == "plural" or subject.collective or joined or after_head):
        return None
    if after_head and is_plural(before.lower):
        return "VBP" if word.tag != "JJ" or is_scene_verb or takes_object else None
    if lemma in word_class("event_nouns") and not (is_plural(before.lower) or before.lower in ("couple", "family")):
        return "VBP" if takes_object else None
    if before.lower in word_class("colours") and following.tag in NOUN_TAGS:
        return None
    return "VBP" if is_scene_verb or (takes_object and word.tag == "VB") else None


def _past_tag(words: Sequence[Word], index: int) -> str | None:
    """ "The racers sprinted/VBN to the line"."""
    word, following = words[index], at(words, index + 1)
    lemma = verb_lemma(word.lower) or ""
    if word.tag != "VBN" or word.lower in word_class("stative_participles") or following.lower == "by":
        return None
    active = following.tag in _OBJECT_START or lemma in word_class("intransitive")
    return "VBD" if active and inflect(lemma, "VBD") == word.lower else None


def _in_first_phrase(word: Word) -> bool:
    return word.tag in NOUN_TAGS | ADJECTIVE_TAGS | DETERMINER_TAGS | {"CD", "CC", "POS", "VBN"} or word.lower == "of"


def _in_singular_phrase(words: Sequence[Word], index: int) -> bool:
    """In "a woman dances", "a" cannot belong to a plural noun, so "dances" is a verb."""
    if not words[index].lower.endswith("s") or not is_plural(words[index].lower):
        return False
    position = index - 1
    if words[position].tag not in NOUN_TAGS or words[position].lower in ("couple", "dozen", "few"):
        return False
    while at(words, position).tag in NOUN_TAGS | ADJECTIVE_TAGS | {"VBN"}:
        position -= 1
    return at(words, position).lower in _SINGULAR_DETERMINERS and at(words, position + 1).lower != "few"


def _ends_compound(words: Sequence[Word], index: int) -> bool:
    word, before = words[index].lower, words[index - 1].lower
    if word in word_class("compound_heads") and not is_animate(before):
        return True
    return f"{before} {verb_lemma(word)}" in word_class("compounds")
