"""Checks that an analysis has the shape of one declarative sentence, before anything trusts it."""

from collections.abc import Sequence
from itertools import pairwise

from logicforms.realizers.clause import Clause
from logicforms.realizers.finite_verbs import predicate_of
from logicforms.realizers.lexicon import is_animate, lemmas, verb_lemma, word_class
from logicforms.realizers.noun_phrases import noun_phrase, starts_noun_phrase
from logicforms.realizers.verb_recovery import could_be_short_clause
from logicforms.realizers.words import (
    BE,
    DO,
    HAVE,
    NOTHING,
    NOUN_TAGS,
    OBJECT_TAGS,
    Unusable,
    Word,
    after_adverbs,
    at,
    mentions,
)

_SUBJECT_PRONOUNS = frozenset({"i", "he", "she", "we", "they"})
_TAKE_ONLY_CLAUSES = frozenset({"pretend", "think", "hope", "wish", "realize", "believe"})
_MOST_UNPUNCTUATED_CLAUSES = 3


def check_mood(words: Sequence[Word]) -> None:
    """Refuse a question, a command or an exclamation that its punctuation did not give away."""
    first, second = words[0], words[1]
    if first.lower in (BE | DO | HAVE) - {"being"} or (first.tag == "MD" and first.text.islower()):
        raise Unusable("question or command")
    if first.lower in ("please", "let", "lets", "thank", "thanks", "never") or (
        first.tag == "VB" and first.dep == "ROOT"
    ):
        raise Unusable("question or command")
    is_wh_word = first.tag in ("WP", "WRB", "WDT") and first.lower not in ("when", "whenever", "whatever", "whoever")
    if is_wh_word and first.lower != "that" and (first.lower != "what" or second.tag != "PRP"):
        raise Unusable("question or exclamation")


def check_shape(clause: Clause) -> None:
    if _runs_on(clause) or _reports_speech(clause):
        raise Unusable("run-on or dialogue")
    if _is_command(clause) or _has_inversion(clause):
        raise Unusable("question or command")
    if _could_be_heading(clause) or _is_only_a_complement(clause):
        raise Unusable("not a clause")
    if _subject_hides_clause(clause):
        raise Unusable("unclear structure")
    if not _has_subject(clause):
        raise Unusable("no subject")
    if _breaks_off(clause):
        raise Unusable("interrupted or incomplete")
    if _has_stranded_verb(clause):
        raise Unusable("ungrammatical")


def _runs_on(clause: Clause) -> bool:
    words, others = clause.words, clause.others
    if any(other.role in ("stray", "spliced") for other in others):
        return True
    if others and any(_starts_sentence(words, index) for index in range(clause.verb_index + 2, len(words))):
        return True
    if others and words[-2].text == "I" and words[-1].tag == "VBP" and words[-3].tag not in ("IN", "WP", "WDT"):
        return True
    if len(others) >= _MOST_UNPUNCTUATED_CLAUSES and all(word.text != "," for word in words):
        return True
    # "I do not know she said ..." is a filler, and then another sentence.
    if [word.lower for word in clause.rest[:2]] == ["not", "know"] and at(clause.rest, 2).lower in _SUBJECT_PRONOUNS:
        return True
    predicates = {predicate_of(words[index]) for index in clause.finite_positions}
    if sum(predicate.dep == "ROOT" for predicate in predicates) > 1:
        return True
    for other in others:
        after_comma = other.role == "second verb" and words[other.start].text == ","
        if after_comma and all(word.tag != "CC" for word in words[other.index :]):
            return True
        if other.role == "adverbial" and other.start == 0 and at(clause.front, len(clause.front) - 1).text != ",":
            return len(others) > 1 or words[0].lower == "because"
    subject = clause.subject_words
    commas = [index for index in range(clause.subject.end, clause.subject_end) if words[index].text == ","]
    if (
        len(commas) == 1
        and starts_noun_phrase(words[commas[0] + 1])
        and all(word.tag != "CC" for word in words[commas[0] : clause.subject_end])
    ):
        return clause.pivot is None  # "Two men on a bus, one is asleep."
    in_subject = any(other.index < clause.subject_end for other in others)
    return not in_subject and any(
        word.lower in _SUBJECT_PRONOUNS and (before.tag not in ("CC", "NNP") or len(subject) > 6)
        for before, word in pairwise(subject)
    )


