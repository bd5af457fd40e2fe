"""String comparison: which of a verbalizer's answers a written reply gives."""

import re
from dataclasses import replace

from logicforms.models.backend import Kind, Reply
from logicforms.predictors.answers import AnswerReader, marking_refusal
from logicforms.predictors.patterns.verbalizer import NUMBER, Verbalizer, word_key
from logicforms.predictors.predictor import prediction_from
from logicforms.predictors.wording import PROMPTS
from logicforms.records import LABELS, NOT_ENTAILMENT, Prediction

_SCORE = re.compile(rf"(?:[\w ]{{1,30}}:)?[\s*]*({NUMBER})[\s*]*(?:(?:/|out of) ?\d+)?[\s*]*(?:$|\n|[.,;:(](?!\d))")


class ReplyReader:
    """A seq2seq model must write a word and nothing else. Others may say it in a sentence, or go on after it."""

    def __init__(self, verbalizer: Verbalizer, kind: Kind) -> None:
        self._verbalizer, self._kind = verbalizer, kind
        self._answers = {word_key(word): answer for word, answer in verbalizer.words.items()}
        ways: dict[str, list[str]] = {}
        for word, answer in self._answers.items():
            inflected = PROMPTS["instruction"]["three_way"]["words"].get(word, ()) if word == answer else ()
            ways.setdefault(answer, []).extend({word, word.replace("_", " "), *inflected})
        are_names = self._answers.keys() <= {*LABELS, NOT_ENTAILMENT}
        self._in_prose = AnswerReader(ways, words_are_common=not are_names)

    def prediction(self, reply: Reply) -> Prediction:
        if self._kind == "seq2seq":
            if reply.status == "truncated" and not any(word.startswith(word_key(reply.text)) for word in self._answers):
                # More tokens would not have made it one of the words.
                return prediction_from(replace(reply, status="ok"), None)
            return prediction_from(reply, self._exact(reply.text) if reply.status == "ok" else None)
        first_line, has_more, _ = reply.text.partition("\n")
        # A model that only continues text goes on to make up and answer further examples.
        answer = self._exact(first_line) if self._kind == "causal" and has_more else None
        answer = answer or self._loose(reply.text, complete=reply.status == "ok")
        return prediction_from(marking_refusal(reply) if answer is None else reply, answer)

    def _exact(self, text: str) -> str | None:
        if self._verbalizer.ranges:
            return self._in_range(text) if re.fullmatch(NUMBER, text) else None
        return self._answers.get(word_key(text))

    def _loose(self, text: str, *, complete: bool) -> str | None:
        if self._verbalizer.ranges:
            score = _SCORE.match(text)
            return self._in_range(score[1]) if score else None
        if self._kind == "causal" and (answer := self._in_prose.read(text.partition("\n")[0], complete=False)):
            return answer
        return self._answers.get(word_key(text)) or self._in_prose.read(text, complete=complete)

    def _in_range(self, number: str) -> str | None:
        return next((answer for low, high, answer in self._verbalizer.ranges if low <= float(number) < high), None)
