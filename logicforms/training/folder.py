"""The output folder. It holds checkpoints while a run lasts, and gets the model only when that is whole."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from logicforms.corpus.output import refuse_overwriting
from logicforms.errors import InputError
from logicforms.models.checkpoint import first_line
from logicforms.paths import StrPath, as_path, writable_folder

RECORD = "training.json"
_WORK = "unfinished-training"
_CONFIG = "config.json"
_MODEL_FILES = (
    *(_CONFIG, RECORD, "generation_config.json", "adapter_config.json", "adapter_model.*", "chat_template.*"),
    *("model*.safetensors", "model.safetensors.index.json", "pytorch_model*.bin", "pytorch_model.bin.index.json"),
    *("tokenizer.json", "tokenizer.model", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.json", "vocab.txt", "merges.txt", "spiece.model", "spm.model", "sentencepiece.bpe.model"),
)


class ModelFolder:
    def __init__(self, output: StrPath, model: StrPath, inputs: Iterable[object], *, overwrite: bool) -> None:
        """Refuses now what would fail, or destroy something, after the work."""
        self.path = writable_folder(output, "a model")
        self.work = self.path / _WORK
        self._overwrite = overwrite
        source = as_path(model).resolve()
        if source == self.path.resolve() or source.is_relative_to(self.work.resolve()):
            raise InputError(f"{output}: the output would overwrite the model that is trained; choose another folder")
        paths = [each for each in inputs if isinstance(each, str | os.PathLike)]
        for file in self._model_files():
            refuse_overwriting(file, paths)
        self._refuse_unasked()

    @contextmanager
    def claimed(self, run: Mapping[str, Any]) -> Iterator[Path | None]:
        """Yields the checkpoint to go on from, if a run of the same description was cut short here."""
        created = list(takewhile(lambda folder: not folder.exists(), (self.path, *self.path.parents)))
        self.work.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.work / "lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"{self.path}: another run is training there") from None
        try:
            yield self._resumable(json.loads(json.dumps(run)))
        finally:
            lock.release()
            if not self._checkpoints():
                shutil.rmtree(self.work)
                with suppress(OSError):
                    for folder in created:
                        folder.rmdir()

    def publish(self, network: Any, tokenizer: Any, record: Mapping[str, Any]) -> None:
        """The config goes first and comes last, so that no mix of two models can be loaded."""
        staged = self.work / "model"
        shutil.rmtree(staged, ignore_errors=True)
        with writing(self.path):
            network.save_pretrained(staged)
            tokenizer.save_pretrained(staged)
            (staged / RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
        self._refuse_unasked()
        for file in self._model_files():
            file.unlink()
        for file in sorted(staged.iterdir(), key=lambda file: file.name == _CONFIG):
            if file.is_dir():
                shutil.rmtree(self.path / file.name, ignore_errors=True)
            file.replace(self.path / file.name)
        for checkpoint in self._checkpoints():
            shutil.rmtree(checkpoint)

    def _model_files(self) -> list[Path]:
        return [file for pattern in _MODEL_FILES for file in self.path.glob(pattern) if not file.is_dir()]

    def _refuse_unasked(self) -> None:
        if not self._overwrite and (files := self._model_files()):
            raise InputError(
                f"{self.path} already holds a model ({files[0].name}); choose another folder, or pass --overwrite"
            )

    def _resumable(self, run: dict[str, Any]) -> Path | None:
        description = self.work / "run.json"
        earlier = _json(description) or {}
        changed = [name for name in run if run[name] != earlier.get(name)]
        if changed and self._checkpoints() and not self._overwrite:
            raise InputError(
                f"{self.path} holds an unfinished run that differs in {', '.join(changed)}; "
                "repeat its command to finish it, or pass --overwrite to start afresh"
            )
        whole = [] if changed else self._checkpoints()
        for checkpoint in set(self.work.glob("checkpoint-*")).difference(whole):
            shutil.rmtree(checkpoint)
        if changed:
            description.write_text(json.dumps(run), encoding="utf-8")
        return whole[-1] if whole else None

    def _checkpoints(self) -> list[Path]:
        """The Trainer writes its state last, so a checkpoint that has one is whole."""
        states = {folder: _json(folder / "trainer_state.json") for folder in self.work.glob("checkpoint-*")}
        steps = {folder: state["global_step"] for folder, state in states.items() if state}
        return sorted(steps, key=steps.__getitem__)


@contextmanager
def writing(folder: StrPath) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # On a full disk, safetensors, torch and tokenizers each raise a kind of their own.
        raise InputError(f"{folder}: cannot be written, perhaps for lack of space: {first_line(error)}") from error


def _json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