def _starts_sentence(words: Sequence[Word], index: int) -> bool:
    """A capital on a common word, where punctuation was lost: "one lesson stands out Costs are rising"."""
    word, before, after = words[index], words[index - 1], at(words, index + 1)
    is_common = word.tag in ("DT", "PRP", "EX", "IN", "WRB", "RB", "JJ", "NN", "NNS") and word.lower not in word_class(
        "names"
    )
    is_known = word.tag not in ("JJ", "NN", "NNS") or bool(lemmas(word.lower))
    follows_noun = before.text.islower() and before.tag in NOUN_TAGS | {"JJ", "RP", "VBZ"}
    is_common = is_common or word.lower in word_class("subordinators")
    return word.text.istitle() and is_common and is_known and follows_noun and after.text.islower()


def _reports_speech(clause: Clause) -> bool:
    """ "..., said Tom" and "..., he said, ..."."""
    words = clause.words
    for verb in clause.finite_positions:
        if verb_lemma(words[verb].lower) in word_class("reporting"):
            names_speaker = verb == max(clause.finite_positions) and (
                words[-1].tag == "NNP" or at(words, verb + 1).tag == "NNP"
            )
            inverted = at(words, verb - 1).text in (",", '"') and (verb != clause.verb_index or names_speaker)
            if (
                inverted
                or at(words, verb + 1).text == ","
                or (verb == len(words) - 1 and verb != clause.verb_index and any(word.text == "," for word in words))
            ):
                return True
    return False


def _is_command(clause: Clause) -> bool:
    """ "Turn left at the bank": the supposed subject is one word that is more often a verb."""
    first = clause.words[0]
    for before, word in pairwise(clause.rest):
        if before.lower == "so" and (word.tag == "VB" or lemmas(word.lower) == {"VERB": (word.lower,)}):
            return True  # "It is steep, so bring boots."
    if mentions(clause.words[: min(2, clause.verb_index)], ("suppose", "imagine", "assume")):
        return True
    if first.lower == "you" and clause.verb_index == 1 and len(clause.words) < 6:
        return clause.verb.lower in ("go", "come", "wait", "stay", "listen", "bet", "see", "take")
    if clause.subject_end != 1 or first.tag not in ("NN", "VB", "VBP") or first.lower in word_class("mass"):
        return False
    return first.lower in word_class("scene_verbs") and not clause.has_auxiliary and not is_animate(first.lower)


def _subject_hides_clause(clause: Clause) -> bool:
    """ "The wind waves/NNS as a man paints": what was taken for the subject has a verb of its own."""
    words = clause.subject_words
    if any(other.index < clause.subject_end for other in clause.others):
        return False
    if _follows_caption(clause) or _is_inside_complement(clause):
        return True
    if len(words) > 4 and words[-3].text == "," and words[-2].tag == "CC" and words[-1].lower == "it":
        return True
    for index in range(2, len(words)):
        word, before = words[index], words[index - 1]
        joins = before.lower in ("as", "while", "but", "because") or (
            before.tag == "CC" and words[index - 2].text == ","
        )
        joins = joins or (before.tag == "CC" and clause.verb.tag == "VBZ")
        if starts_noun_phrase(word) and joins and could_be_short_clause(words[: index - 1], 0):
            return True
        is_verb_like = (
            before.tag in ("NN", "NNS") and verb_lemma(before.lower) is not None and words[index - 2].tag in NOUN_TAGS
        )
        if (
            word.tag in OBJECT_TAGS
            and word.lower not in ("each", "all", "both")
            and (is_verb_like or before.lower == "ago")
        ):
            return True
    return False


