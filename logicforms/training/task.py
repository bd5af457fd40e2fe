"""A task is the backend that `evaluate` will use, plus targets and a loss. So both show a model the same tokens."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import torch
from torch import Tensor

from logicforms.arguments import refuse_unused
from logicforms.corpus.dataset import Dataset
from logicforms.errors import ModelError
from logicforms.models.checkpoint import Checkpoint
from logicforms.models.local import LocalBackend
from logicforms.progress import Progress
from logicforms.records import Example
from logicforms.training.settings import Settings

Batch = Mapping[str, Tensor]

_TASK_OPTIONS = ("labels", "new_head", "cot")
# The rate suits six layers of width 768. Deeper and wider models need less, and diverge at this one.
_RATE, _SIZE_AT_RATE, _LEAST_RATE = 7e-5, 6 * 768, 1e-5


@dataclass(frozen=True, slots=True)
class Encoded:
    """One example in the task's own form."""

    inputs: Any
    target: Any
    tokens: int
    truncated: bool = False
    group: str = ""
    """Examples of one group share a batch."""
    difficulty: int = 0
    """Among the examples that have one, the harder tend to come later."""


class Task(LocalBackend):
    """Subclass this and a backend, as in `class Choosing(Task, Chooser)`, and list the class in `tasks.TASKS`."""

    options: ClassVar[tuple[str, ...]] = ()
    """Which of `labels`, `new_head` and `cot` it takes."""
    new_head = False
    """Whether all that lies outside the base model starts from random weights."""
    rehearsed = 0
    """How many examples are trained towards the model's own first answers."""

    def __init__(self, checkpoint: Checkpoint, datasets: Sequence[Dataset], settings: Settings) -> None:
        others = {name: getattr(settings, name) for name in _TASK_OPTIONS if name not in self.options}
        refuse_unused(f"the task {settings.task}", **others)
        names = ("device", "precision", "max_length", "trust_remote_code")
        super().__init__(checkpoint, **{name: getattr(settings, name) for name in names})
        self.settings = settings

    @abstractmethod
    def examples(self, dataset: Dataset) -> list[Encoded]:
        """Raises InputError for data that the task cannot use."""

    @abstractmethod
    def collate(self, examples: Sequence[Encoded]) -> Batch: ...

    @abstractmethod
    def judge(self, batch: Batch) -> tuple[Tensor, Tensor | None]:
        """Each example's loss, and whether the network gets it right, where that shows without generating."""

    def head_config(self) -> dict[str, Any]:
        """Entries of the config to replace."""
        return {}

    def begin(self, examples: Sequence[Encoded], progress: Progress) -> Sequence[Encoded]:
        """Called before the first step, with all the training examples. Returns those to train on."""
        return examples

    def end(self) -> None:
        """Called after the last step, before the last validation."""

    def usual_learning_rate(self) -> float:
        config = self.network.config.get_text_config()
        size = getattr(config, "num_hidden_layers", 12) * getattr(config, "hidden_size", 768)
        return float(f"{max(_LEAST_RATE, _RATE * min(1, _SIZE_AT_RATE / size)):.2g}")

    def autocast(self) -> torch.autocast:
        """The Trainer's own bf16 is a setting of the whole process, and would not cover a packed forward pass."""
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16)

    def on_device(self, batch: Batch) -> Batch:
        return {name: rows.to(self.device) for name, rows in batch.items()}

    def _suits_bf16(self) -> bool:
        return True

    @cached_property
    def network(self) -> Any:
        """In fp32: a step is often too small to change a bf16 weight."""
        with self._loading() as (transformers, options):
            network, report = getattr(transformers, self.auto_class).from_pretrained(
                self.checkpoint.location,
                dtype=torch.float32,
                output_loading_info=True,
                ignore_mismatched_sizes=self.new_head,
                **self.head_config(),
                **options,
            )
        fresh = tuple(f"{name}." for name in head_modules(network)) if self.new_head else ()
        random = [*report["missing_keys"], *(entry[0] for entry in report["mismatched_keys"])]
        if missing := sorted(name for name in random if not name.startswith(fresh)):
            location = self.checkpoint.location
            raise ModelError(f"{location} lacks weights, which would be random: {', '.join(missing[:3])}")
        if self.new_head:
            _reset_head(network)
        return network.to(self.device)

    def give_padding_token(self) -> None:
        """Decoders have none, and find the token to classify by the one that their config names."""
        if self.tokenizer.pad_token is None:
            self.tokenizer.pad_token = self.tokenizer.eos_token
        self.network.config.pad_token_id = self.tokenizer.pad_token_id


def head_modules(network: Any) -> list[str]:
    """The names of the modules with weights outside the base model, and of its pooler, which pretraining may omit."""
    base = network.base_model
    if base is network:
        return []
    names = [name for name, child in network.named_children() if child is not base and list(child.parameters())]
    return [*names, f"{network.base_model_prefix}.pooler"] if getattr(base, "pooler", None) else names


def place_of(item: object) -> tuple[str, int]:
    """An example's group and difficulty. A logic example's difficulty is the number of clauses in it.

    Twins differ only in their logic, so in one batch the gradients of all else cancel.
    """
    if not isinstance(item, Example) or not item.formula:
        return "", 0
    return item.group, len(re.findall(r"\w+", item.formula))


def _reset_head(network: Any) -> None:
    """An old head of the same shape would have been loaded."""
    for name in head_modules(network):
        for module in network.get_submodule(name).modules() if "pooler" not in name else ():
            if isinstance(module, torch.nn.Linear):
                torch.nn.init.normal_(module.weight, std=0.02)
                if module.bias is not None:
                    torch.nn.init.zeros_(module.bias)
