"""Finds what would keep a direct negation from covering the whole sentence. Such a sentence is wrapped."""

from collections.abc import Sequence
from itertools import pairwise

from logicforms.realizers.clause import Clause
from logicforms.realizers.finite_verbs import predicate_of
from logicforms.realizers.joins import is_list_comma, joins_clauses, joins_phrases, new_actor_acts
from logicforms.realizers.lexicon import is_animate, noun_lemma, verb_lemma, word_class
from logicforms.realizers.noun_phrases import joins_modifiers, noun_phrase, starts_noun_phrase
from logicforms.realizers.words import (
    BE,
    HAVE,
    NOUN_TAGS,
    Word,
    after_adverbs,
    at,
    mentions,
    phrases_in,
)

_SAME_EVENT = frozenset({"while", "whilst", "as", "when", "after", "before"})
_COMMENTING = frozenset({"as", "but", "so", "like", "whether"})
_BOUND_PRONOUNS = frozenset({"he", "she", "they", "it"})


def blocks_any_negation(clause: Clause) -> bool:
    """A second subject or clause, a modal such as "may", or a word such as "only" or "probably"."""
    return (
        (clause.coordinated and not _shares_article(clause))
        or _has_blocking_modal(clause)
        or len(negative_words(clause)) > 1
        or mentions(clause.words, word_class("outscope_from_anywhere"))
        or joins_clauses(clause)
        or _has_blocking_front(clause)
        or _has_second_event(clause)
        or _has_operator(clause)
        or _has_afterthought(clause)
        # The parser made another verb the root, so one of us has the wrong main verb.
        or any(
            predicate_of(clause.words[other.index]).dep == "ROOT"
            for other in clause.others
            if other.role != "second verb"
        )
    )


def _has_blocking_modal(clause: Clause) -> bool:
    """ "Could not" denies an ability ("she could swim"), but is unclear for a guess ("prices could rise")."""
    modal = clause.verb.lower
    if modal == "must":
        return clause.subject.quantifies or clause.pivot is not None
    if modal == "could" and at(clause.rest, 0).lower != "not":
        is_person = clause.subject.animate or clause.subject.head.tag in ("PRP", "NNP")
        return not is_person or mentions(clause.rest, ("be", "have", "soon", "lose", "use"))
    return clause.verb.tag == "MD" and modal not in word_class("modals_under_not")


def blocks_not(clause: Clause, ignoring: str = "") -> bool:
    """What "no" or "not every" in the subject would cover, but "not" on the verb does not."""
    words = clause.words
    if mentions(clause.subject_words[:2], ("entire", "whole")):
        return True
    for other in clause.others:
        if other.role == "second verb" or (other.role == "adverbial" and not _dates_the_event(clause, other.start)):
            return True
    if _lasts_until_now(clause) or any(
        words[other.index - 1].tag == "CC" for other in clause.others if other.index > clause.verb_index
    ):
        return True
    if ignoring != verb_lemma(clause.verb.lower) and _raises_negation(clause):
        return True
    for index in range(clause.verb_index, _embedded_start(clause)):
        if (words[index].text == "," or words[index].tag == "CC") and not joins_phrases(clause, index):
            return True
    own = words[clause.verb_index : clause.own_end]
    operators = phrases_in(own, word_class("outscope_not"))
    return any(phrase != ignoring and _is_operator(own, index, phrase) for index, phrase in operators)


def negative_words(clause: Clause) -> list[int]:
    """The positions of "not", "no", "never" and their like in the main clause's predicate."""
    negative = word_class("negative_words")
    return [index for index in range(clause.subject_end, clause.own_end) if clause.words[index].lower in negative]


def _has_afterthought(clause: Clause) -> bool:
    """After a comma, a phrase that adds a claim of its own. A participle or a list goes on with the same claim."""
    words = clause.words
    for index in range(clause.verb_index + 1, _embedded_start(clause)):
        following = at(words, after_adverbs(words, index + 1))
        goes_on = following.tag in ("VBG", "VBN", "IN", "CC") and following.lower not in _COMMENTING
        if words[index].text == "," and not (goes_on or joins_phrases(clause, index) or is_list_comma(clause, index)):
            return True
    return False


