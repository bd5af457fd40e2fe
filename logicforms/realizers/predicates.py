"""Negation of the predicate, under an unchanged subject. `negate_predicate` lists the constructions in order."""

from collections.abc import Sequence

from logicforms.realizers import scope
from logicforms.realizers.agreement import verb_number
from logicforms.realizers.both import with_both
from logicforms.realizers.clause import Clause
from logicforms.realizers.lexicon import inflect, table, verb_lemma, word_class
from logicforms.realizers.noun_phrases import is_measure
from logicforms.realizers.polarity import out_of_negation, under_negation, without_no
from logicforms.realizers.words import (
    BE,
    DO,
    HAVE,
    NOUN_TAGS,
    Word,
    Words,
    after_adverbs,
    at,
    mentions,
    phrase_at,
    spell,
)

# Past forms that are also the base form of another verb.
_BASE_FORMS = {
    "found": "find",
    "lay": "lie",
    "saw": "see",
    "fell": "fall",
    "felt": "feel",
    "wound": "wind",
    "bore": "bear",
}
_NOT_PREVERBAL = frozenset(
    {"outside", "outdoors", "inside", "indoors", "out", "here", "there", "too", "as", "back", "so"}
)


def negate_predicate(clause: Clause) -> Words | None:
    """Everything after the subject, negated."""
    head = clause.subject.head
    if (
        clause.subject.kind == "bare"
        and clause.subject.number is None
        and verb_number(clause.verb) != "singular"
        and head.tag in NOUN_TAGS
    ):
        return None
    owner = clause.words[clause.subject_start]
    if clause.subject.possessed and owner.tag in ("NN", "NNS", "JJ") and owner.text.islower():
        return None  # "women's team" may be "a women's team".
    if is_measure(head) and head.lower in word_class("proportions"):
        return None
    if _may_be_possession(clause):
        return None
    constructions = (_never, _aspect_adverb, remove_not, _negative_object, _must, _want, _auxiliary, _do_support)
    for construction in constructions:
        if predicate := construction(clause):
            return predicate
    return None


def _may_be_possession(clause: Clause) -> bool:
    """ "has painted walls": it has them, or it has painted them. "not" would have to choose."""
    participle, following = at(clause.rest, 0), at(clause.rest, 1)
    describes = participle.lower in word_class("describing_participles") and following.tag in ("NN", "NNS", "JJ")
    return clause.verb.lower in HAVE and clause.has_auxiliary and describes


def _never(clause: Clause) -> Words | None:
    """ "never eats" -> "sometimes eats"; "has never been" -> "has been"; "never came" -> "came at some point"."""
    before, tail = _split_at_adverb(clause, "never")
    positive = (
        out_of_negation(tail) if tail and not scope.blocks_not(clause) and with_both(clause) == clause.rest else None
    )
    if positive is None:
        return None
    if before and clause.verb.lower in HAVE:
        return before + positive
    if clause.verb.tag in ("VBD", "MD"):
        is_simple = (
            clause.own_end == len(clause.words)
            and clause.verb.lower not in ("can", "could")
            and _takes_plain_not(clause)
        )
        if not is_simple and clause.verb.tag == "VBD" and not before:
            return spell("at some point") + positive
        return before + positive + spell("at some point") if is_simple else None
    if verb_lemma(clause.verb.lower) in word_class("stative_verbs") or clause.next_verb.tag == "VBG":
        return None
    return before + spell("sometimes") + positive


def _aspect_adverb(clause: Clause) -> Words | None:
    """ "is still open" -> "is no longer open"; "sometimes closes" -> "never closes"."""
    for adverb, replacement in table("operators")["adverb_negations"].items():
        before, tail = _split_at_adverb(clause, adverb)
        if not tail or clause.verb.tag == "MD" or (replacement.startswith("not ") and not before):
            continue
        if scope.blocks_not(clause, ignoring=adverb) or mentions(tail, word_class("negative_words")):
            return None
        changed = out_of_negation(tail) if adverb.startswith("no ") else under_negation(tail, len(tail))
        return changed and before + spell(replacement) + changed
    return None


def _split_at_adverb(clause: Clause, adverb: str) -> tuple[Words, Words]:
    """The predicate's words before and after an adverb in its usual place; nothing if it is not there."""
    predicate = clause.words[clause.subject_end :]
    position = 1 if clause.has_auxiliary and not clause.adverbs else 0
    if not phrase_at(predicate, position, (adverb,)) or (position and clause.verb.lower in DO):
        return [], []
    return predicate[:position], predicate[position + len(adverb.split()) :]


