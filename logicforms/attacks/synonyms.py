"""Word substitutions as the published attacks make them: from WordNet, or from a masked language model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from logicforms.attacks.edits import Edit, Target, Token, substitution
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import content_words, inflected_like, is_stop_word, lemma_of, part_of
from logicforms.models.gaps import Gap


@dataclass(frozen=True)
class EachWord:
    """Edits from a function of one word, such as `EachWord(lambda word: [word.upper()])`. Stop words are left alone."""

    replacements: Callable[[str], Iterable[str]]
    kind: str = "word"

    def __call__(self, targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
        return [
            [
                substitution(target, token, word, self.kind)
                for token in content_words(target)
                for word in self.replacements(token.text)
                if word != token.text
            ]
            for target in targets
        ]


@dataclass(frozen=True)
class WordNetSynonyms:
    """One-word synonyms with the same part of speech, in the same inflection."""

    most: int = 50

    def __call__(self, targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
        return [
            [
                substitution(target, token, word, "synonym")
                for token in content_words(target)
                for word in self._synonyms(token, tools)[: self.most]
            ]
            for target in targets
        ]

    def _synonyms(self, token: Token, tools: Tools) -> list[str]:
        part = part_of(token)
        found = tools.wordnet.synonyms(lemma_of(token.lower, token.tag), part) if part else []
        forms = (inflected_like(token, word) for word in found if word.isalpha())
        return [form for form in dict.fromkeys(forms) if form and form.lower() != token.lower]


@dataclass(frozen=True)
class MaskedWords:
    """What a masked language model would put in a word's place, with the word left in view as in BERT-Attack."""

    most: int = 48

    def __call__(self, targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
        places = [(index, token) for index, target in enumerate(targets) for token in content_words(target)]
        gaps = [gap_at(targets[index], token, "visible") for index, token in places]
        edits: list[list[Edit]] = [[] for _ in targets]
        for (index, token), gap, reply in zip(places, gaps, tools.masked.ask(gaps, None), strict=True):
            words = [word for word in gap.proposals(reply) if is_another_word(token, word)]
            edits[index] += [substitution(targets[index], token, word, "masked word") for word in words[: self.most]]
        return edits


def gap_at(target: Target, token: Token, view: str, wanted: Iterable[str] = ()) -> Gap:
    left, right = target.text[: token.start], target.text[token.end :]
    return Gap(left, token.text, right, "paired" if view == "paired" else "visible", tuple(wanted))


def is_another_word(token: Token, word: str) -> bool:
    """Neither a stop word nor a form of the same word."""
    word = word.lower()
    return len(word) > 1 and not is_stop_word(word) and lemma_of(word, token.tag) != lemma_of(token.lower, token.tag)
