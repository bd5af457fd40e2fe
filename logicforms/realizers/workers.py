"""Runs batches on several processes, in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from threadpoolctl import threadpool_limits

from logicforms.errors import InputError, LogicFormsError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

# A forked worker shares the loaded pipeline. Elsewhere it must load its own, and a script needs a __main__ guard.
_CAN_FORK = sys.platform == "linux"
_BATCHES_PER_WORKER = 2


def map_batches(work: Callable[[Batch], Result], batches: Sequence[Batch], workers: int | None) -> Iterator[Result]:
    """The caller fixes the batches, so the results are the same for any number of workers."""
    if workers is not None and workers < 1:
        raise InputError(f"workers must be at least 1, not {workers}")
    count = min(workers or _default_workers(len(batches)), len(batches))
    # The matrices are too small for BLAS threads to help, and they would fight the other workers.
    with threadpool_limits(1, user_api="blas"):
        if count <= 1:
            yield from map(work, batches)
            return
        context = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
        pool = ProcessPoolExecutor(count, context, initializer=_start_worker)
        try:
            yield from pool.map(work, batches)
        except BrokenProcessPool:
            raise LogicFormsError("a worker process died, perhaps for lack of memory; try fewer --workers") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _default_workers(batches: int) -> int:
    if not _CAN_FORK or multiprocessing.current_process().daemon:
        return 1
    return max(1, min(len(os.sched_getaffinity(0)), batches // _BATCHES_PER_WORKER))


def _start_worker() -> None:
    gc.freeze()  # The inherited pipeline and dictionary never become garbage, so collections need not walk them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1, user_api="blas")
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
