"""Data goes to stdout; progress and counts go to stderr. Users' text never reaches a terminal as control codes."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import orjson

from logicforms.progress import Progress, no_progress

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def say(text: str) -> None:
    sys.stdout.buffer.write(plain(text).encode(errors="replace") + b"\n")


def say_json(record: object) -> None:
    sys.stdout.buffer.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def note(text: str) -> None:
    sys.stdout.flush()
    print(plain(text), file=sys.stderr)


def note_counts(title: str, counts: Mapping[str, int]) -> None:
    """A title, then one aligned line for each count, largest first. Nothing if there are no counts."""
    if counts:
        width = len(f"{max(counts.values()):,}")
        rows = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        note("\n".join([title, *(f"  {count:>{width},}  {name}" for name, count in rows)]))


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """One bar for each stage, on a terminal only."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def update(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(plain(stage))
            bars.update(tasks[stage], completed=done, total=total)

        yield update
