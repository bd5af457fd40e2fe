"""A question with a long context, cut into overlapping windows that each fit a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from logicforms.errors import ModelError

WINDOW = 384
"""Tokens in a window, as SQuAD models are usually trained."""
OVERLAP = 128


@dataclass(frozen=True, slots=True)
class Window:
    fields: dict[str, list[int]]
    """The model's inputs."""
    first: int
    """The position in them of the first token of the context."""
    offsets: Sequence[tuple[int, int]]
    """The characters of each token of the context that the window holds."""
    skipped: int
    """How many tokens of the context come before it."""
    null: int
    """The position that stands for "no answer"."""


def cut_windows(tokenizer: Any, pairs: Sequence[tuple[str, str]], size: int) -> list[tuple[list[Window], bool]]:
    """For each question and context: its windows, and whether the question had to be cut to half a window."""
    if not tokenizer.is_fast:
        raise ModelError("this model's tokenizer gives no character offsets, which extractive answers need")
    questions, contexts = map(list, zip(*pairs, strict=True))
    # Models that pad on the left, such as XLNet, are trained with the context first.
    side = 0 if tokenizer.padding_side == "left" else 1
    encoded = tokenizer(
        *((questions, contexts) if side else (contexts, questions)),
        return_offsets_mapping=True,
        return_attention_mask=True,
        split_special_tokens=True,
        verbose=False,
    )
    return [_windows(encoded, row, side, size, tokenizer.cls_token_id) for row in range(len(pairs))]


def _windows(encoded: Any, row: int, side: int, size: int, null_token: int | None) -> tuple[list[Window], bool]:
    owners = encoded.sequence_ids(row)
    context = [index for index, owner in enumerate(owners) if owner == side]
    if not context:
        return [], False
    dropped = set([index for index, owner in enumerate(owners) if owner == 1 - side][size // 2 - 2 :])
    before = [index for index in range(context[0]) if index not in dropped]
    after = [index for index in range(context[-1] + 1, len(owners)) if index not in dropped]
    room = size - len(before) - len(after)
    overlap = min(OVERLAP, room // 2)
    columns = {name: rows[row] for name, rows in encoded.items()}
    offsets = columns.pop("offset_mapping")
    windows = []
    for skipped in range(0, max(len(context) - overlap, 1), room - overlap):
        held = context[skipped : skipped + room]
        fields = {name: [column[index] for index in (*before, *held, *after)] for name, column in columns.items()}
        null = fields["input_ids"].index(null_token) if null_token in fields["input_ids"] else 0
        windows.append(Window(fields, len(before), [offsets[index] for index in held], skipped, null))
    return windows, bool(dropped)
