"""Low-rank adapters on every linear layer of the base model. A head is trained whole."""

from typing import Any

import torch

from logicforms.extras import require
from logicforms.training.task import head_modules


def with_lora(network: Any, rank: int) -> Any:
    """The adapters go into `network` itself. The result saves checkpoints of them alone, and can merge them."""
    require("models", "--lora", "peft")
    from peft import LoraConfig, get_peft_model
    from transformers.pytorch_utils import Conv1D

    output = network.get_output_embeddings()
    heads = [name for name in head_modules(network) if network.get_submodule(name) is not output]
    layers = {
        name: module
        for name, module in network.named_modules()
        if isinstance(module, torch.nn.Linear | Conv1D)
        and module is not output
        and not any(f"{name}.".startswith(f"{head}.") for head in heads)
    }
    config = LoraConfig(
        r=rank,
        lora_alpha=2 * rank,
        target_modules=list(layers),
        modules_to_save=heads or None,
        fan_in_fan_out=any(isinstance(module, Conv1D) for module in layers.values()),
    )
    return get_peft_model(network, config)
