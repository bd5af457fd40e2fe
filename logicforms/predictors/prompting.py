"""Predictions from models that write text: zero-shot, few-shot and with a chain of thought."""

import re
import tomllib
from collections.abc import Sequence
from importlib.resources import files

from logicforms.errors import InputError
from logicforms.models.backend import Decoding, Reply
from logicforms.models.model import Model
from logicforms.predictors.answers import AnswerReader
from logicforms.predictors.predictor import Predictor, prediction_from
from logicforms.predictors.shots import Shot, Shots
from logicforms.progress import Progress, no_progress
from logicforms.records import Pair, Prediction
from logicforms.seeding import stable_id

_PROMPTS = tomllib.loads(files(__package__).joinpath("prompts.toml").read_text(encoding="utf-8"))
_NEXT_EXAMPLE = re.compile(r"\nPremise:")


class PromptingPredictor(Predictor):
    def __init__(
        self,
        model: Model,
        *,
        shots: int = 0,
        shots_from: Sequence[Pair] | None = None,
        cot: bool = False,
        max_tokens: int | None = None,
        seed: int = 0,
    ) -> None:
        if max_tokens is not None and max_tokens < 1:
            raise InputError(f"--max-tokens must be at least 1, not {max_tokens}")
        bundled = [Shot(id="", **example) for example in _PROMPTS["examples"]]
        self.model = model
        self._cot = cot
        self._style = _PROMPTS["seq2seq" if model.kind == "seq2seq" else "instruction"]
        self._reader = AnswerReader(self._style["words"], words_are_common=self._style["words_are_common"])
        self._shots = Shots(bundled if shots_from is None else shots_from, shots, seed)
        self._decoding = Decoding(max_tokens or _default_max_tokens(model, cot))
        self.settings = {
            "prompt": stable_id(self.prompt(Pair("", "", "", None))),
            "shots": shots,
            "examples": self._shots.digest if shots else None,
            "cot": cot,
            "max_tokens": self._decoding.max_tokens,
        }

    def prompt(self, example: Pair) -> str:
        mode = self._style["reasoned" if self._cot else "direct"]
        opening = self._style["opening"] + mode["request"]
        worked = [self._worked(shot, mode["cue"]) for shot in self._shots.for_item(example)]
        return "\n\n".join(filter(None, [opening, *worked, self._shown(example) + mode["cue"]]))

    def _shown(self, pair: Pair) -> str:
        """Each text is put on one line, so that none can pass for a part of the prompt."""
        premise, hypothesis = (" ".join(text.split()) for text in (pair.premise, pair.hypothesis))
        return f"Premise: {premise}\nHypothesis: {hypothesis}\n{self._style['question']}"

    def _worked(self, shot: Pair, cue: str) -> str:
        reasoning = f"{cue} {shot.reasoning}\n" if self._cot and isinstance(shot, Shot) else ""
        return f"{self._shown(shot)}{reasoning}Answer: {self._style['words'][shot.label][0]}"

    def predict(self, examples: Sequence[Pair], progress: Progress = no_progress) -> list[Prediction]:
        replies = self.model.complete(map(self.prompt, examples), self._decoding, progress)
        return [prediction_from(reply, self._read(reply)) for reply in replies]

    def _read(self, reply: Reply) -> str | None:
        # A model that only continues text goes on to make up and answer further examples.
        own, *rest = _NEXT_EXAMPLE.split(reply.text, maxsplit=1)
        if rest and (answer := self._reader.read(own, complete=False, reasoned=self._cot)):
            return answer
        if rest and not self._cot and self.model.kind == "causal":
            return None
        return self._reader.read(reply.text, complete=reply.status == "ok", reasoned=self._cot)


def _default_max_tokens(model: Model, cot: bool) -> int:
    """A local batch lasts as long as its longest reply, while an endpoint spends only what each reply needs."""
    if model.kind in ("seq2seq", "causal"):
        return 384 if cot else 24
    return 2048 if cot else 512
