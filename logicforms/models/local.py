"""What the backends on transformers share: the device, and a tokenizer and weights that load on first use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import torch

from logicforms.errors import InputError, ModelError
from logicforms.models.backend import Backend
from logicforms.models.checkpoint import Checkpoint, first_line

PRECISIONS = ("auto", "fp32", "bf16")


class LocalBackend(Backend):
    auto_class: str
    """The name of the transformers class that loads the weights."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        *,
        device: str | None = None,
        precision: str = "auto",
        max_length: int | None = None,
        trust_remote_code: bool = False,
    ) -> None:
        if precision not in PRECISIONS:
            raise InputError(f"--precision is one of {', '.join(PRECISIONS)}, not {precision}")
        self.checkpoint = checkpoint
        self.device = _device(device)
        self.bf16 = precision == "bf16" or (precision == "auto" and _has_fast_bf16(self.device) and self._suits_bf16())
        self.identity = checkpoint.identity | {"precision": "bf16" if self.bf16 else "fp32"}
        if max_length:
            self.identity |= {"max_length": max_length}
        self._max_length = max_length
        self._trust_remote_code = trust_remote_code
        # On a CPU, larger batches fall out of the caches and gain nothing.
        self.batch_size, self.batch_tokens = (256, 2048) if self.device.type == "cpu" else (512, 16384)

    def _suits_bf16(self) -> bool:
        return False

    def _dtype(self) -> torch.dtype:
        return torch.bfloat16 if self.bf16 else torch.float32

    @cached_property
    def tokenizer(self) -> Any:
        with self._loading() as (transformers, options):
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.checkpoint.location, **options)
        # transformers makes up an empty vocabulary for a folder without tokenizer files.
        if len(tokenizer) <= len(tokenizer.all_special_tokens) + 1:
            raise ModelError(f"{self.checkpoint.location} has no tokenizer; save it there with save_pretrained")
        return tokenizer

    @cached_property
    def network(self) -> Any:
        with self._loading() as (transformers, options):
            network, report = getattr(transformers, self.auto_class).from_pretrained(
                self.checkpoint.location, dtype=self._dtype(), output_loading_info=True, **options
            )
        missing = sorted(name for name in report["missing_keys"] if self._is_needed(name))
        if missing:
            raise ModelError(
                f"{self.checkpoint.location} lacks weights, which would be random: {', '.join(missing[:3])}"
            )
        return network.to(self.device).eval().requires_grad_(False)

    def _is_needed(self, weight: str) -> bool:
        return True

    def limit(self, default: int) -> int:
        """The most tokens that the model takes; `default` for one without a table of positions."""
        config = self.network.config.get_text_config()
        positions: int | None = getattr(config, "max_position_embeddings", None)
        if not positions or positions < 0:
            return self._max_length or default
        # RoBERTa and its kin count positions from after the padding token.
        embeddings = getattr(self.network.base_model, "embeddings", None)
        padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
        if padding is not None:
            positions -= padding + 1
        return min(positions, self._max_length or positions)

    def as_text(self, text: str) -> str:
        """Break up `</s>` and the like, which the tokenizer would turn into control tokens."""
        return self._control_tokens.sub(lambda token: f"{token[0][0]} {token[0][1:]}", text)

    @cached_property
    def _control_tokens(self) -> re.Pattern[str]:
        added = [token.content for token in self.tokenizer.added_tokens_decoder.values() if token.special]
        tokens = {token for token in (*added, *self.tokenizer.all_special_tokens) if len(token.strip()) > 1}
        return re.compile("|".join(map(re.escape, sorted(tokens))) or "(?!)")

    @contextmanager
    def _loading(self) -> Iterator[tuple[Any, dict[str, Any]]]:
        import transformers

        logging: Any = transformers.logging
        verbosity = logging.get_verbosity()
        logging.set_verbosity_error()
        try:
            yield transformers, {"revision": self.checkpoint.revision, "trust_remote_code": self._trust_remote_code}
        except Exception as error:  # A damaged file raises whatever its reader happens to.
            reason = first_line(error)
            if "trust_remote_code" in str(error):
                reason = "it needs to run its own code; if you have read and trust that, pass --trust-remote-code"
            raise ModelError(f"cannot load {self.checkpoint.location}: {reason}") from None
        finally:
            logging.set_verbosity(verbosity)
        self.checkpoint.refuse_changes()


def _device(name: str | None) -> torch.device:
    if name in (None, "auto"):
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"--device {name}: {first_line(error)}") from None


def _has_fast_bf16(device: torch.device) -> bool:
    """Elsewhere bf16 is emulated, and slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())
