"""Checks on a model's negation. They are strict: a right answer that is refused only costs a wrapper."""

import re
from collections import Counter

from logicforms.realizers.lexicon import noun_lemma, verb_lemma, word_class
from logicforms.realizers.propositions import WRAPPER, Proposition

_CONTRACTED = (
    ("won't", "will not"),
    ("can't", "can not"),
    ("cannot", "can not"),
    ("n't", " not"),
    ("no one", "nobody"),
)
# Words that a negation may add, drop or exchange.
_GRAMMATICAL = frozenset(
    """a an the any some there be do not no single ever yet already either or and both it case that than at least most
    more fewer less anyone anybody anything anywhere someone somebody something somewhere nobody nothing nowhere none
    never sometimes longer still 's to have must""".split()  # noqa: SIM905
)
_NEGATIVE = frozenset({"not", "no", "never", "nobody", "nothing", "nowhere", "none", "neither", "fewer", "less"})
_VERB_NOT = re.compile(
    r"\b(?:is|are|am|was|were|do|does|did|has|have|had|can|could|will|would|may|might|must|shall|should) not\b"
)


def fault_in(sentence: str, statement: Proposition, negation: Proposition) -> str | None:
    """Why the answer cannot be used, or None. Both propositions are the rules' analyses of the two lines."""
    if statement.method == "skip" or negation.method == "skip":
        return "not one finite sentence"
    said, denied = _tokens(statement.statement), _tokens(negation.statement)
    if denied == _tokens(statement.negation) or denied == _tokens(WRAPPER) + said:
        return None if _content(said) <= _content(_tokens(sentence)) else "content words changed"
    if _content(said) != _content(denied) or not _content(said) <= _content(_tokens(sentence)):
        return "content words changed"
    if _negatives(said) == _negatives(denied):
        return "polarity unchanged"
    # The rules read the answer back: negating it must give the statement again, up to grammatical words.
    if (
        negation.method == "direct"
        and _skeleton(_tokens(negation.negation)) == _skeleton(said)
        and statement.method == "direct"
    ):
        return None
    return None if _is_safe_rewording(said, denied) else "only a contrary, or of unclear scope"


def _is_safe_rewording(said: list[str], denied: list[str]) -> bool:
    """Forms that the rules do not write, but that are contradictory whatever the words around them."""
    if (
        denied[:2] == ["either", *denied[1:2]]
        and denied.count("or") == 1
        and said.count("and") + said.count("but") == 1
    ):
        left, right = denied[1 : denied.index("or")], denied[denied.index("or") + 1 :]
        return not _negatives(said) and _negatives(left) == _negatives(right) == 1 and _indefinites(left + right, said)
    if "both" in denied and "both" not in said and _negatives(denied) == _negatives(said) + 1:
        return said.count("and") == 1 and _indefinites(denied, said) and not set(said) & word_class("outscope_negation")
    return (
        denied[:1] == ["not"] and denied[1:] == said and said[0] in ("both", "many", "much", "every", "all", "everyone")
    )


def _indefinites(denied: list[str], said: list[str]) -> bool:
    """ "A boy does not drum" is no denial of "a boy drums", in any frame."""
    return not (said[0] in ("a", "an", "some") and _VERB_NOT.search(" ".join(denied)))


def _tokens(text: str) -> list[str]:
    text = text.lower().replace("’", "'")
    for contracted, spelled in _CONTRACTED:
        text = text.replace(contracted, spelled)
    return re.findall(r"'s\b|[^\W_]+", text)


def _lemma(token: str) -> str:
    return verb_lemma(token) or noun_lemma(token)


def _content(tokens: list[str]) -> set[str]:
    return set(map(_lemma, tokens)) - _GRAMMATICAL - {"but"}


def _negatives(tokens: list[str]) -> int:
    return sum(token in _NEGATIVE for token in tokens) + " ".join(tokens).count("at most")


def _skeleton(tokens: list[str]) -> Counter[str]:
    same = {"an": "a", "some": "a", "any": "a", "somebody": "someone"}
    return Counter(same.get(token, token) for token in tokens if token not in ("there", "is", "are"))
