"""Keeps a classifier from forgetting its own task while it learns logic.

Rows that it already knows are trained towards its first logits, which say far more than a label does. At the end the
weights go part of the way back, which undoes more of the forgetting than of the learning.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

KNOWN = 0.85
"""A model with less accuracy than this on the user's rows has something to learn from their labels."""
_TEMPERATURE = 2


def rehearsal_losses(logits: Tensor, first_logits: Tensor) -> Tensor:
    now, first = (functional.log_softmax(each / _TEMPERATURE, 1) for each in (logits, first_logits))
    return _TEMPERATURE**2 * functional.kl_div(now, first, log_target=True, reduction="none").sum(1)


class FirstWeights:
    def __init__(self, network: Any) -> None:
        self._kept = [(each, each.detach().to("cpu", copy=True)) for each in network.parameters() if each.requires_grad]

    @torch.no_grad()
    def go_part_way_back(self, share: float) -> None:
        for weights, first in self._kept:
            weights.lerp_(first.to(weights.device), share)
