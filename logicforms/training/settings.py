"""What a user can set. Whatever is left as None is chosen from the model and the data."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from logicforms.arguments import refuse_outside
from logicforms.errors import InputError

_LIMITS = {
    "epochs": (0.001, 1000),
    "batch_size": (1, 100_000),
    "learning_rate": (1e-9, 1),
    "lora": (1, 1024),
    "way_back": (0, 1),
    "max_length": (8, math.inf),
    "limit": (1, math.inf),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    task: str | None = None
    epochs: float | None = None
    batch_size: int = 12
    learning_rate: float | None = None
    lora: int | None = None
    """The rank. The adapter is merged into the weights that are saved."""
    dropout: bool | None = None
    train_embeddings: bool = False
    rehearse: bool = True
    """Whether a classifier that learns logic is held to its first answers on the other rows."""
    way_back: float = 0.35
    """After rehearsal, the share of the way that the weights go back to where they began."""
    labels: str | Sequence[str] | None = None
    new_head: bool = False
    cot: bool = False
    max_length: int | None = None
    limit: int | None = None
    seed: int = 0
    device: str | None = None
    precision: str = "auto"
    trust_remote_code: bool = False

    def __post_init__(self) -> None:
        for name, (least, most) in _LIMITS.items():
            refuse_outside(least, most, **{name: getattr(self, name)})
        if self.lora and self.train_embeddings:
            raise InputError("--train-embeddings does not apply with --lora")
