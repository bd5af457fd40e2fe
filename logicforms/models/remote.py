"""A local backend as it travels to a Ray worker: without its weights, which the worker loads for itself."""

from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any

from logicforms.errors import ModelError
from logicforms.models.backend import Reply
from logicforms.models.checkpoint import find_checkpoint

if TYPE_CHECKING:
    from logicforms.models.local import LocalBackend


class RemoteBackend:
    def __init__(self, backend: "LocalBackend") -> None:
        self._backend = copy(backend)
        for name in list(vars(backend)):
            if isinstance(getattr(type(backend), name, None), cached_property):
                delattr(self._backend, name)
        self.needs_gpu = backend.device.type == "cuda"

    def __call__(self, batch: tuple[list[Any], Any]) -> list[Reply]:
        return self._checked.answer(*batch)

    @cached_property
    def _checked(self) -> "LocalBackend":
        """Another node's folder of the same name must not answer under this one's hash."""
        sent = self._backend.checkpoint
        if sent.revision is None:
            self._backend.checkpoint = find_checkpoint(sent.location)
            if self._backend.checkpoint.version != sent.version:
                raise ModelError(f"{sent.location} holds other files on a Ray worker; copy the model to every node")
        return self._backend
