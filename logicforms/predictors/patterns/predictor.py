"""Predictions under one pattern, verbalizer and scheme."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logicforms.corpus.rows import excerpt
from logicforms.errors import InputError
from logicforms.models.first_token import FirstTokens
from logicforms.predictors.patterns.conditions import Condition
from logicforms.predictors.patterns.outputs import Outputs
from logicforms.predictors.patterns.reading import ReplyReader
from logicforms.predictors.patterns.schemes import FITTED, NORMALISED, Array, Fit, answer_scores, fit_logits, normalised
from logicforms.predictors.patterns.training_pairs import TrainingPairs
from logicforms.predictors.patterns.verbalizer import LABEL_NAMES
from logicforms.predictors.predictor import Predictor, agrees, prediction_from
from logicforms.predictors.shots import choose_shots
from logicforms.progress import Progress, no_progress, staged
from logicforms.records import NOT_ENTAILMENT, Item, Pair, Prediction, gold_of
from logicforms.seeding import stable_id


class PatternPredictor(Predictor):
    """`data` is the file that it will be asked about. The normalised schemes take their means over all the examples of
    one call of `predict`.
    """

    limitation = "is given a pattern, which takes a premise and a hypothesis"

    def __init__(
        self,
        outputs: Outputs,
        condition: Condition,
        data: Sequence[Item] = (),
        *,
        fit: TrainingPairs | None = None,
        shots: int = 0,
        shots_from: Sequence[Item] | None = None,
        seed: int = 0,
    ) -> None:
        self.model, self.condition, self._outputs = outputs.model, condition, outputs
        self.fitted_tokens: dict[str, str] = {}
        """The token that a `predictable` scheme has chosen for each label."""
        scheme, self._verbalizer = condition.scheme, condition.verbalizer
        if scheme in FITTED and fit is None:
            raise InputError(f"--scheme {scheme} is fitted on labelled pairs; name a file of them with --fit")
        if shots and self._verbalizer.ranges:
            raise InputError("--shots needs a verbalizer with words, not thresholds")
        self._training = fit if scheme in FITTED else None
        is_two_way = any(gold_of(item) == NOT_ENTAILMENT for item in data)
        self.suits_labels = scheme in FITTED or not (is_two_way and self._verbalizer.needs_three_labels)
        if self._verbalizer == LABEL_NAMES and scheme == "string" and is_two_way:
            self._verbalizer = replace(LABEL_NAMES, words={**LABEL_NAMES.words, NOT_ENTAILMENT: NOT_ENTAILMENT})
        # All the pattern's words, so that its conditions ask the model the same thing.
        self._words = sorted({word for each in condition.pattern.verbalizers for word in each.words})
        self._shots = choose_shots([item for item in data if isinstance(item, Pair)], shots_from, shots, seed)
        self.settings = {
            "prompts": "pattern",
            "prompt": stable_id(condition.pattern.text, condition.verbalizer.words, condition.verbalizer.ranges),
            "shots": shots,
            "examples": self._shots.digest if shots else None,
            "cot": False,
            "scheme": scheme,
            "max_tokens": outputs.max_tokens,
            "temperature": None,
            **({"beams": outputs.beams} if outputs.beams > 1 else {}),
            **({"fit": fit.signature} if fit else {}),
        }

    @property
    def answers(self) -> Sequence[str]:
        """All that it can predict."""
        return self._training.labels if self._training else self.condition.verbalizer.answers

    def can_answer(self, item: Item) -> bool:
        return isinstance(item, Pair)

    def prompt(self, pair: Pair) -> str:
        fill = self.condition.pattern.fill
        worked = [(fill(shot), self._word_for(shot)) for shot in self._shots.for_item(pair) if isinstance(shot, Pair)]
        shown = (f"{text}{'' if text[-1:].isspace() else ' '}{word}" for text, word in worked)
        return "\n\n".join([*shown, fill(pair)])

    def predict(self, examples: Sequence[Item], progress: Progress = no_progress) -> list[Prediction]:
        prompts = [self.prompt(item) for item in examples if isinstance(item, Pair)]
        if len(prompts) < len(examples):
            raise InputError(f"{self.model.name} {self.limitation}")
        if not prompts:
            return []
        scheme = self.condition.scheme
        if scheme == "string":
            reader = ReplyReader(self._verbalizer, self.model.kind)
            return list(map(reader.prediction, self._outputs.written(prompts, self._words, progress)))
        if scheme in NORMALISED and len(set(prompts)) < 2:
            raise InputError(f"--scheme {scheme} divides by a mean over the data, which needs more than one pair")
        fit = self._fit(self._training, progress) if self._training else None
        read = self._outputs.first_tokens(prompts, self._words, progress)
        answers, scores = (fit.labels, self._fitted_scores(fit, read)) if fit else self._word_scores(read)
        rows = iter(normalised(scores) if scheme in NORMALISED else scores)
        predictions = []
        for reply in read.replies:
            if reply.status != "ok":
                predictions.append(prediction_from(reply, None))
                continue
            row = next(rows)
            shown = ", ".join(f"{answer} {score:.3f}" for answer, score in zip(answers, row, strict=True))
            confidence = round(float(1 / np.exp(row - row.max()).sum()), 3) if scheme == "token" else None
            predictions.append(prediction_from(replace(reply, text=shown), answers[row.argmax()], confidence))
        return predictions

    def _word_for(self, shot: Pair) -> str:
        for word, answer in self._verbalizer.words.items():
            if agrees(str(shot.label), answer):
                return word
        raise InputError(f"--shots: the verbalizer {excerpt(self._verbalizer.name)} has no word for {shot.label}")

    def _word_scores(self, read: FirstTokens) -> tuple[list[str], Array]:
        answers: dict[tuple[int, ...], str] = {}
        for word, answer in self._verbalizer.words.items():
            if not read.can_write(word):
                raise InputError(f"{self.model.name} has no tokens for the verbalizer's word {excerpt(word)}")
            if answers.setdefault(read.tokens[word], answer) != answer:
                raise InputError(f"to {self.model.name}, {excerpt(word)} is the same as the word of another label")
        scores = answer_scores({read.tokens[word]: read.word_scores(word) for word in self._verbalizer.words}, answers)
        return list(scores), np.stack(list(scores.values()), axis=1)

    def _fit(self, training: TrainingPairs, progress: Progress) -> Fit:
        prompts = list(map(self.prompt, training.pairs))
        read = self._outputs.first_tokens(prompts, self._words, staged(progress, "fitting"))
        golds = [gold for gold, reply in zip(training.golds, read.replies, strict=True) if reply.status == "ok"]
        return fit_logits(read.logits(), golds)

    def _fitted_scores(self, fit: Fit, read: FirstTokens) -> Array:
        if self.condition.scheme == "baseline":
            return fit.baseline_scores(read.logits())
        tokens = fit.best_tokens(read.vocabulary)
        self.fitted_tokens = dict(zip(fit.labels, map(read.token_name, tokens), strict=True))
        return read.token_scores(tokens)
