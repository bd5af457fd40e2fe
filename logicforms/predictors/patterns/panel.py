"""From the options of a run to its predictors."""

from collections.abc import Sequence
from typing import Any

from logicforms.arguments import refuse_unused
from logicforms.errors import InputError
from logicforms.models.model import Model
from logicforms.predictors.patterns.conditions import default_pattern, plan
from logicforms.predictors.patterns.outputs import Outputs
from logicforms.predictors.patterns.predictor import PatternPredictor
from logicforms.predictors.patterns.schemes import FITTED, parse_schemes
from logicforms.predictors.patterns.sources import PatternSource, read_patterns
from logicforms.predictors.patterns.training_pairs import TrainingPairs
from logicforms.predictors.patterns.variations import parse_kinds
from logicforms.predictors.patterns.verbalizer import VerbalizerSource, parse_verbalizers
from logicforms.records import Item


class Panel:
    """`predictors` has a row for each condition, with one for each file. All share one set of outputs."""

    def __init__(
        self,
        model: Model,
        files: Sequence[Sequence[Item]],
        *,
        pattern: PatternSource | Sequence[PatternSource] | None = None,
        verbalizer: VerbalizerSource | Sequence[VerbalizerSource] | None = None,
        scheme: str | Sequence[str] | None = None,
        vary: str | Sequence[str] | None = None,
        fit: TrainingPairs | None = None,
        beams: int | None = None,
        max_tokens: int | None = None,
        encoding: str | None = None,
        **prompting: Any,
    ) -> None:
        patterns = ([] if pattern is None else read_patterns(pattern, encoding)) or [default_pattern(model)]
        verbalizers, schemes = parse_verbalizers(verbalizer), parse_schemes(scheme)
        self.conditions, self.skipped = plan(model, patterns, verbalizers, schemes, parse_kinds(vary))
        used = {condition.scheme for condition in self.conditions}
        refuse_unused(
            f"--scheme {', '.join(sorted(used))}",
            fit=fit and used.isdisjoint(FITTED),
            verbalizer=verbalizers and used <= set(FITTED) and not prompting.get("shots"),
            beams=beams not in (None, 1) and "string" not in used,
            max_tokens=max_tokens is not None and "string" not in used,
        )
        if fit:
            fit.check_against(item for items in files for item in items)
        self.outputs = Outputs(model, 1 if beams is None else beams, max_tokens)
        self.predictors = [
            [PatternPredictor(self.outputs, condition, items, fit=fit, **prompting) for items in files]
            for condition in self.conditions
        ]
        suited = [predictor.suits_labels for row in self.predictors for predictor in row]
        if not (all(suited) if len(self.predictors) == 1 else any(suited)):
            raise InputError(
                "the verbalizer joins entailment with another label, and the data does not tell neutral "
                "from contradiction"
            )
