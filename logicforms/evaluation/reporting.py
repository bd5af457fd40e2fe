"""`report`: runs side by side, in any format."""

import html
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from logicforms.corpus.output import atomic_output, refuse_overwriting
from logicforms.errors import InputError
from logicforms.evaluation import exports
from logicforms.evaluation.benchmark_tables import benchmark_tables
from logicforms.evaluation.pattern_tables import leading_tables
from logicforms.evaluation.run import RUN_FILES, Run, load_run
from logicforms.evaluation.search_tables import search_tables
from logicforms.evaluation.tables import Table, detail_tables, notes, score_tables
from logicforms.paths import StrPath, as_path

FORMATS = {".txt": "text", ".csv": "csv", ".md": "markdown", ".tex": "latex", ".html": "html"}


class Report:
    """`print` gives its tables; a notebook shows its page."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = dict(zip(_titles(runs), runs, strict=True))

    def __str__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        page = html.escape(self.render("html"))
        return f'<iframe sandbox="allow-scripts" style="width:100%;height:40em;border:0" srcdoc="{page}"></iframe>'

    def render(self, format: str = "text") -> str:
        """One of `text`, `csv`, `markdown`, `latex` and `html`."""
        signatures = {title: run.signature for title, run in self.runs.items()}
        match format:
            case "text":
                return self._document(exports.as_text, str, {})
            case "markdown":
                return self._document(exports.as_markdown, lambda line: f"- {exports.markdown_text(line)}", signatures)
            case "latex":
                return self._document(exports.as_latex, lambda line: f"% {' '.join(line.split())}", signatures)
            case "csv":
                return exports.as_csv(score_tables(self.runs), signatures)
            case "html":
                from logicforms.evaluation.page import page

                return page(self.runs, self._cautions())
        raise InputError(f"--format is one of {', '.join(FORMATS.values())}, not {format}")

    def save(self, output: StrPath, format: str | None = None) -> None:
        """Without a `format`, the file's ending decides."""
        format = format or FORMATS.get(Path(output).suffix.lower())
        if format is None:
            raise InputError(f"{output}: end the name in one of {', '.join(FORMATS)}, or give --format")
        folders = [run.folder for run in self.runs.values() if run.folder]
        refuse_overwriting(output, (folder / name for folder in folders for name in RUN_FILES if name != "report.html"))
        text = self.render(format)
        with atomic_output(output) as file:
            file.write(text.encode())

    def _document(self, draw: Callable[[Table], str], remark: Callable[[str], str], signatures: dict[str, str]) -> str:
        tables = [*leading_tables(self.runs), *search_tables(self.runs), *benchmark_tables(self.runs)]
        if len(self.runs) == 1:
            tables += detail_tables(*self.runs.values())
        remarks = self._cautions()
        for title, run in self.runs.items():
            prefix = f"{title}: " if len(self.runs) > 1 else ""
            remarks += [prefix + line for line in (*notes(run), signatures.get(title)) if line]
        return "\n\n".join(filter(None, [*map(draw, tables), "\n".join(map(remark, remarks))])) + "\n"

    def _cautions(self) -> list[str]:
        samples = {
            (run.summary["task"], str([run.summary["settings"].get(key) for key in ("data", "limit", "seed")]))
            for run in self.runs.values()
        }
        differ = len(samples) > len({task for task, _ in samples})
        return ["these runs differ in their data, limit or seed"] if differ else []


def report(
    runs: Run | StrPath | Iterable[Run | StrPath], *, output: StrPath | None = None, format: str | None = None
) -> Report:
    """Compare runs or their folders, and save the report if `output` names a file."""
    sources = [runs] if isinstance(runs, Run | str | os.PathLike) else list(runs)
    if not sources:
        raise InputError("there is no run to report on")
    result = Report([run for source in sources for run in _runs_of(source)])
    if output is not None:
        result.save(output, format)
    return result


def _runs_of(source: Run | StrPath) -> list[Run]:
    """A folder that is no run stands for the runs in it."""
    if isinstance(source, Run):
        return [source]
    inner = [] if (as_path(source) / "summary.json").exists() else sorted(as_path(source).glob("*/summary.json"))
    return [_whole_run(summary.parent) for summary in inner] or [_whole_run(source)]


def _whole_run(folder: StrPath) -> Run:
    run = load_run(folder)
    try:
        # Drawing it is the one check that covers every key that a report needs.
        Report([run]).render("html")
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{folder}: the run's files are damaged ({type(error).__name__}: {error})") from None
    return run


def _titles(runs: Sequence[Run]) -> list[str]:
    """The models' short names; runs that share one are told apart by their folders, or else by number."""
    titles = [Path(run.summary["model"]).name or run.summary["model"] for run in runs]
    folders = [run.folder.absolute().name if run.folder else "" for run in runs]
    for marks in (folders, [str(number + 1) for number in range(len(runs))]):
        titles = [
            f"{title} ({mark})" if mark and titles.count(title) > 1 else title
            for title, mark in zip(titles, marks, strict=True)
        ]
    return titles
