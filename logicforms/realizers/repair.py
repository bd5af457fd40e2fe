"""Corrects the tagger's usual mistakes. It takes "sunglasses" for a verb, and "dressed" for a past tense."""

from collections.abc import Sequence

from logicforms.realizers.lexicon import inflect, is_animate, lemmas, verb_lemma, word_class
from logicforms.realizers.words import (
    ADJECTIVE_TAGS,
    BE,
    DETERMINER_TAGS,
    DO,
    FINITE_TAGS,
    HAVE,
    NOTHING,
    NOUN_TAGS,
    OBJECT_TAGS,
    PREPOSITION_TAGS,
    Word,
    after_adverbs,
    at,
)

_ALWAYS_FINITE = {"is": "VBZ", "has": "VBZ", "does": "VBZ", "are": "VBP", "was": "VBD", "were": "VBD"}
_CONTRACTIONS = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_STEMS_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_ING_NOUNS = frozenset({"building", "clothing", "ceiling", "painting", "wedding", "evening", "morning", "railing"})


def repair(words: list[Word]) -> None:
    """Change tags in place, using the dictionary and each word's neighbours."""
    for index, word in enumerate(words):
        if word.lower in _ALWAYS_FINITE:
            word.tag = _ALWAYS_FINITE[word.lower]
        elif word.tag in ("VBZ", "VBP", "VB") and _is_really_a_noun(words, index):
            word.tag = "NNS" if word.tag == "VBZ" else "NN"
        elif word.tag in ("VBD", "MD") and _ends_noun_phrase(words, index):
            word.tag = "NN"
        elif (
            word.tag == "NN"
            and word.lower.endswith("ed")
            and at(words, index - 1).tag == "NNS"
            and set(lemmas(word.lower)) == {"VERB"}
        ):
            word.tag = "VBN" if word.lower in word_class("stative_participles") else "VBD"
        elif word.tag == "VBD" and word.lower.endswith("s") and word.lower != "was":
            word.tag = "VBZ"
        elif word.tag == "VBP" and _follows_auxiliary(words, index):
            word.tag = "VB"
        elif word.tag == "VBD" and _is_really_a_participle(words, index):
            word.tag = "VBN"
        elif word.lower.endswith("ing") and word.tag != "VBG" and _is_really_a_present_participle(words, index):
            word.tag = "VBG"
        elif word.tag in ("JJ", "UH") and is_animate(word.lower) and at(words, index + 1).tag in ("VBG", "IN", "VBZ"):
            word.tag = "NN"
        elif word.lower == "'s" and _is_misspelt_its(words, index):
            word.respell("s", "POS")
        elif word.lower == "'s" and at(words, index - 1).lower in ("there", "he", "she", "it", "that"):
            word.tag = "VBZ"
        elif word.tag == "MD" and word.text[:1].isupper() and at(words, index + 1).tag in ("VBZ", "VBD", "MD"):
            word.tag = "NNP"
        elif _is_place_adverb(words, index):
            word.tag = "RB"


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
        word.respell(spelled, "VBD" if spelled == "had" else None)
        word.glued = word.glued and at(words, verb - 1) is NOTHING
    if following.lower == "n't":
        following.respell("not", "RB")
        following.glued = word.lower == "can"


def _is_really_a_noun(words: Sequence[Word], index: int) -> bool:
    """ "black sunglasses/VBZ", "the stand/VBP"."""
    word, before = words[index], at(words, index - 1)
    if word.lower in BE | HAVE | DO or not word.text.isalpha():
        return False
    if before.lower in ("a", "an", "the") or (before.tag in ("PRP$", "POS") and before.lower != "her"):
        return True
    if word.tag == "VB" and before.tag == "CC" and at(words, index + 1).tag not in OBJECT_TAGS:
        parallel = any(earlier.tag in ("VB", "VBP") for earlier in words[:index])
        return not parallel and any(earlier.tag in FINITE_TAGS for earlier in words[:index])
    if word.tag == "VBP" and before.tag == "VBZ" and before.lower not in BE | HAVE | DO:
        return "NOUN" in lemmas(word.lower)
    if word.lower in word_class("compound_heads") and before.tag == "NNS" and index == len(words) - 1:
        return True
    if word.lower in word_class("compound_heads") and not is_animate(before.lower) and before.tag != "PRP":
        is_object = before.tag.startswith("VB") and before.lower not in BE
        return is_object or (at(words, index + 1).tag not in OBJECT_TAGS and word.dep != "ROOT")
    return word.tag != "VB" and word.dep != "ROOT" and bool(lemmas(word.lower)) and not verb_lemma(word.lower)


def _is_place_adverb(words: Sequence[Word], index: int) -> bool:
    """ "plays indoors", "a girl outside plays"."""
    word, before, following = words[index].lower, at(words, index - 1), at(words, index + 1)
    if word in ("outside", "inside"):
        is_verb = following.tag == "NNS" and verb_lemma(following.lower) in word_class("scene_verbs")
        return is_animate(before.lower) and is_verb and following.lower not in word_class("compound_heads")
    return word in ("indoors", "outdoors") and before.tag != "DT"


