"""Finds what would keep a direct negation from covering the whole sentence. Such a sentence is wrapped."""

from collections.abc import Sequence

from logicforms.realizers.clause import Clause
from logicforms.realizers.finite_verbs import predicate_of
from logicforms.realizers.lexicon import is_animate, verb_lemma, word_class
from logicforms.realizers.noun_phrases import joins_modifiers, noun_phrase, starts_noun_phrase
from logicforms.realizers.repair import could_be_verb
from logicforms.realizers.words import BE, NOUN_TAGS, Word, after_adverbs, at, mentions, phrases_in

_SAME_EVENT = frozenset({"while", "whilst", "as", "when", "after", "before"})
_BOUND_PRONOUNS = frozenset({"he", "she", "they", "it"})


def joins_clauses(clause: Clause) -> bool:
    """ "A boy drums and a girl claps", also where the tagger missed the second verb."""
    if any(other.role == "second clause" for other in clause.others):
        return True
    return any(
        (word.tag == "CC" or word.text == ",") and _new_actor_acts(clause.words, index + 1)
        for index, word in enumerate(clause.words[: clause.own_end])
        if index > clause.verb_index
    )


def blocks_any_negation(clause: Clause) -> bool:
    """A second subject or clause, a modal such as "may", or a word such as "only" or "probably"."""
    if clause.coordinated or joins_clauses(clause) or _has_blocking_front(clause):
        return True
    if clause.verb.tag == "MD" and clause.verb.lower not in word_class("modals_under_not") | {"must"}:
        return True
    words = clause.words
    for index in range(clause.verb_index + 1, len(words)):
        following = at(words, index + 1)
        if words[index].lower in _SAME_EVENT and following.lower not in _BOUND_PRONOUNS:
            always_clause = words[index].lower.startswith("wh") and following.tag not in ("VBG", "VBN", "IN", "RB")
            if (
                always_clause
                or _new_actor_acts(words, index + 1)
                or (words[index].dep == "mark"
                and starts_noun_phrase(following))
            ):
                return True
        if words[index].text == "," and following.tag in ("WDT", "WP", "WRB", "WP$"):
            return True
    if any(other.role == "adverbial" and words[other.start].lower not in _SAME_EVENT for other in clause.others):
        return True
    start = clause.subject.quantifier_length + (clause.pivot or clause.subject_start)
    return any(
        _is_operator(words, index, phrase) and (index >= start or index < clause.subject_start or clause.pivot)
        for index, phrase in phrases_in(words[: _embedded_start(clause)], word_class("outscope_negation"))
        if not (start - clause.subject.quantifier_length <= index < start)
    )


def blocks_not(clause: Clause, ignoring: str = "") -> bool:
    """What "no" or "not every" in the subject would cover, but "not" on the verb does not."""
    words = clause.words
    if any(other.role in ("second verb", "adverbial") for other in clause.others) or _raises_negation(clause):
        return True
    own = words[clause.verb_index : clause.own_end]
    for index, word in enumerate(words[clause.verb_index :], clause.verb_index):
        joins = word.text == "," or (word.tag == "CC" and word.lower != "or")
        if joins and not _joins_one_thing(words, index) and not _inside_complement(clause, index):
            return True
        if word.lower in ("while", "whilst"):
            return True
    operators = phrases_in(own, word_class("outscope_not"))
    return any(phrase != ignoring and _is_operator(own, index, phrase) for index, phrase in operators)


def negative_words(clause: Clause) -> list[int]:
    """The positions of "not", "no", "never" and their like in the main clause's predicate."""
    negative = word_class("negative_words")
    return [index for index in range(clause.subject_end, clause.own_end) if clause.words[index].lower in negative]


def is_about_a_kind(clause: Clause) -> bool:
    """ "Teenagers love spicy food" and "A good manager listens" do not say that some do."""
    verb, subject, following = clause.verb, clause.subject, clause.next_verb
    bare = subject.kind == "bare"
    if verb.tag == "MD":
        return bare or verb.lower != "will"
    if following.tag == "VBG" and verb.lower in BE:
        return False
    if any(word.lower in word_class("kind_adjectives") for word in clause.words[clause.subject_start : subject.end]):
        return True
    if verb.lower in BE and (following.lower in ("a", "an", "the") or following.tag in NOUN_TAGS):
        return True
    if not bare:
        return mentions(clause.adverbs + clause.rest[:1], ("always", "often", "never", "sometimes"))
    if verb.lower in BE:
        placed = following.lower in word_class("place_prepositions") | {"outdoors", "indoors", "together", "present"}
        return not (placed or following.lower in word_class("stative_participles") | {"gathered", "being"})
    lemma = verb_lemma(verb.lower)
    if lemma in word_class("stative_verbs") or clause.has_auxiliary or clause.adverbs:
        return True
    anchored = any(starts_noun_phrase(word) or word.tag in ("IN", "RP", "RB", "NNP") for word in clause.rest)
    return not (anchored and (lemma in word_class("scene_verbs") or (verb.tag == "VBD" and subject.animate)))


