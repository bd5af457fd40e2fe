"""What a variant must keep of its original. A rejected variant costs no query."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from logicforms.attacks.distances import modification_rate, words_of
from logicforms.attacks.recipe import Variant
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import QUESTION_WORDS, is_negation, is_number, is_protected

_CONTRACTED_NOT = re.compile(r"n['’]t\b")


@dataclass(frozen=True)
class Similar:
    """The cosine of the two sentence embeddings is above `least`."""

    least: float

    def __call__(self, variants: Sequence[Variant], tools: Tools) -> list[float]:
        cosines = tools.similarities((variant.target.text, variant.text) for variant in variants)
        return [cosine if cosine > self.least else 0.0 for cosine in cosines]


@dataclass(frozen=True)
class FewChanges:
    """At most this share of the words is changed. One word may always be."""

    most: float

    def __call__(self, variants: Sequence[Variant], tools: Tools) -> list[bool]:
        return [
            len(variant.edits) == 1 or modification_rate(variant.target.text, variant.text) <= self.most
            for variant in variants
        ]


def keeps_protected_words(variants: Sequence[Variant], tools: Tools) -> list[bool]:
    """No protected word is lost, and no question word, number or negation is added."""
    return list(map(_keeps_protected_words, variants))


def _keeps_protected_words(variant: Variant) -> bool:
    target = variant.target
    protected = Counter(word for token in target.tokens if is_protected(target, token) for word in words_of(token.text))
    before, after = Counter(words_of(target.text)), Counter(words_of(variant.text))
    is_added = any(word in QUESTION_WORDS or is_number(word) or is_negation(word) for word in after - before)
    is_lost = any(after[word] < min(count, before[word]) for word, count in protected.items())
    negations = (len(_CONTRACTED_NOT.findall(text)) for text in (target.text, variant.text))
    return not is_added and not is_lost and len(set(negations)) == 1
