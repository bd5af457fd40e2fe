"""One model on one body of data, and the folder that holds it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import orjson

import logicforms
from logicforms.errors import InputError
from logicforms.evaluation.scores import Score
from logicforms.paths import StrPath, as_path
from logicforms.records import AttackOutcome, Outcome
from logicforms.text_files import read_text

FORMAT = 1
METRICS = {"evaluate": "accuracy", "attack": "attack success rate"}
EXACT_MATCH = "exact match"


@dataclass(frozen=True, repr=False)
class Run:
    summary: Mapping[str, Any]
    """The contents of `summary.json`."""
    outcomes: Sequence[Outcome]
    control_outcomes: Sequence[Outcome] = ()
    folder: Path | None = None

    @property
    def overall(self) -> Score:
        return score_of(self.summary["overall"])

    @property
    def groups(self) -> dict[str, Score]:
        return {group["name"]: score_of(group) for group in self.summary["groups"]}

    @property
    def controls(self) -> dict[str, Score]:
        """Error rates."""
        return {group["name"]: score_of(group) for group in self.summary["controls"]}

    @property
    def signature(self) -> str:
        return str(self.summary["signature"])

    @property
    def metric(self) -> str:
        return EXACT_MATCH if "f1" in self.summary else METRICS[self.summary["task"]]

    @property
    def is_manual(self) -> bool:
        """Whether its replies were imported from a file."""
        return str(self.summary["settings"].get("model")).startswith("replies:")

    def __repr__(self) -> str:
        return f"<Run {self.summary['model']}: {self.metric} {self.overall}, n={self.overall.n}>"


def score_of(entry: Mapping[str, Any]) -> Score:
    return Score(int(entry["n"]), float(entry["score"]), float(entry["low"]), float(entry["high"]))


def heading(task: str, settings: Mapping[str, object]) -> dict[str, Any]:
    """The first keys of a summary. The signature is the settings on one line, leaving out those that are off."""
    settings = {"task": task, "logicforms": logicforms.__version__, **settings}
    settings = {
        name: value for name, value in settings.items() if value not in (None, "", (), []) and value is not False
    }
    signature = "|".join(f"{name}:{_written(value)}" for name, value in settings.items())
    return {"format": FORMAT, "signature": signature, "task": task, "settings": settings}


def _written(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_written, value))
    return "yes" if value is True else str(value)


def load_run(source: StrPath) -> Run:
    """Open a folder that `evaluate` or `attack` wrote, or any file in it."""
    folder = as_path(source)
    folder = folder.parent if folder.is_file() and folder.name in RUN_FILES else folder
    path = folder / "summary.json"
    if not path.is_file():
        raise InputError(f"{os.fspath(source)} is not a run's folder: there is no summary.json in it")
    summary = _parsed(read_text(str(path)), str(path))
    version = summary.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"{path} has format {version}, and this release reads up to {FORMAT}; upgrade logicforms")
    missing = [key for key in ("format", "signature", "task", "model", "overall", "groups") if key not in summary]
    if missing or str(summary["task"]) not in METRICS:
        raise InputError(f"{path} is not the summary of a run: {', '.join(missing) or 'task'} is missing or unknown")
    if summary["task"] == "attack":
        outcomes = _outcomes(folder / "outcomes.jsonl", AttackOutcome)
        return Run(summary, outcomes, _outcomes(folder / "controls.jsonl", Outcome), folder)
    return Run(summary, _outcomes(folder / "outcomes.jsonl", Outcome), (), folder)


RUN_FILES = ("summary.json", "outcomes.jsonl", "controls.jsonl", "report.html")


def _outcomes(path: Path, kind: type[Outcome]) -> list[Outcome]:
    known = {field.name for field in fields(kind)}
    outcomes = []
    for number, line in enumerate(read_text(str(path)).split("\n"), 1):
        if line.strip():
            place = f"{path}, line {number}"
            try:
                outcomes.append(kind(**{key: value for key, value in _parsed(line, place).items() if key in known}))
            except TypeError:
                raise InputError(f"{place}: this is not an outcome; keys are missing") from None
    return outcomes


def _parsed(text: str, place: str) -> dict[str, Any]:
    try:
        parsed = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"{place}: this is not valid JSON ({error.msg})") from None
    if not isinstance(parsed, dict):
        raise InputError(f"{place}: this is not a JSON object")
    return parsed
