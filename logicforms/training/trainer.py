"""The transformers Trainer, fed one whole step at a time."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from logicforms.errors import ModelError
from logicforms.progress import Progress
from logicforms.training.batches import Step, pieces
from logicforms.training.folder import writing
from logicforms.training.settings import Settings
from logicforms.training.task import Batch, Encoded, Task

_LOSSES_RECORDED = 20
_WARM_UP_SHARE, _DECAY_SHARE = 0.05, 0.5
_PIECE_TOKENS = {"cpu": 2048}
_GPU_PIECE_TOKENS = 4096


class TaskTrainer(Trainer):
    """`model` is the task's network, or the LoRA wrapper around it. `settings` has nothing left to choose."""

    def __init__(self, task: Task, model: Any, steps: Sequence[Step], settings: Settings, folder: Path) -> None:
        assert settings.learning_rate is not None
        arguments = TrainingArguments(
            output_dir=str(folder),
            num_train_epochs=1,
            per_device_train_batch_size=1,
            train_sampling_strategy="sequential",
            learning_rate=settings.learning_rate,
            lr_scheduler_type="warmup_stable_decay",
            lr_scheduler_kwargs={"num_decay_steps": int(_DECAY_SHARE * len(steps)), "decay_type": "linear"},
            warmup_steps=int(_WARM_UP_SHARE * len(steps)),
            optim="adamw_torch_fused" if task.device.type in ("cpu", "cuda") else "adamw_torch",
            adam_beta2=0.98,
            seed=settings.seed % 2**32,
            use_cpu=task.device.type == "cpu",
            use_cache=getattr(task.network.config, "use_cache", False),
            logging_steps=math.ceil(len(steps) / _LOSSES_RECORDED),
            save_strategy="no",
            save_total_limit=1,
            remove_unused_columns=False,
            dataloader_pin_memory=False,
            disable_tqdm=True,
            report_to="none",
        )
        # One device: with several, the Trainer would hand each of them a whole step.
        arguments._n_gpu = min(1, arguments.n_gpu)
        self.task, self._dropout = task, bool(settings.dropout)
        dataset: Any = steps
        super().__init__(model, arguments, data_collator=lambda drawn: {"step": _Whole(*drawn)}, train_dataset=dataset)
        self.remove_callback(PrinterCallback)

    def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> Tensor:
        examples = inputs["step"].examples
        self.task.network.train(self._dropout)
        total = torch.zeros((), device=self.args.device)
        for batch in self._batches(examples):
            loss = self._judge(batch)[0].sum() / len(examples)
            self.accelerator.backward(loss)
            total += loss.detach()
        if not total.isfinite():
            raise ModelError("the loss is not finite; try a lower --learning-rate, or --precision fp32")
        return total

    def _save_checkpoint(self, model: Any, trial: Any) -> None:
        with writing(str(self.args.output_dir)):
            super()._save_checkpoint(model, trial)

    def save_model(self, output_dir: str | None = None, _internal_call: bool = False) -> None:
        """Under today's names. With old ones, such as BERT's `gamma`, resuming would silently skip those weights."""
        model: Any = self.model
        model.save_pretrained(output_dir, save_original_format=False)

    @torch.no_grad()
    def validate(self, examples: Sequence[Encoded], progress: Progress) -> dict[str, float]:
        self.task.network.eval()
        losses: list[float] = []
        right: list[float] = []
        for batch in self._batches(examples):
            own_losses, own_right = self._judge(batch)
            losses += own_losses.tolist()
            right += [] if own_right is None else own_right.tolist()
            progress("Validating", len(losses), len(examples))
        scores = {"loss": losses, "accuracy": right}
        return {name: round(math.fsum(values) / len(values), 4) for name, values in scores.items() if values}

    def _batches(self, examples: Sequence[Encoded]) -> list[Batch]:
        task = self.task
        most = _PIECE_TOKENS.get(task.device.type, _GPU_PIECE_TOKENS)
        return [task.collate(piece) for piece in pieces(examples, most, pads=task.pads)]

    def _judge(self, batch: Batch) -> tuple[Tensor, Tensor | None]:
        with self.task.autocast():
            return self.task.judge(self.task.on_device(batch))


class _Whole:
    """Keeps the data loader from looking for tensors inside a step."""

    def __init__(self, examples: Step) -> None:
        self.examples = examples


class Watch(TrainerCallback):
    """Reports progress, validates after each epoch, and asks for a checkpoint every so many seconds."""

    def __init__(
        self, trainer: TaskTrainer, validation: Sequence[Encoded], epoch: int, seconds: float, progress: Progress
    ) -> None:
        self._trainer, self._validation, self._epoch = trainer, validation, epoch
        self._seconds, self._progress = seconds, progress
        self._saved_at = time.monotonic()

    def on_step_end(self, args: Any, state: Any, control: Any, **others: Any) -> None:
        step, is_last = state.global_step, state.global_step == state.max_steps
        self._progress("Training", step, state.max_steps)
        if is_last:
            self._trainer.task.end()
        if self._validation and (is_last or step % self._epoch == 0):
            scores = self._trainer.validate(self._validation, self._progress)
            state.log_history.append({"validation": {"epoch": round(step / self._epoch, 3), **scores}})
        control.should_log |= is_last
        control.should_save = not is_last and time.monotonic() - self._saved_at >= self._seconds

    def on_save(self, args: Any, state: Any, control: Any, **others: Any) -> None:
        self._saved_at = time.monotonic()
