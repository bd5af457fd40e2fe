"""Finds a model in a folder or on the hub, and tells its kind and its version without loading any weights."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from logicforms.errors import InputError, ModelError
from logicforms.models.backend import Kind
from logicforms.paths import as_path
from logicforms.text_files import read_text

_MODEL_FILES = (".safetensors", ".bin", ".json", ".model", ".txt", ".jinja", ".py", ".tiktoken", ".spm", ".codes")
_KINDS: dict[str, Kind] = {
    "ForSequenceClassification": "classifier",
    "ForQuestionAnswering": "extractive",
    "ForQuestionAnsweringSimple": "extractive",
    "ForMultipleChoice": "chooser",
    "ForCausalLM": "causal",
    "LMHeadModel": "causal",
    "ForConditionalGeneration": "causal",
}


@dataclass(frozen=True, slots=True)
class Checkpoint:
    location: str
    config: dict[str, Any]
    version: str
    """The hub's commit, or a hash of the folder's files."""
    stamps: list[tuple[object, ...]] | None = None
    """For a folder: its files' names, sizes and times when it was hashed."""

    @property
    def identity(self) -> dict[str, object]:
        return {"model": f"{self.location}@{self.version}"} if self.stamps is None else {"weights": self.version}

    @property
    def revision(self) -> str | None:
        return self.version if self.stamps is None else None

    @property
    def kind(self) -> Kind:
        architectures = self.config.get("architectures") or []
        kind = next((kind for name in architectures for end, kind in _KINDS.items() if name.endswith(end)), None)
        if kind is None:
            raise InputError(
                f"{self.location} ({', '.join(architectures) or 'its config names no architecture'}) "
                "is neither a sequence classifier nor a model that writes text"
            )
        return "seq2seq" if kind == "causal" and self.config.get("is_encoder_decoder") else kind

    @property
    def labels(self) -> tuple[str, ...]:
        # transformers saves no `id2label` for its default, which is two outputs without names.
        unnamed = {index: f"LABEL_{index}" for index in range(self.config.get("num_labels", 2))}
        names = self.config.get("id2label") or unnamed
        return tuple(str(names[index]) for index in sorted(names, key=int))

    def refuse_changes(self) -> None:
        """Weights load on first use, and new ones must not answer under the hash of the old."""
        if self.stamps is not None and self.stamps != _stamps(Path(self.location)):
            raise ModelError(f"{self.location} has changed since it was opened; load the model again")


def find_checkpoint(name: str) -> Checkpoint:
    """A folder, or a hub name with an optional `@revision`."""
    folder = as_path(name).absolute()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise InputError(f"{name} holds no config.json; a model's folder is what save_pretrained writes")
        stamps = _stamps(folder)
        return Checkpoint(str(folder), _config(folder / "config.json"), _fingerprint(folder), stamps)
    if folder.exists() or name.startswith((".", "/", "~")) or name.count("/") > 1:
        raise InputError(f"{name} is not a folder")

    from huggingface_hub import hf_hub_download

    repository, _, revision = name.partition("@")
    try:
        config = Path(hf_hub_download(repository, "config.json", revision=revision or None))
    except Exception as error:  # The hub client's errors share no base class.
        raise ModelError(f"{name} is no folder, and the hub did not give it: {first_line(error)}") from None
    return Checkpoint(repository, _config(config), config.parent.name)


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _config(path: Path) -> dict[str, Any]:
    try:
        config = json.loads(read_text(str(path)))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}") from None
    if not isinstance(config, dict):
        raise InputError(f"{path} is not a JSON object")
    return config


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in _MODEL_FILES and path.is_file())


def _stamps(folder: Path) -> list[tuple[object, ...]]:
    return [(path.name, (stat := path.stat()).st_size, stat.st_ctime_ns, stat.st_mtime_ns) for path in _files(folder)]


def _fingerprint(folder: Path) -> str:
    """Of the contents, since retraining keeps names and sizes, and copying can keep times."""
    whole = hashlib.sha256()
    for path in _files(folder):
        with path.open("rb") as file:
            whole.update(bytes(path.relative_to(folder)) + hashlib.file_digest(file, "sha256").digest())
    return f"sha256:{whole.hexdigest()[:32]}"
