"""What a run tries: each pattern with each of its schemes and verbalizers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from logicforms.corpus.rows import excerpt
from logicforms.errors import InputError
from logicforms.models.model import Model
from logicforms.predictors.patterns.pattern import Pattern, parse_pattern
from logicforms.predictors.patterns.schemes import FITTED
from logicforms.predictors.patterns.sources import bundled
from logicforms.predictors.patterns.variations import variations
from logicforms.predictors.patterns.verbalizer import LABEL_NAMES, Verbalizer, parse_verbalizer
from logicforms.predictors.wording import Wording
from logicforms.records import Pair

MAX_CONDITIONS = 1000


@dataclass(frozen=True, slots=True)
class Condition:
    """One group of a run. `suffix` tells it from the others of its pattern."""

    pattern: Pattern
    verbalizer: Verbalizer
    scheme: str = "string"
    suffix: str = ""

    @property
    def name(self) -> str:
        return self.pattern.name + self.suffix


def is_original_t5(model: Model) -> bool:
    """The checkpoints of 2019, which list their trained tasks. Later ones, such as FLAN-T5, have gated layers."""
    config = getattr(getattr(model.backend, "checkpoint", None), "config", {})
    is_ungated = config.get("model_type") == "t5" and config.get("feed_forward_proj", "relu") == "relu"
    return is_ungated and "translation_en_to_de" in (config.get("task_specific_params") or ())


def default_pattern(model: Model) -> Pattern:
    """The one that the model was trained on, or else the prompt that it gets in a run without patterns."""
    if is_original_t5(model):
        return bundled()["mnli"][0]
    family = "seq2seq" if model.kind == "seq2seq" else "instruction"
    wording = Wording(family, (), from_file=False, cot=False, by_text=False)
    blank = Pair("", "{premise}", "{hypothesis}", None)
    pattern = parse_pattern(str(wording.prompt(blank, ())), "default")
    return replace(pattern, verbalizers=(parse_verbalizer(",".join(wording.answers(blank).values())),))


def plan(
    model: Model,
    patterns: Sequence[Pattern],
    verbalizers: Sequence[Verbalizer] = (),
    schemes: Sequence[str] = (),
    vary: Sequence[str] = (),
) -> tuple[list[Condition], Counter[str]]:
    """The conditions in order, and the reasons for any that are left out.

    `verbalizers` and `schemes` replace a pattern's own. Each pattern is followed by its variations.
    """
    skipped = Counter[str]()
    given = [replace(each, verbalizers=tuple(verbalizers) or _verbalizers(each)) for each in patterns]
    conditions: dict[str, Condition] = {}
    for pattern in _varied(given, vary, skipped):
        for condition in _conditions(pattern, schemes or pattern.schemes or ("string",)):
            if obstacle := _obstacle(model, condition):
                skipped[obstacle] += 1
            elif conditions.setdefault(condition.name, condition) is not condition:
                raise InputError(f"two different patterns have the name {excerpt(condition.name)}")
            if len(conditions) > MAX_CONDITIONS:
                raise InputError(f"the patterns, schemes and verbalizers make more than {MAX_CONDITIONS:,} groups")
    if not conditions or not set(schemes) <= {condition.scheme for condition in conditions.values()}:
        raise InputError(f"there is no way to run {list(skipped)[-1]}")
    return list(conditions.values()), skipped


def _verbalizers(pattern: Pattern) -> tuple[Verbalizer, ...]:
    """One of T5's patterns that is typed out gets its task's words."""
    same = (each.verbalizers[:1] for each in bundled()["cross-task"] if each.literals == pattern.literals)
    return pattern.verbalizers or next(same, ()) or (LABEL_NAMES,)


def _varied(patterns: Sequence[Pattern], kinds: Sequence[str], skipped: Counter[str]) -> Iterator[Pattern]:
    seen = {name for pattern in patterns for name in (pattern.name, pattern.text)}
    for pattern in patterns:
        yield pattern
        for kind in kinds:
            made = variations(pattern, kind)
            if not made:
                skipped[
                    f"{kind} variations: a pattern has no captions for them, or they would change its question"
                ] += 1
            yield from (each for each in made if each.name not in seen)
            seen.update(each.name for each in made)


def _conditions(pattern: Pattern, schemes: Sequence[str]) -> Iterator[Condition]:
    for scheme in schemes:
        # A fitted scheme finds its own words.
        verbalizers = pattern.verbalizers[:1] if scheme in FITTED else pattern.verbalizers
        for verbalizer in verbalizers:
            marks = [scheme] * (len(schemes) > 1) + [verbalizer.name] * (len(verbalizers) > 1)
            yield Condition(pattern, verbalizer, scheme, f" ({'; '.join(marks)})" if marks else "")


def _obstacle(model: Model, condition: Condition) -> str:
    if condition.scheme != "string" and model.kind not in ("seq2seq", "causal"):
        return f"patterns under the scheme {condition.scheme}: it needs a local model, for its likelihoods"
    if condition.verbalizer.ranges and condition.scheme not in ("string", *FITTED):
        return f"verbalizers with thresholds under the scheme {condition.scheme}: they need a written number"
    return ""