def parser_disagrees(clause: Clause) -> bool:
    """The parser made another finite verb the root, so one of us has the wrong main verb."""
    return any(predicate_of(clause.words[other.index]).dep == "ROOT" for other in clause.others)


def _embedded_start(clause: Clause) -> int:
    """Words inside a final relative or complement clause stay there, out of the negation's way."""
    later = [other for other in clause.others if other.index > clause.verb_index]
    return later[0].start if len(later) == 1 and later[0].role == "embedded" else len(clause.words)


def _inside_complement(clause: Clause, index: int) -> bool:
    return index > _embedded_start(clause) and all(word.text != "," for word in clause.rest)


def _is_operator(words: Sequence[Word], index: int, phrase: str) -> bool:
    """Tells "a pretty girl", "the most famous" and "too cold" from "pretty good", "most days" and "came too"."""
    word, before, following = words[index], at(words, index - 1), at(words, index + 1)
    if word.text[:1].isupper():
        return False
    if phrase in ("most", "least", "only", "few"):
        return before.lower != "the" and before.tag not in ("PRP$", "POS")
    if phrase in ("pretty", "just", "even", "still", "certain"):
        return word.tag != "JJ" or phrase == "certain"
    if phrase == "too":
        return following.tag not in ("JJ", "RB")
    if phrase == "a little":
        return at(words, index + 2).tag not in NOUN_TAGS or not is_animate(words[index + 2].lower)
    if phrase in ("kind of", "sort of"):
        return before.tag not in ("DT", "JJ", "WDT")
    if phrase == "used to":
        return word.tag == "VBD"
    return True


def _new_actor_acts(words: Sequence[Word], start: int) -> bool:
    first = at(words, start)
    if not (starts_noun_phrase(first) or first.tag in ("NNS", "JJ")):
        return False
    if first.lower in ("one", "another", "others", "both", "some") and at(words, start + 1).tag not in NOUN_TAGS:
        return True
    actor = noun_phrase(words, start)
    for index in range(start + 1, len(words)):
        if could_be_verb(words, index) and (actor.animate or (words[index].tag != "VBG" and index <= actor.end)):
            return True
    return actor.animate and words[start - 1].text == ","


def _has_blocking_front(clause: Clause) -> bool:
    """Only a plain place or time can stay in front: "On most evenings" and "Despite the rain" cannot."""
    front = clause.front
    if not front:
        return False
    if front[0].lower not in word_class("setting_words") or sum(word.text == "," for word in front) > 1:
        return True
    if any(other.index < clause.subject_start for other in clause.others):
        return True
    for index, word in enumerate(front):
        quantifier = noun_phrase(front, index).quantifier
        is_date = word.tag == "CD" and at(front, index + 1).tag != "NNS"
        if word.tag == "CC" or (quantifier and quantifier.pattern not in ("a", "an") and not is_date):
            return True
    return mentions(front, ("general", "particular", "times", "case", "cases", "opinion", "view", "theory", "all"))


def _joins_one_thing(words: Sequence[Word], index: int) -> bool:
    """ "black and white dog", "between X and Y", "Marks and Spencer", "May 5, 1990"."""
    before, after = words[index - 1], at(words, index + 1)
    if joins_modifiers(words, index) and words[index].lower != "but":
        return True
    if words[index].text == ",":
        return index + 2 == len(words) and before.tag in ("NNP", "CD") and after.tag in ("NNP", "CD")
    return words[index].lower == "and" and any(
        word.lower in ("between", "both") for word in words[max(0, index - 7) : index]
    )


def _raises_negation(clause: Clause) -> bool:
    words, position = clause.words, clause.verb_index
    while position < len(words) and (words[position].tag.startswith(("VB", "MD", "JJ"))):
        word = words[position].lower
        if word in word_class("neg_raising") or verb_lemma(word) in word_class("neg_raising"):
            takes_clause = any(later.tag == "TO" for later in words[position:]) or clause.own_end < len(words)
            return takes_clause or verb_lemma(word) in ("seem", "appear", "think", "believe", "recommend", "prefer")
        position = after_adverbs(words, position + 1)
    return clause.verb.lower in BE and at(clause.rest, 0).tag == "TO"
