"""`logicforms evaluate` and `logicforms report`."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

import logicforms
from logicforms.cli.model_options import ManualFlags, ModeFlags, ModelFlags, PatternFlags, ReadFlags, with_groups
from logicforms.cli.options import Seed
from logicforms.cli.printing import note, progress_bars, say, say_json

if TYPE_CHECKING:
    from logicforms.evaluation.run import Run

RunFolder = Annotated[str | None, typer.Option("--output", "-o", metavar="DIR", help="The folder to save the run in.")]
SummaryJson = Annotated[bool, typer.Option("--json", help="Print the summary as JSON, not as tables.")]


@with_groups
def evaluate(
    data: Annotated[
        list[str], typer.Argument(metavar="DATA", help="Files or folders of NLI pairs, questions or SQuAD.")
    ],
    *,
    source: ManualFlags,
    output: RunFolder = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Take a seeded sample of each file.")] = None,
    seed: Seed = 0,
    as_json: SummaryJson = False,
    modes: ModeFlags,
    patterns: PatternFlags,
    model_flags: ModelFlags,
    read_flags: ReadFlags,
) -> None:
    """Measure a model's accuracy, by file, rule or prompt pattern.

    Example: logicforms evaluate corpus.jsonl --model cross-encoder/nli-MiniLM2-L6-H768 -o runs/minilm
    """
    quieten_downloads()
    model, sheet = source.open(read_flags.encoding)
    with progress_bars() as progress:
        run = logicforms.evaluate(
            data,
            model,
            output=None if sheet else output,
            limit=limit,
            seed=seed,
            reading=logicforms.ReadOptions(**vars(read_flags)),
            progress=progress,
            **modes.options(),
            **vars(patterns),
            **(model_flags.options() if source.model else model_flags.answering()),
        )
    if sheet:
        note_exported(sheet.save(), source)
    else:
        show_run(run, as_json)


def report(
    folders: Annotated[list[str], typer.Argument(metavar="DIR", help="Folders written by evaluate or attack.")],
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="A .csv, .md, .tex, .html or .txt file.")
    ] = None,
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="text, csv, markdown, latex or html. Default: by -o, else text.")
    ] = None,
) -> None:
    """Compare runs, and export their tables.

    Example: logicforms report runs/minilm runs/roberta -o comparison.html
    """
    if output in (None, "-"):
        say(logicforms.report(folders).render(format or "text").removesuffix("\n"))
    else:
        logicforms.report(folders, output=output, format=format)
        note(f"wrote {output}")


def quieten_downloads() -> None:
    """The libraries' own bars are of no use in a log."""
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


def note_exported(count: int, source: ManualFlags) -> None:
    note(
        f"wrote {count:,} prompts to {source.export_prompts}; fill in its reply column, "
        "then repeat this command with --replies in place of --export-prompts"
    )


def show_run(run: "Run", as_json: bool) -> None:
    if as_json:
        say_json(run.summary)
    else:
        say(logicforms.report(run).render().removesuffix("\n"))
    note(", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in run.summary["usage"].items() if count))
    note(f"signature: {run.signature}")
    if run.folder:
        note(f"wrote {run.folder}; open {run.folder / 'report.html'}")
