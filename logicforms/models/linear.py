"""Linear layers on oneDNN. With AVX-512, torch's default for fp32 can take twice as long for the same product."""

from typing import Any

import torch
from torch import Tensor


def prefers_onednn() -> bool:
    return torch.backends.cpu.get_cpu_capability() == "AVX512" and hasattr(torch.ops.mkldnn, "_linear_pointwise")


def onednn_linear(inputs: Tensor, weight: Tensor, bias: Tensor | None, gelu: bool = False) -> Tensor:
    """It has no gradient."""
    activation, algorithm = ("gelu", "none") if gelu else ("none", "")
    output: Tensor = torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, activation, [], algorithm)
    return output


class _Linear(torch.nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if not torch.is_inference_mode_enabled() or input.dtype != torch.float32 or not input.numel():
            return super().forward(input)
        return onednn_linear(input, self.weight, self.bias)


def use_onednn(network: Any) -> None:
    if network.device.type == "cpu" and prefers_onednn():
        for module in network.modules():
            if type(module) is torch.nn.Linear:
                module.__class__ = _Linear