def _is_misspelt_its(words: Sequence[Word], index: int) -> bool:
    """ "wagging it's tail"."""
    governor = at(words, index - 2)
    is_governed = governor.tag == "VBG" or governor.lower in ("with", "in", "on", "of", "by", "at", "from", "to")
    return at(words, index - 1).lower == "it" and is_governed and at(words, index + 1).tag in NOUN_TAGS | {"JJ"}


def _ends_noun_phrase(words: Sequence[Word], index: int) -> bool:
    """ "a red rose/VBD", "a garbage can/MD"."""
    word, before = words[index], at(words, index - 1)
    if word.lower == "can":
        return (
            before.tag in ("NN", "DT", "JJ")
            and at(words, after_adverbs(words, index + 1)).tag not in ("VB", "VBP")
            and word.dep != "aux"
        )
    return (
        word.lower in ("rose", "saw", "bit", "shot", "spoke", "dove")
        and before.tag in ("DT", "JJ", "PRP$")
        and before.lower not in ("that", "this", "all", "both", "some")
    )


def _follows_auxiliary(words: Sequence[Word], index: int) -> bool:
    before = at(words, after_adverbs(words, index - 1, -1))
    return words[index].lower not in BE and (before.tag in ("MD", "TO") or before.lower in DO)


def _is_really_a_participle(words: Sequence[Word], index: int) -> bool:
    """ "A woman dressed/VBD in white", "is covered/VBD"."""
    word, following = words[index], at(words, index + 1)
    before = at(words, after_adverbs(words, index - 1, -1))
    if word.lower in BE | DO or (word.lower == "had" and before.lower not in HAVE):
        return False
    lemma = verb_lemma(word.lower)
    has_only_that_use = (
        word.lower.endswith(("wn", "en", "ne")) and lemma is not None and inflect(lemma, "VBD") != word.lower
    )
    if has_only_that_use or (before.lower in BE | HAVE and word.dep != "ROOT"):
        return True
    if before.text == "," and word.lower.endswith("ed") and _interrupts_caption(words, index):
        return True
    is_aside = (
        word.lower in word_class("stative_participles") or word.dep in ("acl", "advcl") or following.lower == "by"
    )
    if before.text == "," and is_aside and word.dep != "ROOT":
        return following.tag not in OBJECT_TAGS or word.dep == "acl"
    if (
        word.lower in ("called", "named")
        and before.tag in NOUN_TAGS
        and any(each.tag == "VBG" for each in words[:index])
    ):
        return True
    if before.tag in ("PRP", "WP", "WDT") or following.tag in OBJECT_TAGS:
        return False
    if before.lower in ("a", "an", "the") or (
        following.tag in NOUN_TAGS
        and (word.dep == "amod" or (before.lower in word_class("colours") and word.lower.endswith("ed")))
    ):
        return True
    if following.lower in BE or ((word.dep != "ROOT" or following is NOTHING) and _follows_with_phrase(words, index)):
        return before.tag in NOUN_TAGS and word.lower not in ("said", "thought", "knew")
    preposition = at(words, index + 1 + (following.tag == "RP" and words[0].lower in ("a", "an")))
    is_stative = (
        word.lower in word_class("stative_participles") and preposition.tag in ("IN", "TO") and words[0].tag != "NNP"
    )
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


def _interrupts_caption(words: Sequence[Word], index: int) -> bool:
    """ "A man driving a kart, numbered 65, on a road"."""
    earlier = words[: index - 1]
    is_caption = any(word.tag == "VBG" for word in earlier) and all(
        word.tag not in FINITE_TAGS | {","} for word in earlier
    )
    return is_caption and any(word.text == "," for word in words[index:])


def _follows_with_phrase(words: Sequence[Word], index: int) -> bool:
    """ "smiles with her eyes closed": the verb belongs to the noun after "with"."""
    start = index - 1
    while at(words, start).tag in NOUN_TAGS | DETERMINER_TAGS | ADJECTIVE_TAGS:
        start -= 1
    return at(words, start).lower == "with" and any(word.tag in ("VBZ", "VBP", "VBG") for word in words[:start])


def _is_really_a_present_participle(words: Sequence[Word], index: int) -> bool:
    """ "A human opening/NN a bottle", "is surfing/NN"."""
    word, before = words[index], at(words, index - 1)
    if verb_lemma(word.lower) in (None, word.lower) or word.tag not in ("NN", "NNP"):
        return False
    if before.tag in NOUN_TAGS | {"JJ"} and at(words, index + 1).tag in DETERMINER_TAGS:
        return True
    return before.lower in BE or (is_animate(before.lower) and word.lower not in _ING_NOUNS - {"painting"})
