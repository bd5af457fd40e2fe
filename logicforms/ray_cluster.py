"""A Ray cluster as the place where batches run."""

import logging
import os
import pickle
import socket
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import blake2b
from typing import Any, TypeVar
from urllib.parse import urlsplit

import logicforms
from logicforms.errors import InputError, LogicFormsError, SetupError
from logicforms.extras import require

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_AHEAD_PER_CPU = 3
_RETRIES = 5
_CONNECT_SECONDS = 10
_KEPT_ON_A_WORKER = 3

_current: ContextVar["Cluster | None"] = ContextVar("cluster", default=None)
_unpacked: dict[str, Callable[[Any], Any]] = {}


@contextmanager
def on_ray(address: str) -> Iterator[None]:
    """Inside this block, parsing, generation and local models run on the Ray cluster at `HOST:PORT`, or `auto`.

    A corpus is made as it is read, so write it inside the block. A connection that Ray already has is used as it is.
    """
    require("ray", "a cluster")
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray

    is_ours = not ray.is_initialized()
    if is_ours:
        _refuse_unreachable(address)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            raise InputError(f"--ray {address}: {error}") from None
    token = _current.set(Cluster(ray))
    try:
        yield
    finally:
        _current.reset(token)
        if is_ours:
            ray.shutdown()


def current_cluster() -> "Cluster | None":
    return _current.get()


class Cluster:
    def __init__(self, ray: Any) -> None:
        self._ray = ray
        self._task = ray.remote(max_retries=_RETRIES)(_run)

    def map(self, work: Callable[[Batch], Result], batches: Iterable[Batch], expected: int) -> Iterator[Result]:
        packed = pickle.dumps(work)
        # Inside a tuple, the reference is fetched only by a worker that has not met this work yet.
        shared = blake2b(packed).hexdigest(), self._ray.put(packed)
        task = self._task.options(num_gpus=int(getattr(work, "needs_gpu", False)))
        ahead = min(_AHEAD_PER_CPU * self._ray.cluster_resources().get("CPU", 1), expected)
        waiting: deque[Any] = deque()
        for batch in batches:
            waiting.append(task.remote(logicforms.__version__, shared, batch))
            if len(waiting) >= ahead:
                yield self._result(waiting.popleft())
        yield from map(self._result, waiting)

    def _result(self, reference: Any) -> Any:
        exceptions = self._ray.exceptions
        try:
            return self._ray.get(reference)
        except exceptions.RayTaskError as error:
            if isinstance(error.cause, LogicFormsError):
                raise error.cause from None
            raise SetupError(f"a Ray worker failed: {error.cause!r}; is logicforms installed alike there?") from error
        except exceptions.RayError as error:
            raise LogicFormsError(f"the Ray cluster failed: {str(error).strip().splitlines()[0]}") from error


def _run(version: str, shared: tuple[str, Any], batch: Any) -> Any:
    """On a worker. The work stays unpacked between batches, and with it a loaded pipeline or model."""
    import ray

    if version != logicforms.__version__:
        raise SetupError(f"a Ray worker has logicforms {logicforms.__version__}, and this machine has {version}")
    key, reference = shared
    if key not in _unpacked:
        if len(_unpacked) >= _KEPT_ON_A_WORKER:
            del _unpacked[next(iter(_unpacked))]
        _unpacked[key] = pickle.loads(ray.get(reference))
    return _unpacked[key](batch)


def _refuse_unreachable(address: str) -> None:
    """Ray itself keeps trying for minutes."""
    if address == "auto":
        return
    try:
        place = urlsplit(address if "://" in address else f"//{address}")
        if not place.hostname or not place.port:
            raise ValueError
        socket.create_connection((place.hostname, place.port), _CONNECT_SECONDS).close()
    except ValueError:
        raise InputError(f"--ray takes HOST:PORT, as `ray start --head` prints it, or auto; not {address!r}") from None
    except OSError as error:
        raise InputError(f"--ray {address}: no cluster answers there ({error.strerror or error})") from None
