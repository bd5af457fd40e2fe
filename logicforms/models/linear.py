"""Linear layers on oneDNN. With AVX-512, torch's default for fp32 can take twice as long for the same product."""

from typing import Any

import torch
from torch import Tensor


class _Linear(torch.nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        # The operator has no gradient.
        if not torch.is_inference_mode_enabled() or input.dtype != torch.float32 or not input.numel():
            return super().forward(input)
        output: Tensor = torch.ops.mkldnn._linear_pointwise(input, self.weight, self.bias, "none", [], "")
        return output


def use_onednn(network: Any) -> None:
    is_wide = torch.backends.cpu.get_cpu_capability() == "AVX512"
    if network.device.type == "cpu" and is_wide and hasattr(torch.ops.mkldnn, "_linear_pointwise"):
        for module in network.modules():
            if type(module) is torch.nn.Linear:
                module.__class__ = _Linear