def remove_not(clause: Clause) -> Words | None:
    """ "is not open" -> "is open"; "did not see anything" -> "saw something"."""
    if at(clause.rest, 0).lower != "not" or not clause.has_auxiliary or clause.adverbs or not _takes_plain_not(clause):
        return None
    if with_both(clause) != clause.rest:
        return None  # "Does not open on Mondays and Fridays" is heard as "on neither".
    rest = clause.rest[1:]
    if at(rest, len(rest) - 1).lower == "anymore" and clause.own_end == len(clause.words):
        rest = [Word("still", "RB"), *rest[:-1]]
    tail = None if scope.blocks_not(clause, ignoring="yet") else out_of_negation(rest)
    if (
        not tail
        or not _fit_under_not([word for word in tail[: after_adverbs(tail, 0)] if word in clause.rest])
        or tail[0].lower in ("usually", "generally", "very")
    ):
        return None
    if clause.verb.lower not in DO:
        return [clause.verb, *tail]
    position = after_adverbs(tail, 0)
    base = at(tail, position)
    if (base.tag != "VB" and base.lower not in word_class("scene_verbs")) or any(word.tag == "CC" for word in tail[:3]):
        return None
    form = base.lower if clause.verb.lower == "do" else inflect(base.lower, clause.verb.tag)
    return [*tail[:position], Word(form), *tail[position + 1 :]] if form else None


def _negative_object(clause: Clause) -> Words | None:
    """ "found no footprints" -> "found some footprints"."""
    positions = scope.negative_words(clause)
    has_modal = clause.verb.tag == "MD" and clause.verb.lower not in ("will", "would")
    if not positions or has_modal or clause.adverbs or scope.blocks_not(clause):
        return None
    verb = clause.next_verb if clause.has_auxiliary else clause.verb
    if clause.words[positions[0] - 1] is not verb or not verb.tag.startswith("VB") or verb.lower in BE:
        return None
    positive = without_no(clause.words[positions[0] :])
    return positive and clause.words[clause.subject_end : positions[0]] + positive


def _must(clause: Clause) -> Words | None:
    """ "must file" -> "does not have to file". The "must" of inference ("must have left") is left to the wrapper."""
    following = clause.next_verb.lower
    passive = following == "be" and at(clause.rest, 1).tag == "VBN"
    if clause.verb.lower != "must" or (following in word_class("stative_verbs") | {"be"} and not passive):
        return None
    number = "plural" if clause.subject.head.lower == "i" else clause.subject.number
    tail = _rest_under_not(clause)
    if number is None or tail is None:
        return None
    return spell("does not have to" if number == "singular" else "do not have to") + tail


def _want(clause: Clause) -> Words | None:
    """ "wants to leave" -> "has no wish to leave". "Does not want to leave" would be heard as "wants to stay"."""
    have = {"want": "have", "wants": "has", "wanted": "had"}.get(clause.verb.lower)
    if have is None or clause.adverbs or at(clause.rest, 0).lower != "to":
        return None
    tail = _rest_under_not(clause, ignoring="want")
    return tail and spell(f"{have} no wish") + tail


def _takes_plain_not(clause: Clause) -> bool:
    return clause.verb.tag != "MD" or clause.verb.lower in word_class("modals_under_not")


def _auxiliary(clause: Clause) -> Words | None:
    """ "is asleep" -> "is not asleep"; "can read" -> "cannot read"."""
    tail = _rest_under_not(clause) if clause.has_auxiliary and _takes_plain_not(clause) else None
    adverbs = _unemphatic(clause.adverbs)
    return tail and [clause.verb, Word("not", "RB", glued=clause.verb.lower == "can"), *adverbs, *tail]


def _do_support(clause: Clause) -> Words | None:
    """ "always locks" -> "does not always lock"."""
    verb, subject = clause.verb, clause.subject
    tail = None if clause.has_auxiliary else _rest_under_not(clause)
    lemma = verb.lower if verb.tag == "VBP" else _BASE_FORMS.get(verb.lower) or verb_lemma(verb.lower)
    if tail is None or lemma is None or verb_lemma(lemma) is None:
        return None
    if verb.tag == "VBD" and lemma != verb.lower:
        support = "did"
    elif verb_number(verb) == "singular":
        support = "does"
    elif (subject.number == "singular" and not subject.collective) or verb.tag == "VBD":
        support = "did" if inflect(lemma, "VBD") == verb.lower else ""  # "The committee cut the grant."
    else:
        support = "do"
    return [*spell(f"{support} not"), *_unemphatic(clause.adverbs), Word(lemma), *tail] if support else None


def _rest_under_not(clause: Clause, ignoring: str = "") -> Words | None:
    """What follows the verb, as it reads under "not"; None if "not" would not cover it."""
    if (
        scope.negative_words(clause)
        or scope.blocks_not(clause, ignoring)
        or not _fit_under_not(_unemphatic(clause.adverbs))
    ):
        return None
    marked = with_both(clause)
    if marked is None:
        return None
    rest = _unemphatic(marked[:1]) + marked[1:]
    position = after_adverbs(rest, 0)
    if mentions(rest, word_class("emphatic")) or (
        clause.verb.lower in BE and phrase_at(rest, position, ("some of", "someone", "somebody", "something"))
    ):
        return None
    modifies_predicate = at(rest, position).tag in ("VBN", "VBG", "VB", "JJ", "DT")
    if clause.has_auxiliary and modifies_predicate and not _fit_under_not(rest[:position]):
        return None
    return under_negation(rest, len(rest) - (len(clause.words) - clause.own_end))


def _unemphatic(words: Sequence[Word]) -> Words:
    return [word for word in words if word.lower not in word_class("emphatic")]


def _fit_under_not(adverbs: Sequence[Word]) -> bool:
    return all(word.lower in word_class("under_not") or word.lower in _NOT_PREVERBAL for word in adverbs)
