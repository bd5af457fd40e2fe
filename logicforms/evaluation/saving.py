"""Writes a run's folder."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace

import orjson

from logicforms.corpus.output import atomic_output, refuse_overwriting
from logicforms.errors import InputError
from logicforms.evaluation.reporting import Report
from logicforms.evaluation.run import RUN_FILES, Run
from logicforms.paths import StrPath, as_path, writable_folder


def check_folder(output: StrPath | None, inputs: Iterable[object] = ()) -> None:
    """Refuse now what would fail, or destroy something, after the work. An earlier run may be replaced."""
    if output is None:
        return
    folder = writable_folder(output, "a run")
    paths = [source for source in inputs if isinstance(source, str | os.PathLike)]
    for name in RUN_FILES:
        refuse_overwriting(folder / name, paths)
    # The page is checked by itself, as a run that was killed while saving has no summary yet.
    marks = {"summary.json": b'"signature"', "report.html": b'content="logicforms"'}
    for name, mark in marks.items():
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                if mark not in file.read(1000):
                    raise InputError(f"{folder / name} was not written by logicforms; choose another folder")


def save_run(run: Run, output: StrPath | None) -> Run:
    """No file is replaced before all are written, and the summary, which marks a run as whole, comes last."""
    if output is None:
        return run
    folder = as_path(output)
    run = replace(run, folder=folder)
    contents: dict[str, Iterable[bytes]] = {
        "summary.json": [orjson.dumps(run.summary, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)],
        "outcomes.jsonl": _lines(run.outcomes),
        "report.html": [Report([run]).render("html").encode()],
    }
    if run.summary["task"] == "attack":
        contents["controls.jsonl"] = _lines(run.control_outcomes)
    with ExitStack() as files:
        for name, chunks in contents.items():
            file = files.enter_context(atomic_output(folder / name))
            file.writelines(chunks)
            file.flush()
        if (folder / "summary.json").exists():
            (folder / "summary.json").unlink()
            (folder / "controls.jsonl").unlink(missing_ok=True)
    return run


def _lines(records: Iterable[object]) -> Iterable[bytes]:
    return (orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records)
