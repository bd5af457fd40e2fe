"""`logicforms audit`."""

from typing import Annotated

import typer

import logicforms
from logicforms.cli.model_options import ReadFlags, with_groups
from logicforms.cli.options import Seed
from logicforms.cli.printing import progress_bars, say, say_json


@with_groups
def audit(
    data: Annotated[
        list[str], typer.Argument(metavar="FILE", help="An NLI file, the files of several splits, or their folder.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="Fit the baselines on a sample of N rows.")] = 30_000,
    seed: Seed = 0,
    *,
    reading: ReadFlags,
) -> None:
    """Look for shortcuts, duplicates, leaks and wrong labels. Exits 1 on a wrong label or a leak.

    Example: logicforms audit data/logic
    """
    options = logicforms.ReadOptions(**vars(reading))
    with progress_bars() as progress:
        found = logicforms.audit(data, limit=limit, seed=seed, reading=options, progress=progress)
    try:
        if as_json:
            say_json(found.as_dict())
        else:
            say(str(found))
    finally:
        # A closed pipe must not pass a failed audit.
        if not found:
            raise typer.Exit(1)