def _is_inside_complement(clause: Clause) -> bool:
    """ "A child pretending his hand is a bird": the only finite verb belongs to what is pretended."""
    return any(
        word.tag == "VBG" and verb_lemma(word.lower) in _TAKE_ONLY_CLAUSES and starts_noun_phrase(following)
        for word, following in pairwise(clause.subject_words[1:])
    )


def _follows_caption(clause: Clause) -> bool:
    """ "A boy crossing a road, and a woman is waiting": a caption, and then a clause."""
    words = clause.subject_words
    comma = next((index for index, word in enumerate(words) if word.text == ","), 0)
    if not any(word.tag == "VBG" for word in words[:comma]):
        return False
    second = comma + 1 + (at(words, comma + 1).tag == "CC")
    first = at(words, second)
    # A place, or a part of the same people, is no second actor that a plural verb could be counting.
    is_part = first.lower in ("some", "one", "all", "most", "both") and at(words, second + 1).lower in ("of", "")
    if second > comma + 1 and (first.tag in ("IN", "EX") or is_part):
        return True
    return clause.verb.tag == "VBZ" and starts_noun_phrase(first) and noun_phrase(words, second).animate


def _could_be_heading(clause: Clause) -> bool:
    """ "Case studies in writing": a bare noun, then a verb that is as likely a noun."""
    subject, verb = clause.subject, clause.verb
    lacks_article = subject.kind == "bare" and subject.number == "singular" and subject.head.text.islower()
    if (
        lacks_article
        and subject.animate
        and verb.tag == "VBD"
        and clause.next_verb.tag == "IN"
        and verb.lower not in BE
    ):
        return verb_lemma(verb.lower) not in word_class("intransitive")  # "Thief caught in the act"
    is_bare = subject.kind == "bare" and not subject.animate and subject.end == clause.verb_index
    if not is_bare or verb.tag not in ("VBZ", "VBP") or clause.has_auxiliary or verb.lower in HAVE:
        return False
    is_clear = clause.next_verb.tag in OBJECT_TAGS or (
        subject.head.lower in word_class("mass") and len(clause.rest) > 1
    )
    return "NOUN" in lemmas(verb.lower) and not is_clear and subject.number == "singular"


def _is_only_a_complement(clause: Clause) -> bool:
    """ "That it costs too much" answers a question, and asserts nothing by itself."""
    first, second = clause.words[:2]
    opens_clause = second.tag in ("PRP", "PRP$", "EX") or second.lower in ("a", "an", "the")
    return first.lower == "that" and opens_clause and not clause.others


def _has_inversion(clause: Clause) -> bool:
    """A question with no question mark: "that is fair isn't it", "... have you seen it"."""
    words = clause.words
    if clause.verb.lower in DO or clause.verb.tag == "MD":
        after = at(clause.rest, 0).lower
        if after in _SUBJECT_PRONOUNS or (after == "you" and at(clause.rest, 1).tag.startswith("VB")):
            return True
    for other in clause.others:
        pronoun = after_adverbs(words, other.index + 1)
        is_auxiliary = words[other.index].lower in BE | DO | HAVE or words[other.index].tag == "MD"
        is_last = (
            pronoun == len(words) - 1
            and other.role != "adverbial"
            and words[other.index - 1].tag not in ("PRP", "WDT", "WP")
        )
        word = at(words, pronoun).lower
        if is_auxiliary and (word in _SUBJECT_PRONOUNS or (word in ("you", "it", "there") and is_last)):
            return True
        if is_auxiliary and word == "you" and at(words, pronoun + 1).tag.startswith("VB"):
            return True
    return False


