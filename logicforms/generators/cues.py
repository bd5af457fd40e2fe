"""Numbers that describe a pair without understanding it. A label that they predict is a shortcut."""

import re
from collections import Counter
from itertools import pairwise

from logicforms.records import Pair

_WORD = re.compile(r"n't|\w+?(?=n't)|\w+")
_NEGATIONS = ("not", "n't", "no", "never", "nobody", "nothing", "none", "cannot", "fewer", "false")
_CONNECTIVES = ("if", "then", "only", "unless", "whenever", "either", "or", "and", "both", "but", "neither", "exactly")

NEGATIONS_AND_CONNECTIVES = "negation and connective counts"
OVERLAP = "overlap"
LENGTH = "length"

Cue = tuple[str, str, str]
"""Its family, the side that it looks at (`premise`, `hypothesis` or `pair`), and its name."""


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("’", "'"))


def cues_of(pair: Pair) -> dict[Cue, float]:
    """The same cues, in the same order, for every pair."""
    cues: dict[Cue, float] = {}
    premise, hypothesis = words_of(pair.premise), words_of(pair.hypothesis)
    negations = 0
    for side, text, words in (("premise", pair.premise, premise), ("hypothesis", pair.hypothesis, hypothesis)):
        counts = Counter(words)
        negated = sum(counts[word] for word in _NEGATIONS)
        negations += negated
        cues[NEGATIONS_AND_CONNECTIVES, side, "negations"] = negated
        cues[NEGATIONS_AND_CONNECTIVES, side, "parity of negations"] = negated % 2
        for word in _CONNECTIVES:
            cues[NEGATIONS_AND_CONNECTIVES, side, f'count of "{word}"'] = counts[word]
        cues[LENGTH, side, "words"] = len(words)
        cues[LENGTH, side, "distinct words"] = len(counts)
        cues[LENGTH, side, "sentences"] = text.count(". ") + 1
        cues[LENGTH, side, "commas"] = text.count(",")
    cues[NEGATIONS_AND_CONNECTIVES, "pair", "parity of negations"] = negations % 2
    cues[LENGTH, "pair", "ratio of lengths"] = len(hypothesis) / max(1, len(premise))

    new_words, bigrams = set(hypothesis).difference(premise), set(pairwise(hypothesis))
    cues[OVERLAP, "pair", "words new in the hypothesis"] = len(new_words)
    cues[OVERLAP, "pair", "share of hypothesis words in the premise"] = 1 - len(new_words) / max(
        1, len(set(hypothesis))
    )
    cues[OVERLAP, "pair", "share of hypothesis bigrams in the premise"] = len(
        bigrams.intersection(pairwise(premise))
    ) / max(1, len(bigrams))
    whole, part = f" {' '.join(premise)} ", f" {' '.join(hypothesis)} "
    cues[OVERLAP, "pair", "times that the premise quotes the hypothesis"] = whole.count(part)
    cues[OVERLAP, "pair", "place of that quotation"] = whole.find(part) / len(whole)
    cues[OVERLAP, "pair", "premise ends with the hypothesis"] = whole.endswith(part)
    return cues
