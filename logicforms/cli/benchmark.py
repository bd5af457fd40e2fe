"""`logicforms judge` and `logicforms convert`."""

from typing import Annotated

import typer

import logicforms
from logicforms.cli.evaluation import SummaryJson, note_exported, quieten_downloads
from logicforms.cli.model_options import BackendFlags, ManualFlags, ReadFlags, with_groups
from logicforms.cli.options import Encoding, Seed
from logicforms.cli.printing import note, progress_bars, say, say_json


@with_groups
def judge(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A folder that evaluate wrote, usually with --cot.")],
    *,
    source: ManualFlags,
    ratings: Annotated[
        str | None, typer.Option(metavar="FILE", help="Your own ratings by id, for Cohen's kappa.")
    ] = None,
    shots: Annotated[int, typer.Option(metavar="K", help="Show the judge K of your ratings as examples.")] = 0,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="DIR", help="The folder to save the ratings in.")
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Take a seeded sample of the rationales.")] = None,
    max_tokens: Annotated[int, typer.Option(metavar="N", help="The most tokens in a judgement.")] = 512,
    seed: Seed = 0,
    as_json: SummaryJson = False,
    encoding: Encoding = None,
    backend: BackendFlags,
) -> None:
    """Have a model rate a run's rationales. The criteria are coherence, completeness, correctness and relevance.

    Example: logicforms judge runs/cot --model openai:gpt-4o --ratings mine.csv -o runs/cot
    """
    quieten_downloads()
    model, sheet = source.open(encoding)
    with progress_bars() as progress:
        judgement = logicforms.judge(
            run,
            model,
            ratings=ratings,
            shots=shots,
            output=None if sheet else output,
            limit=limit,
            seed=seed,
            max_tokens=max_tokens,
            encoding=encoding,
            progress=progress,
            **(backend.options() if source.model else {}),
        )
    if sheet:
        note_exported(sheet.save(), source)
        return
    say_json(judgement.summary) if as_json else say(str(judgement))
    note(f"signature: {judgement.summary['signature']}")
    if output:
        note(f"wrote {output}")


@with_groups
def convert(
    data: Annotated[list[str], typer.Argument(metavar="DATA", help="Files or folders that evaluate reads.")],
    *,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE|DIR", help="A file for one input, a folder for several.")
    ],
    limit: Annotated[int | None, typer.Option(metavar="N", help="Take a seeded sample of each file.")] = None,
    seed: Seed = 0,
    read_flags: ReadFlags,
) -> None:
    """Write questions or pairs as chats for instruction tuning. The format is that of augment --format chat.

    Example: logicforms convert logiqa_train.jsonl -o chat.jsonl
    """
    reading = logicforms.ReadOptions(**vars(read_flags))
    for path, (count, dataset) in logicforms.convert(data, output, limit=limit, seed=seed, reading=reading).items():
        note(f"wrote {count:,} conversations to {path}")
        for line in dataset.faults or [f"{reason}: {n:,} left out" for reason, n in dataset.skipped.items()]:
            note(f"  {line}")
