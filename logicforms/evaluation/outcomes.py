"""The outcome of one item in `evaluate`."""

from logicforms.predictors.predictor import judged
from logicforms.records import Example, Item, LogicQuestion, Outcome, Prediction, Question
from logicforms.seeding import stable_id


def outcome_of(item: Item, prediction: Prediction, group: str) -> Outcome:
    return Outcome(**judged(item, prediction), group=group, source_id=source_of(item), types=_types(item))


def source_of(item: Item) -> str:
    """Twins have one source, and so have the questions on one passage. By text, since files repeat their ids."""
    if isinstance(item, Question):
        return item.group if isinstance(item, LogicQuestion) else stable_id(item.context or item.question)
    return item.seed_id if isinstance(item, Example) else stable_id(item.premise, item.hypothesis)


def _types(item: Item) -> list[str]:
    return [item.rule] if isinstance(item, LogicQuestion) else list(getattr(item, "types", ()))