def _lasts_until_now(clause: Clause) -> bool:
    """ "Has not lived here for years" says that it ended years ago, which is more than a denial."""
    if clause.verb.lower not in HAVE or not clause.has_auxiliary:
        return False
    has_duration = mentions(clause.rest, ("for", "in")) and mentions(clause.rest, word_class("durations"))
    return has_duration or mentions(clause.rest, ("since",))


def _shares_article(clause: Clause) -> bool:
    """ "A man and woman" is one phrase, which "no" can cover."""
    words, subject = clause.words, clause.subject
    if (
        clause.pivot is not None
        or words[clause.subject_start].lower not in ("a", "an")
        or words[subject.end].lower != "and"
    ):
        return False
    second = noun_phrase(words[: clause.subject_end], subject.end + 1)
    one_and = sum(word.tag == "CC" for word in clause.subject_words) == 1
    return second.kind == "bare" and second.number == "singular" and second.animate and one_and


def _has_second_event(clause: Clause) -> bool:
    """ "while two men argue", "because it rained". "As he paints" is part of the first event."""
    words = clause.words
    for other in clause.others:
        marker = words[other.start]
        if marker.lower == "which" and at(words, other.start - 1).tag in ("JJ", "RB", "VBN", "VBD"):
            return True  # "grew rich which helped": the clause is about the whole event.
        is_bound = (
            marker.lower in _SAME_EVENT
            and other.start > clause.verb_index
            and at(words, other.start + 1).lower in _BOUND_PRONOUNS
            and not (marker.lower == "as" and _is_state(words, other.index))
        )
        if other.role == "adverbial" and not (is_bound or _dates_the_event(clause, other.start)):
            return True
    for index in range(clause.verb_index + 1, len(words)):
        word, following = words[index], at(words, index + 1)
        if word.text == "," and following.tag in ("WDT", "WP", "WRB", "WP$") and not _follows_name(clause, index):
            return True
        if word.lower not in _SAME_EVENT or following.lower in _BOUND_PRONOUNS or _dates_the_event(clause, index):
            continue
        always_clause = word.lower.startswith("wh") and following.tag not in ("VBG", "VBN", "IN", "RB")
        if always_clause or new_actor_acts(words, index + 1) or (word.dep == "mark" and starts_noun_phrase(following)):
            return True
    return False


def _is_state(words: Sequence[Word], verb: int) -> bool:
    """ "As it was late" gives a reason, not a time."""
    is_stative = words[verb].lower in BE | HAVE or verb_lemma(words[verb].lower) in word_class("stative_verbs")
    return words[verb].tag == "MD" or (is_stative and at(words, after_adverbs(words, verb + 1)).tag != "VBG")


def _dates_the_event(clause: Clause, marker: int) -> bool:
    """ "He left when the bell rang": in the past tense, the bell is taken for granted and only gives the time."""
    words = clause.words
    is_time = words[marker].lower in ("when", "after", "before") and at(words, marker - 1).text != ","
    return is_time and clause.verb.tag == "VBD" and clause.subject.kind == "definite"


def _follows_name(clause: Clause, comma: int) -> bool:
    """ "his son Diego, who ...": what is added to a name holds whether or not the sentence is negated."""
    anchor = clause.words[comma - 1]
    pronoun = clause.words[comma + 1]
    modifies_anchor = pronoun.lower != "which" or (pronoun.head is not None and pronoun.head.head is anchor)
    return (
        anchor.tag in ("NNP", "NNPS")
        and modifies_anchor
        and not mentions(clause.words[clause.verb_index : comma], ("a", "an"))
    )


def _has_operator(clause: Clause) -> bool:
    quantifier_start = clause.pivot or clause.subject_start
    in_quantifier = range(quantifier_start, quantifier_start + clause.subject.quantifier_length)
    return any(
        index not in in_quantifier and _is_operator(clause.words, index, phrase)
        for index, phrase in phrases_in(clause.words[: _embedded_start(clause)], word_class("outscope_negation"))
    )


def _embedded_start(clause: Clause) -> int:
    """Words inside a final relative or complement clause stay there, out of the negation's way."""
    words = clause.words
    later = [other for other in clause.others if other.index > clause.verb_index]
    if not later or any(other.role != "embedded" for other in later):
        return len(words)
    start = later[0].start - (words[later[0].start - 1].text == ",")
    may_leave_again = any(
        words[index].text == "," and not joins_modifiers(words, index) for index in range(start + 1, len(words))
    )
    return len(words) if may_leave_again else start


