"""Runs batches in order: in this process, on several, or on a Ray cluster."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from logicforms.errors import InputError, LogicFormsError
from logicforms.ray_cluster import current_cluster

Batch = TypeVar("Batch")
Result = TypeVar("Result")

# A forked worker shares what is loaded. Elsewhere it must load its own, and a script needs a __main__ guard.
_CAN_FORK = sys.platform == "linux"
_BATCHES_PER_WORKER = 2
_AHEAD_PER_WORKER = 3

_work: Callable[[Any], Any]


def map_batches(
    work: Callable[[Batch], Result], batches: Iterable[Batch], workers: int | None, expected: int
) -> Generator[Result, None, None]:
    """The caller fixes the batches, so the results are the same wherever they run. `work` reaches each worker once.

    `expected` is about how many results will be read. Only a few batches are run ahead of the reader.
    """
    if workers is not None and workers < 1:
        raise InputError(f"workers must be at least 1, not {workers}")
    if cluster := current_cluster():
        yield from _in_order(cluster.submitter(work), batches, _AHEAD_PER_WORKER * min(cluster.cpus(), expected or 1))
        return
    count = min(workers or _default_workers(expected), expected)
    if count <= 1:
        yield from map(work, batches)
        return
    context = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
    pool = ProcessPoolExecutor(count, context, initializer=partial(_start_worker, work))
    try:
        yield from _in_order(lambda batch: pool.submit(_run, batch).result, batches, _AHEAD_PER_WORKER * count)
    except BrokenProcessPool:
        raise LogicFormsError("a worker process died, perhaps for lack of memory; try fewer --workers") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _in_order(
    submit: Callable[[Batch], Callable[[], Result]], batches: Iterable[Batch], ahead: int
) -> Generator[Result, None, None]:
    waiting: deque[Callable[[], Result]] = deque()
    for batch in batches:
        waiting.append(submit(batch))
        if len(waiting) >= ahead:
            yield waiting.popleft()()
    while waiting:
        yield waiting.popleft()()


def _default_workers(batches: int) -> int:
    if not _CAN_FORK or multiprocessing.current_process().daemon:
        return 1
    return max(1, min(len(os.sched_getaffinity(0)), batches // _BATCHES_PER_WORKER))


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    gc.freeze()  # What is inherited never becomes garbage, so collections need not walk it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1, user_api="blas")
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _run(batch: Any) -> Any:
    return _work(batch)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
