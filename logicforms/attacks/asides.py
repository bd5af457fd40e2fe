"""A true remark that sets another topic of the context aside: "The text also mentions corn, but who built the mill?"

A model that matches words is drawn to that topic. The question after the remark is unchanged.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from logicforms.attacks.distances import words_of
from logicforms.attacks.edits import Edit, Target, Token, tokenized
from logicforms.attacks.syntax import opening
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import is_number, is_stop_word, wording
from logicforms.predictors.answer_scores import answer_f1
from logicforms.records import Guess, SpanQuestion

_RIVALS = 4
_REACH = 90
"""Characters on either side of a rival answer in which topics are sought."""


def asides(targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
    """The topics are common nouns next to the answers that the model ranks after its own."""
    places = [(index, rival) for index, target in enumerate(targets) for rival in _rivals(target)]
    reaches = [(targets[index].passage, max(0, rival.start - _REACH), rival) for index, rival in places]
    excerpts = [passage[start : rival.start + len(rival.answer) + _REACH] for passage, start, rival in reaches]
    edits: list[list[Edit]] = [[] for _ in targets]
    for (index, rival), tokens in zip(places, tokenized(excerpts, tools.spacy_model), strict=True):
        start = min(rival.start, _REACH)
        # The excerpt may begin and end inside a word.
        topics = _topics(targets[index], tokens[1:-1], start, start + len(rival.answer))
        for named in filter(None, (topics[:2], topics[:1])):
            remark = wording()["frames"]["aside"].format(" and ".join(named))
            edits[index].append(Edit("aside", (opening(targets[index], remark),)))
    return [own[::2] + own[1::2] for own in edits]


def _rivals(target: Target) -> list[Guess]:
    example = target.example
    if not isinstance(example, SpanQuestion) or not target.tokens:
        return []
    rivals: list[Guess] = []
    for guess in target.prediction.guesses[1:]:
        is_apart = all(abs(guess.start - other.start) > _REACH // 3 for other in rivals)
        if guess.start >= 0 and is_apart and answer_f1(example, guess.answer) == 0:
            rivals.append(guess)
    return rivals[:_RIVALS]


def _topics(target: Target, tokens: Sequence[Token], start: int, end: int) -> list[str]:
    """Nearest first. None shares a word with the question or its answer."""
    assert isinstance(target.example, SpanQuestion)
    taken = {*words_of(target.text), *(word for span in target.example.answers for word in words_of(span.text))}
    distances = {}
    for phrase in _noun_phrases(tokens):
        is_outside = phrase[-1].end <= start or phrase[0].start >= end
        if is_outside and not any(token.lower in taken for token in phrase):
            before = next((token.lower for token in tokens if token.index == phrase[0].index - 1), "")
            article = [before] if before in ("a", "an", "the") else ["the"] * (phrase[-1].tag == "NN")
            text = " ".join([*article, *(token.text for token in phrase)])
            distances[text] = max(start - phrase[-1].end, phrase[0].start - end)
    return sorted(distances, key=distances.__getitem__)


def _noun_phrases(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    for is_nominal, run in groupby(tokens, lambda token: token.tag[:2] in ("JJ", "NN")):
        phrase = list(run)
        is_plain = all(each.text.islower() and each.text.isalpha() and not is_number(each.text) for each in phrase)
        is_plain = is_plain and not any(is_stop_word(each.text) for each in phrase)
        if is_nominal and is_plain and phrase[-1].tag in ("NN", "NNS"):
            yield phrase