def _is_operator(words: Sequence[Word], index: int, phrase: str) -> bool:
    """Tells "a pretty girl", "the most famous" and "too cold to" from "pretty good", "most days" and "came too"."""
    word, before, following = words[index], at(words, index - 1), at(words, index + 1)
    is_bound = phrase in ("at least", "least") and "CD" in (following.tag, at(words, index + 2).tag)
    if word.text[:1].isupper() or is_bound:
        return False
    if phrase in ("most", "least", "only", "few"):
        is_superlative = (
            phrase in ("most", "least")
            and following.tag in ("JJ", "VBG", "VBN", "RB")
            and before.text in (",", "and", "second")
        )
        return not is_superlative and before.lower != "the" and before.tag not in ("PRP$", "POS")
    if phrase in ("pretty", "just", "even", "still"):
        idiom = phrase == "just" and following.lower in word_class("directions")
        return word.tag != "JJ" and not (idiom or (phrase == "still" and before.tag == "VBG"))
    if phrase == "too":
        # "Not too sure" is an understatement, unless a standard is named.
        to_do = any(to.lower == "to" and verb.tag == "VB" for to, verb in pairwise(words[index:]))
        return following.tag not in ("JJ", "RB") or not (to_do or mentions(words[index:], ("for",)))
    if phrase == "a little":
        return at(words, index + 2).tag not in NOUN_TAGS or not is_animate(words[index + 2].lower)
    if phrase in ("kind of", "sort of"):
        return before.tag not in ("DT", "JJ", "WDT")
    if phrase == "due to":
        return before.lower not in BE
    # Inside a noun phrase, as in "a slightly bent pole", an adverb reaches no further than its adjective.
    return not (word.tag == "RB" and before.tag in ("DT", "PRP$") and following.tag in ("JJ", "VBN") and index > 1)


def _has_blocking_front(clause: Clause) -> bool:
    """Only a plain place, time or description can stay in front: "On most evenings" and "Despite the rain" cannot."""
    front = clause.front
    if not front:
        return False
    describes = (
        front[0].tag == "VBN"
        and clause.subject.kind == "definite"
        and front[0].lower not in ("given", "compared", "based")
    )
    if len(front) > 6 and front[-1].text != ",":
        return True
    dates = _dates_the_event(clause, 0)
    if (
        not (describes or dates or front[0].lower in word_class("setting_words"))
        or sum(word.text == "," for word in front) > 1
    ):
        return True
    if sum(other.index < clause.subject_start for other in clause.others) > dates:
        return True
    for index, word in enumerate(front):
        quantifier = noun_phrase(front, index).quantifier
        is_date = word.tag == "CD" and at(front, index + 1).tag != "NNS" and word.lower != "one"
        if word.tag == "CC" or (quantifier and quantifier.pattern not in ("a", "an") and not is_date):
            return True
    # "On hot days" ranges over occasions, like "sometimes".
    is_habit = any(word.tag == "NNS" for word in front) and not mentions(front, ("the",))
    is_habit = is_habit or (
        clause.verb.tag != "VBD" and mentions(front, ("time", "night", "summer", "winter", "weekend"))
    )
    return is_habit or mentions(front, word_class("hedging_nouns"))


def _raises_negation(clause: Clause) -> bool:
    words, position = clause.words, clause.verb_index
    while position < len(words) and words[position].tag.startswith(("VB", "MD", "JJ")):
        word = words[position].lower
        if word in word_class("neg_raising") or verb_lemma(word) in word_class("neg_raising"):
            takes_clause = any(later.tag == "TO" for later in words[position:]) or clause.own_end < len(words)
            return takes_clause or (
                verb_lemma(word) in ("seem", "appear", "think", "believe", "recommend") and words[position].tag != "VBG"
            )
        position = after_adverbs(words, position + 1)
    if clause.verb.lower == "would" and clause.next_verb.lower in ("like", "love", "care", "hate"):
        return True
    specifies = clause.next_verb.tag == "VBG" and noun_lemma(clause.subject.head.lower) in word_class("specified")
    return clause.verb.lower in BE and (clause.next_verb.tag == "TO" or specifies)
