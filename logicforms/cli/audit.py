"""`logicforms audit`."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated

import typer

import logicforms
from logicforms.cli.model_options import ReadFlags, with_groups
from logicforms.cli.options import Seed
from logicforms.cli.printing import progress_bars, say, say_json

if TYPE_CHECKING:
    from logicforms.generators.audit import Audit


@with_groups
def audit(
    data: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="An NLI file, the files of several splits, or their folder.")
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
            say("\n".join(_described(found)))
    finally:
        # A closed pipe must not pass a failed audit.
        if not found:
            raise typer.Exit(1)


def _described(found: "Audit") -> Iterator[str]:
    yield f"{found.rows:,} rows: {_shares(found.labels)}"
    if len(found.splits) > 1:
        yield from (f"  {name}: {_shares(labels)}" for name, labels in found.splits.items())
    yield from (f"Skipped: {count:,} {reason}" for reason, count in found.skipped.items())
    yield f"Duplicates: {found.duplicates:,} rows; {found.conflicts:,} pairs have more than one label"

    if not found.leaks:
        yield "Leaks: none" if len(found.splits) > 1 else "Leaks: none found; name other splits to compare with them"
    for leak in found.leaks:
        yield f"LEAK: {' and '.join(leak.splits)} share {leak.sentences:,} sentences and {leak.pairs:,} pairs"
        yield from (f"  {text}" for text in leak.examples)

    if found.verified:
        yield f"Labels: {found.verified:,} checked against their formulas, {found.wrong_labels:,} wrong"
    else:
        yield "Labels: not checked, as the rows have no formulas"
    if found.unknown_wording:
        yield f"  {found.unknown_wording:,} use phrasings that are not bundled, so their English was not compared"
    yield from (f"WRONG: {each.split}, id {each.id}: {each.reason}" for each in found.wrong)

    if found.baselines:
        rows = "logic examples" if found.verified else "rows"
        yield from _table(f"Baselines, cross-validated on {found.baseline_rows:,} {rows}:", found.baselines)
        yield "\nMost telling cues:"
        for cue in found.cues:
            yield f"  {cue.share:6.1%} {cue.label:14} of {cue.rows:6,} rows where {cue.cue} (z = {cue.z})"
    else:
        yield "Baselines: too few labelled rows to cross-validate"
    if found.original_baselines:
        yield from _table("Baselines on the original rows:", found.original_baselines)
    yield f"\n{'Passed' if found else 'FAILED'}"


def _shares(labels: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {label} ({count / sum(labels.values()):.1%})" for label, count in labels.items())


def _table(title: str, scores: Mapping[str, float]) -> list[str]:
    return [f"\n{title}", *(f"  {score:6.1%}  {name}" for name, score in scores.items())]
