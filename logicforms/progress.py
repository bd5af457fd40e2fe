"""How long jobs report their progress, with no knowledge of terminals."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the stage's name, the items done and the items in all."""


def no_progress(stage: str, done: int, total: int) -> None:
    """The default: report nothing."""


def staged(progress: Progress, stage: str) -> Progress:
    """Report under another stage's name."""
    return lambda _, done, total: progress(stage, done, total)