def _has_subject(clause: Clause) -> bool:
    first, last = clause.subject_words[0], clause.subject_words[-1]
    if last.tag in ("CC", "TO") or last.text in ("a", "an", "the", "of", "with") or first.tag in ("UH", ",", "``"):
        return False
    if first is last and first.lower in ("me", "him", "them"):
        return False
    stray_opener = at(clause.subject_words, 1).text == "," and first.tag not in NOUN_TAGS | {"JJ", "VBN", "PRP", "VBG"}
    odd_comma = sum(word.text == "," for word in clause.subject_words) == 1 and at(clause.subject_words, 1).text == ","
    if stray_opener or (
        odd_comma and first.tag in NOUN_TAGS and last.text != "," and clause.subject.end == clause.subject_start + 1
    ):
        return False
    if (last.tag == "EX" and first is not last) or (first.lower in ("not", "so") and clause.subject.head is NOTHING):
        return False
    if first.tag == "CC":
        return first.lower in ("either", "neither", "both")
    is_name = first.tag == "NNP" and last.tag == "POS" and not is_animate(first.lower)
    if clause.pivot is not None or clause.subject.head is not NOTHING or is_name:
        return True
    return (
        (starts_noun_phrase(first) and first is not last)
        or first.tag in ("VBG", "TO", "WP", "DT", "CD", "WDT")
        or first.lower in ("many", "most", "few")
    )


def _breaks_off(clause: Clause) -> bool:
    words = clause.words
    if clause.pivot == len(words) or (words[-1].lower == "so" and words[-2].tag[:2] not in ("VB", "MD")):
        return True
    if words[-2].tag == "CC" and words[-1].lower in BE | HAVE:
        return True
    needs_more = clause.verb.lower in BE | HAVE or clause.verb.tag == "MD" or clause.verb.lower in DO
    if needs_more and all(word.lower in ("not", "too", "much", "also") for word in clause.rest):
        return True
    if words[-1].lower in ("including", "mr", "mrs", "dr", "sen", "rep", "gov", "gen", "col", "lt", "prof") or (
        words[-1].lower == "as" and words[-2].lower == "such"
    ):
        return True
    if words[-1].lower in ("of", "to", "for", "with", "from", "by", "at", "as", "than", "into") or (
        words[-2].tag == "CC" and words[-1].tag == "IN"
    ):
        has_gap = clause.others or any(
            word.tag in ("WP", "WDT", "WRB") or (word.tag == "TO" and before.tag[:2] != "VB")
            for before, word in pairwise(words[:-1])
        )
        is_particle = words[-1].lower in ("by", "for", "at", "with") and words[-2].tag.startswith("VB")
        return not (has_gap or is_particle or (words[-2].tag == "CC" and words[-3].tag in ("IN", "RP", "RB")))
    return (words[-1].lower in _SUBJECT_PRONOUNS and words[-1].text != "I") or words[-1].tag in ("WDT", "WP")


def _has_stranded_verb(clause: Clause) -> bool:
    """A base form that nothing governs, as in "is play a song" or "have a good day keep in touch"."""
    words, governed = clause.words, False
    if (
        clause.verb.tag == "VBP"
        and clause.verb.dep == "aux"
        and not (clause.has_auxiliary or lemmas(clause.verb.lower))
    ):
        return True  # "people deepsea/VBP fishing"
    for index in range(clause.verb_index, len(words)):
        word, before = words[index], at(words, after_adverbs(words, index - 1, -1))
        if word.tag in ("VB", "VBP", "VBZ") and before is clause.verb and before.lower in BE:
            if verb_lemma(word.lower) in word_class("scene_verbs") and not clause.others:
                return True
        elif word.tag == "VB" and not governed and before.tag in NOUN_TAGS and starts_noun_phrase(at(words, index + 1)):
            return True
        elif word.tag == "VB" and before.tag == "CC" and words[index - 2].text == "," and clause.verb.tag == "VBZ":
            return all(earlier.tag != "VB" for earlier in words[:index])
        governed = governed or word.tag in ("TO", "MD", "CC") or word.lower == "that"
        governed = governed or (
            word.tag.startswith("VB") and verb_lemma(word.lower) in word_class("take_bare_infinitive")
        )
    return False
