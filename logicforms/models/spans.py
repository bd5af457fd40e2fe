"""From an extractive model's logits to its best spans."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from logicforms.models.windows import Window

LONGEST = 30
"""The most tokens in an answer."""
_BEST, _RIVALS = 12, 8

Logits = NDArray[np.float32]
Scored = tuple[int, int, float, float]
"""A span's first character and its end, then the log-probabilities of that start and that end."""


def best_spans(context: str, windows: Sequence[Window], logits: Sequence[Logits]) -> list[Scored]:
    """The empty span for "no answer", then the likeliest spans, then rivals that overlap no better rival.

    `logits` holds a row of start and end logits for each token of each window.
    """
    count = windows[-1].skipped + len(windows[-1].offsets)
    offsets = np.zeros((count, 2), np.int64)
    tokens = np.full((count, 2), -np.inf, np.float32)
    joint = np.full((count, LONGEST), -np.inf, np.float32)
    starts = np.zeros_like(joint)
    for window, rows in zip(windows, logits, strict=True):
        place = slice(window.skipped, window.skipped + len(window.offsets))
        offsets[place] = window.offsets
        own = rows[window.first : window.first + len(window.offsets)].copy()
        own[[not context[start:end].strip() for start, end in window.offsets]] = -np.inf
        tokens[place] = np.maximum(tokens[place], own)
        ends = sliding_window_view(np.pad(own[:, 1], (0, LONGEST - 1), constant_values=-np.inf), LONGEST)
        sums = own[:, :1] + ends
        starts[place] = np.where(sums > joint[place], own[:, :1], starts[place])
        joint[place] = np.maximum(joint[place], sums)
    # A window without the answer rightly votes for none, so the window that doubts this most decides.
    null = min((rows[window.null] for window, rows in zip(windows, logits, strict=True)), key=np.sum)
    start_total, end_total = np.logaddexp.reduce(np.vstack([tokens, null]).astype(np.float64)).tolist()

    def scored(first: int, extra: int) -> Scored:
        start, end = int(offsets[first, 0]), int(offsets[first + extra, 1])
        text = context[start:end]
        start, end = end - len(text.lstrip()), start + len(text.rstrip())
        opening = float(starts[first, extra])
        return start, end, opening - start_total, float(joint[first, extra]) - opening - end_total

    spans = {span[:2]: span for span in reversed([scored(*choice) for choice in _choices(joint)])}
    ranked = sorted(spans.values(), key=lambda span: -span[2] - span[3])
    return [(0, 0, float(null[0]) - start_total, float(null[1]) - end_total), *ranked]


def _choices(joint: Logits) -> list[tuple[int, int]]:
    """A sure model's best spans all overlap its answer, and would hide what else it considered."""
    best = np.argpartition(-joint, _BEST, axis=None)[:_BEST]
    choices = sorted((divmod(int(index), LONGEST) for index in best), key=lambda choice: -joint[choice])
    free = joint.copy()
    firsts = np.arange(len(joint))[:, None]
    lasts = firsts + np.arange(LONGEST)
    for _ in range(_RIVALS):
        first, extra = divmod(int(free.argmax()), LONGEST)
        choices.append((first, extra))
        free[(firsts <= first + extra) & (lasts >= first)] = -np.inf
    return [choice for choice in choices if np.isfinite(joint[choice])]
