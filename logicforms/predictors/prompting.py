"""Predictions from models that write text: zero-shot, few-shot and with a chain of thought, or by likelihood."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from logicforms.arguments import refuse_outside
from logicforms.errors import InputError
from logicforms.models.backend import Chat, Decoding, Reply
from logicforms.models.model import Model
from logicforms.predictors.answers import marking_refusal
from logicforms.predictors.predictor import Predictor, prediction_from
from logicforms.predictors.shots import choose_shots
from logicforms.predictors.wording import Wording
from logicforms.progress import Progress, no_progress
from logicforms.records import Item, Pair, Prediction

SCHEMES = ("string", "likelihood", "likelihood-per-character", "letter")
_NEXT_EXAMPLE = re.compile(r"\n(?:Premise|Passage):")


class PromptingPredictor(Predictor):
    """`data` is the file that it will be asked about: a benchmark brings its own labels, prompts and examples."""

    def __init__(
        self,
        model: Model,
        data: Sequence[Item] = (),
        *,
        shots: int = 0,
        shots_from: Sequence[Item] | None = None,
        cot: bool = False,
        max_tokens: int | None = None,
        prompts: str | None = None,
        scheme: str | None = None,
        temperature: float | None = None,
        seed: int = 0,
        turn: int = 0,
    ) -> None:
        self.model = model
        self._scheme = scheme or "string"
        self._cot = cot
        _check(model, self._scheme, prompts, max_tokens, temperature)
        is_local = model.kind in ("seq2seq", "causal")
        self._wording = Wording(
            "seq2seq" if model.kind == "seq2seq" else "instruction",
            data,
            from_file=prompts == "file" if prompts else not is_local,
            cot=cot,
            by_text=self._scheme.startswith("likelihood"),
        )
        if prompts == "file" and not self._wording.from_file:
            raise InputError("--prompts file: the data has no prompts of its own")
        self._shots = choose_shots(data, shots_from, shots, seed)
        # A local batch lasts as long as its longest reply, while an endpoint spends only what each reply needs.
        self._decoding = Decoding(max_tokens or ((384 if cot else 24) if is_local else (2048 if cot else 512)))
        if temperature:
            self._decoding = replace(self._decoding, temperature=temperature, seed=(seed * 1000 + turn) % 2**31)
        self.settings = {
            "prompts": "file" if self._wording.from_file else "ours",
            "prompt": self._wording.digest(data[0] if data else Pair("", "", "", None)),
            "shots": shots,
            "examples": self._shots.digest if shots else None,
            "cot": cot,
            "scheme": self._scheme,
            "max_tokens": self._decoding.max_tokens if self._scheme == "string" else None,
            "temperature": temperature or None,
        }

    def prompt(self, example: Item) -> Chat:
        return self._wording.prompt(example, self._shots.for_item(example))

    def predict(self, examples: Sequence[Item], progress: Progress = no_progress) -> list[Prediction]:
        if self._scheme == "string":
            replies = self.model.complete(map(self.prompt, examples), self._decoding, progress)
            return list(map(self._written, examples, replies))
        answers = [self._wording.answers(example) for example in examples]
        asked = ((self.prompt(example), list(ways.values())) for example, ways in zip(examples, answers, strict=True))
        return list(map(self._likeliest, answers, self.model.score(asked, progress)))

    def _written(self, item: Item, reply: Reply) -> Prediction:
        answer = self._read(item, reply)
        return prediction_from(marking_refusal(reply) if answer is None else reply, answer)

    def _read(self, item: Item, reply: Reply) -> str | None:
        # A model that only continues text goes on to make up and answer further examples.
        own, *rest = _NEXT_EXAMPLE.split(reply.text, maxsplit=1)
        if rest and (answer := self._wording.read(item, own, complete=False)):
            return answer
        if rest and not self._cot and self.model.kind == "causal":
            return None
        return self._wording.read(item, reply.text, complete=reply.status == "ok")

    def _likeliest(self, answers: dict[str, str], reply: Reply) -> Prediction:
        if reply.status != "ok":
            return prediction_from(reply, None)
        per_character = self._scheme == "likelihood-per-character"
        scores = {
            answer: score / (len(text) if per_character else 1)
            for (answer, text), score in zip(answers.items(), reply.scores, strict=True)
        }
        best = max(scores, key=scores.__getitem__)
        confidence = None if per_character else round(1 / sum(math.exp(x - scores[best]) for x in scores.values()), 3)
        shown = ", ".join(f"{answer} {score:.3f}" for answer, score in scores.items())
        return prediction_from(replace(reply, text=shown), best, confidence)


def _check(model: Model, scheme: str, prompts: str | None, max_tokens: int | None, temperature: float | None) -> None:
    refuse_outside(1, max_tokens=max_tokens)
    refuse_outside(0, 2, temperature=temperature)
    if prompts not in (None, "file", "ours"):
        raise InputError(f"--prompts is file or ours, not {prompts}")
    if scheme not in SCHEMES:
        raise InputError(f"--scheme is one of {', '.join(SCHEMES)}, or one of patterns, such as token; not {scheme}")
    if scheme != "string" and model.kind not in ("seq2seq", "causal"):
        raise InputError(f"--scheme {scheme} needs a local model; {model.name} gives no likelihoods")
