"""The contradictory of a clause. Each construction is one small function, here or in `subjects` and `predicates`.

A construction returns None when it is not sure, and the caller falls back on "it is not the case that".
"""

from logicforms.realizers import scope
from logicforms.realizers.analysis import analyse
from logicforms.realizers.clause import Clause
from logicforms.realizers.predicates import negate_predicate
from logicforms.realizers.subjects import negate_existential, negate_quantified_subject
from logicforms.realizers.words import Unusable, Words, mentions


def contradictory(clause: Clause) -> Words | None:
    """The words of a direct contradictory, or None if English has none that is safe."""
    if [word.lower for word in clause.front if word.text != ","] == ["sometimes"] and not clause.subject.quantifies:
        clause = _with_adverb_inside(clause)
    if scope.blocks_any_negation(clause):
        return None
    if clause.pivot is not None:
        negated = negate_existential(clause)
    elif clause.subject.quantifies:
        negated = negate_quantified_subject(clause)
    else:
        predicate = negate_predicate(clause)
        negated = predicate and clause.subject_words + predicate
    return negated and _with_front(clause, negated)


def _with_adverb_inside(clause: Clause) -> Clause:
    """ "sometimes we walk" -> "we sometimes walk"."""
    position = clause.verb_index + clause.has_auxiliary
    try:
        return analyse([*clause.words[clause.subject_start : position], clause.words[0], *clause.words[position:]])
    except Unusable:
        return clause


def _with_front(clause: Clause, negated: Words) -> Words | None:
    """ "In a kitchen, ..." must move under the negation; "In 1998, ..." can stay."""
    if not mentions(clause.front, ("a", "an")):
        return clause.front + negated
    if clause.others or clause.front[0].tag != "IN":
        return None
    return negated + [word for word in clause.front if word.text != ","]
