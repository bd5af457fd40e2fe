"""Does a model find the same pairs equivalent by entailment both ways as when it is asked for a paraphrase?"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

from logicforms.errors import InputError
from logicforms.evaluation.scores import share
from logicforms.predictors.patterns.conditions import Condition
from logicforms.predictors.patterns.panel import Panel
from logicforms.predictors.patterns.predictor import PatternPredictor
from logicforms.predictors.patterns.sources import bundled
from logicforms.progress import Progress
from logicforms.records import ENTAILMENT, Pair


class ConsistencyCheck:
    """The run's first pattern is asked in both directions. Without paraphrase patterns in the run, T5's are used."""

    def __init__(self, panel: Panel) -> None:
        self._entailing = panel.predictors[0][0]
        first = self._entailing.condition
        if first.pattern.paraphrase or len(set(first.pattern.fields)) < 2 or ENTAILMENT not in self._entailing.answers:
            raise InputError("--consistency needs a first pattern that asks whether the premise entails the hypothesis")
        self._paraphrasing: dict[str, PatternPredictor] = {}
        for predictor, *_ in panel.predictors:
            if predictor.condition.pattern.paraphrase and ENTAILMENT in predictor.answers:
                self._paraphrasing.setdefault(predictor.condition.pattern.name, predictor)
        self._paraphrasing = self._paraphrasing or {
            pattern.name: PatternPredictor(panel.outputs, Condition(pattern, pattern.verbalizers[0]))
            for pattern in bundled()["cross-task"]
            if pattern.paraphrase
        }

    def summary(
        self, files: Sequence[Sequence[Pair]], source_of: Callable[[Pair], str], progress: Progress
    ) -> dict[str, Any]:
        """Each share is over the pairs for which all the answers that it needs could be read."""
        sources = [source_of(pair) for pairs in files for pair in pairs]

        def says_yes(predictor: PatternPredictor, asked: Sequence[Sequence[Pair]]) -> list[bool | None]:
            answers = (each.answer for pairs in asked for each in predictor.predict(pairs, progress))
            return [None if answer is None else answer == ENTAILMENT for answer in answers]

        def rate(hits: Sequence[bool | None]) -> dict[str, Any]:
            return asdict(share((source, hit) for source, hit in zip(sources, hits, strict=True) if hit is not None))

        turned = [[replace(x, premise=x.hypothesis, hypothesis=x.premise) for x in pairs] for pairs in files]
        forward, backward = says_yes(self._entailing, files), says_yes(self._entailing, turned)
        both_ways = [None if None in ways else all(ways) for ways in zip(forward, backward, strict=True)]
        paraphrases = []
        for name, predictor in self._paraphrasing.items():
            verdicts = list(zip(both_ways, says_yes(predictor, files), strict=True))
            paraphrases.append(
                {
                    "name": name,
                    "equivalent": rate([same for _, same in verdicts]),
                    "agreement": rate([None if None in each else each[0] == each[1] for each in verdicts]),
                    "confirmed": rate([entailed if same else None for entailed, same in verdicts]),
                }
            )
        return {
            "pattern": self._entailing.condition.name,
            "entailed": rate(forward),
            "both_ways": rate(both_ways),
            "paraphrases": paraphrases,
        }
