"""Runs batches in order: in this process, on several, or on a Ray cluster."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from logicforms.arguments import refuse_outside
from logicforms.errors import LogicFormsError
from logicforms.ray_cluster import current_cluster

Batch = TypeVar("Batch")
Result = TypeVar("Result")

# A forked worker shares what is loaded. Elsewhere it must load its own, and a script needs a __main__ guard.
_CAN_FORK = sys.platform == "linux"
_BATCHES_PER_WORKER = 2


def map_batches(
    work: Callable[[Batch], Result], batches: Sequence[Batch], workers: int | None, expected: int | None = None
) -> Generator[Result, None, None]:
    """The caller fixes the batches, so the results are the same wherever they run. `work` reaches each worker once.

    Only a few batches are run ahead of the reader. `expected` is about how many it will read, if not all.
    """
    refuse_outside(1, workers=workers)
    expected = len(batches) if expected is None else expected
    if cluster := current_cluster():
        yield from cluster.map(work, batches, expected)
    elif (count := min(workers or _default_workers(expected), expected)) > 1:
        yield from _on_processes(work, batches, count)
    else:
        yield from map(work, batches)


def _default_workers(batches: int) -> int:
    if not _CAN_FORK or multiprocessing.current_process().daemon:
        return 1
    return max(1, min(len(os.sched_getaffinity(0)), batches // _BATCHES_PER_WORKER))


def _on_processes(
    work: Callable[[Batch], Result], batches: Sequence[Batch], count: int
) -> Generator[Result, None, None]:
    """Each worker has a pipe of its own. The standard pools share one, and hang if a worker dies while writing."""
    context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
    readers: list[Connection] = []
    with ExitStack() as stack:
        for number in range(count):
            reader, writer = context.Pipe(duplex=False)
            readers.append(stack.enter_context(reader))
            inherited = readers if _CAN_FORK else []
            worker = context.Process(target=_serve, args=(work, batches[number::count], writer, inherited), daemon=True)
            with writer:
                worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
        for reader in islice(cycle(readers), len(batches)):
            try:
                result = reader.recv()
            except (EOFError, OSError):
                raise LogicFormsError("a worker died, perhaps for lack of memory; try fewer --workers") from None
            if isinstance(result, Exception):
                raise result
            yield result


def _serve(work: Callable[[Any], Any], batches: Sequence[Any], writer: Connection, inherited: list[Connection]) -> None:
    for reader in inherited:
        reader.close()  # So that the pipe breaks, and the worker ends, if the parent is killed.
    gc.freeze()  # What is inherited never becomes garbage, so collections need not walk it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1, user_api="blas")
    with suppress(BrokenPipeError):
        try:
            for batch in batches:
                writer.send(work(batch))
        except Exception as error:
            writer.send(error)
