"""Word-level differences between a text and its variant."""

import re
from difflib import SequenceMatcher

_PIECE = re.compile(r"\w+|\s+|.", re.DOTALL)
_LONGEST_SAME = 400


def word_differences(original: str, changed: str) -> list[tuple[str, str]]:
    """Runs of text, each `same`, `removed` or `added`. The middle of a long run that is the same is left out.

    >>> word_differences("Who began it?", "Who started it?")
    [('same', 'Who '), ('removed', 'began'), ('added', 'started'), ('same', ' it?')]
    """
    if changed.startswith(original):
        runs = [("same", original), ("added", changed.removeprefix(original))]
    else:
        before, after = _PIECE.findall(original), _PIECE.findall(changed)
        runs = []
        for action, start, end, first, last in SequenceMatcher(
            str.isspace, before, after, autojunk=False
        ).get_opcodes():
            old, new = "".join(before[start:end]), "".join(after[first:last])
            runs += [("same", old)] if action == "equal" else [("removed", old), ("added", new)]
    return [(kind, _shortened(text) if kind == "same" else text) for kind, text in runs if text]


def _shortened(text: str) -> str:
    half = _LONGEST_SAME // 2
    return text if len(text) <= _LONGEST_SAME else f"{text[:half]} … {text[-half:]}"
