"""Substitutions that keep a text's meaning, with no WordNet: a bundled thesaurus, checked by a masked model."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from logicforms.attacks.edits import Edit, Splice, Target, Token, substitution
from logicforms.attacks.synonyms import gap_at
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import (
    AUXILIARIES,
    inflected_like,
    is_protected,
    is_stop_word,
    lemma_of,
    part_of,
    wording,
)
from logicforms.models.gaps import UNSCORED

_LEAST_FIT = -10.0
"""The log-probability below which a listed synonym is taken to be of another sense."""


@cache
def thesaurus(part: str) -> dict[str, list[str]]:
    synonyms: dict[str, list[str]] = {}
    for row in wording()["synonyms"][part].strip().splitlines():
        mutual, _, one_way = row.partition(">")
        for word in mutual.split():
            others = [other.replace("_", " ") for other in (*mutual.split(), *one_way.split()) if other != word]
            synonyms[word] = list(dict.fromkeys([*synonyms.get(word, ()), *others]))
    return synonyms


def safe_synonyms(targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
    """Listed synonyms that a masked language model finds fit for the sentence.

    The model's own proposals are not used: opposites and siblings are as likely to it as synonyms.
    """
    places = [
        (index, token, gap_at(target, token, "paired", words))
        for index, target in enumerate(targets)
        for token in _free_words(target)
        if (words := _listed(target, token))
    ]
    replies = tools.masked.ask((gap for _, _, gap in places), None)
    edits: list[list[Edit]] = [[] for _ in targets]
    for (index, token, gap), reply in zip(places, replies, strict=True):
        edits[index] += [substitution(targets[index], token, word, "synonym") for word in _fitting(gap.fits(reply))]
    return edits


def _fitting(fits: dict[str, float]) -> list[str]:
    """A rare word or a phrase has no score, and passes unless all the others fail, which points to another sense."""
    scored = [fit for fit in fits.values() if fit != UNSCORED]
    return [word for word, fit in fits.items() if fit >= _LEAST_FIT] if max(scored, default=0) >= _LEAST_FIT else []


def _free_words(target: Target) -> Iterator[Token]:
    # A verb in first place gives an order, as in "Name a river".
    for token in target.tokens[1:]:
        is_open = part_of(token) and token.text.isalpha() and token.lower not in AUXILIARIES
        is_open = is_open and (not is_stop_word(token.lower) or token.lower in thesaurus("ADV"))
        if is_open and not is_protected(target, token) and not _is_in_a_term(target, token):
            yield token


def _is_in_a_term(target: Target, token: Token) -> bool:
    """ "prime number", "give up" and "take place" do not survive the change of one word."""
    children = target.children(token)
    if any(child.dep == "prt" for child in children) or token.dep == "prt":
        return True
    if token.lower == "place" and token.index and lemma_of(target.tokens[token.index - 1].lower, "VBD") == "take":
        return True
    pairs = [(child, token) for child in children] + [(token, target.tokens[token.head])]
    for first, second in pairs:
        if first.index + 1 == second.index and first.dep in ("compound", "amod"):
            uses = target.passage.lower().count(f"{first.lower} {lemma_of(second.lower, second.tag)}")
            if uses > (first.dep == "amod"):
                return True
    return False


def _listed(target: Target, token: Token) -> list[str]:
    """A phrase cannot be checked by the masked model, so it replaces only a verb that no preposition follows."""
    found = thesaurus(part_of(token) or "").get(lemma_of(token.lower, token.tag), [])
    following = target.tokens[token.index + 1 : token.index + 2]
    is_bound = any(after.tag in ("TO", "PRP") or (after.tag == "IN" and after.lower != "by") for after in following)
    forms = (inflected_like(token, word) for word in found if " " not in word or not is_bound)
    return [form for form in forms if form and form != token.lower]


def set_phrases(targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
    """ "prior to" for "before", and the like."""
    return [list(_set_phrases(target)) for target in targets]


def _set_phrases(target: Target) -> Iterator[Edit]:
    for pattern, others in wording()["phrases"].items():
        for found in re.finditer(pattern, target.text, re.IGNORECASE):
            inside = [token for token in target.tokens if found.start() <= token.start < found.end()]
            if not any(is_protected(target, token) for token in inside):
                word = inside[0].index if inside else -1
                yield from (
                    Edit("phrase", (Splice(*found.span(), new),), word) for new in others if new != found[0].lower()
                )
