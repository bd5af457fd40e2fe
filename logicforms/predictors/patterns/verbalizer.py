"""A verbalizer: the words, or the ranges of a score, that stand for each label."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import normalize

from logicforms.corpus.labels import label_key, label_meanings
from logicforms.corpus.rows import excerpt
from logicforms.errors import InputError
from logicforms.records import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL, NOT_ENTAILMENT

MAX_WORDS = 100
NUMBER = r"-?\d+(?:\.\d+)?"
_RANGE = re.compile(rf"(?P<low>{NUMBER})?\.\.(?P<high>{NUMBER})?")
_SPELLINGS = label_meanings(keys=(), given={}, class_names=())
_FORMS = "write entailment=yes|true,neutral=maybe,contradiction=no, or just the words in that order"

VerbalizerSource = str | Mapping[str, str | Sequence[str]]


@dataclass(frozen=True, slots=True)
class Verbalizer:
    """An answer is a label, or for a word that two labels share, the denial of the third, such as `not_neutral`."""

    name: str
    words: Mapping[str, str]
    """The answer for each word."""
    ranges: Sequence[tuple[float, float, str]] = ()
    """In place of words: the answer for each score from the first number up to, but without, the second."""

    @property
    def answers(self) -> list[str]:
        return list(dict.fromkeys([*self.words.values(), *(answer for _, _, answer in self.ranges)]))

    @property
    def needs_three_labels(self) -> bool:
        """Whether a word joins entailment with a label that two-way data does not tell from the third."""
        return any(answer not in (*LABELS, NOT_ENTAILMENT) for answer in self.answers)


def word_key(text: str) -> str:
    """Case, spacing and the punctuation around a word do not matter, unless there is nothing else."""
    text = " ".join(normalize("NFKC", text).casefold().split())
    return text if _RANGE.fullmatch(text) else text.strip(" .,;:!*\"'`“”‘’。") or text


def parse_verbalizer(source: VerbalizerSource) -> Verbalizer:
    """
    >>> parse_verbalizer("entailment=yes|true,neutral=no,contradiction=no").words
    {'yes': 'entailment', 'true': 'entailment', 'no': 'not_entailment'}
    """
    try:
        entries = list(_from_text(source) if isinstance(source, str) else _from_mapping(source))
        name = source.strip() if isinstance(source, str) else ",".join(f"{label}={word}" for label, word in entries)
        return _checked(name, entries)
    except ValueError as error:
        raise InputError(f"the verbalizer {excerpt(source)}: {error}") from None


def parse_verbalizers(sources: VerbalizerSource | Sequence[VerbalizerSource] | None) -> tuple[Verbalizer, ...]:
    """One or several. A list of bare words is one."""
    if sources is None or not isinstance(sources, list | tuple):
        return () if sources is None else (parse_verbalizer(sources),)  # type: ignore[arg-type]
    if sources and all(isinstance(source, str) and not re.search("[,;]", source) for source in sources):
        return (parse_verbalizer(",".join(map(str, sources))),)
    return tuple({each.name: each for each in map(parse_verbalizer, sources)}.values())


def _from_text(text: str) -> Iterator[tuple[str, str]]:
    items = text.strip(" ,;").split(";" if ";" in text else ",")
    if "=" not in text:
        if len(items) not in (2, 3):
            raise ValueError(_FORMS)
        labels = LABELS if len(items) == 3 else (ENTAILMENT, NOT_ENTAILMENT)
        items = [f"{label}={item}" for label, item in zip(labels, items, strict=True)]
    for item in items:
        label, is_named, words = item.partition("=")
        if not is_named:
            raise ValueError(f"{excerpt(item)} has no label; {_FORMS}")
        yield from _from_mapping({label: re.split("[|,]", words)})


def _from_mapping(mapping: object) -> Iterator[tuple[str, str]]:
    if not isinstance(mapping, Mapping):
        raise ValueError(_FORMS)
    for name, words in mapping.items():
        label = _SPELLINGS.get(label_key(name))
        if label is None:
            raise ValueError(f"{excerpt(name)} is none of {', '.join(LABELS)}, {NOT_ENTAILMENT}")
        for word in words if isinstance(words, list | tuple) and words else [words]:
            if not isinstance(word, str) or not word.strip():
                raise ValueError(f"{label} needs a word, not {excerpt(word)}")
            yield label, " ".join(word.split())


def _checked(name: str, entries: Sequence[tuple[str, str]]) -> Verbalizer:
    if len(entries) > MAX_WORDS:
        raise ValueError(f"it has more than {MAX_WORDS} words")
    words = {
        word: _answer(word, (label for label, other in entries if word_key(other) == word_key(word)))
        for _, word in entries
    }
    if len(set(words.values())) < 2:
        raise ValueError("it must tell at least two labels apart")
    bounds = [(match, answer) for word, answer in words.items() if (match := _RANGE.fullmatch(word))]
    if not bounds:
        return Verbalizer(name, words)
    if len(bounds) < len(words):
        raise ValueError("it mixes words with ranges")
    ranges = sorted((float(x["low"] or -math.inf), float(x["high"] or math.inf), answer) for x, answer in bounds)
    if any(low >= high for low, high, _ in ranges) or any(left[1] > right[0] for left, right in pairwise(ranges)):
        raise ValueError("its ranges overlap, or one is empty")
    return Verbalizer(name, {}, ranges)


def _answer(word: str, labels: Iterable[str]) -> str:
    meant = {each for label in labels for each in ((NEUTRAL, CONTRADICTION) if label == NOT_ENTAILMENT else (label,))}
    if len(meant) == len(LABELS):
        raise ValueError(f"{excerpt(word)} stands for every label")
    return meant.pop() if len(meant) == 1 else f"not_{(set(LABELS) - meant).pop()}"


LABEL_NAMES = parse_verbalizer(",".join(LABELS))
