"""`logicforms augment`."""

import warnings
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

import logicforms
from logicforms.cli.model_options import ReadFlags, with_groups
from logicforms.cli.options import Seed
from logicforms.cli.printing import note, note_counts, progress_bars
from logicforms.cli.realizing import Phrasings, RealizerFlags, note_llm_answers
from logicforms.errors import InputError


@with_groups
def augment(
    data: Annotated[str, typer.Argument(metavar="FILE", help="NLI pairs or plain sentences; - is standard input.")],
    n: Annotated[int, typer.Option("-n", metavar="N", min=1, help="Logic examples, over all three splits.")],
    output: Annotated[str, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    depth: Annotated[
        str | None, typer.Option(metavar="1-8", help="Steps of proof: 3, 1-8 or 1,2,4. Default: 1,1,1,2,2.")
    ] = None,
    distractors: Annotated[
        int | None, typer.Option(metavar="K", help="Idle premises in each example. Default: mostly 1 or 2.")
    ] = None,
    no_originals: Annotated[bool, typer.Option("--no-originals", help="Leave out the rows of FILE.")] = False,
    rule: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A rule or a catalogue name; repeatable.")
    ] = None,
    rules: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="A .rules file; repeatable.")] = None,
    split: Annotated[str, typer.Option(metavar="A,B,C", help="Shares of train, validation and test.")] = "80,10,10",
    hold_out_rule: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A rule or name for the test split only; repeatable.")
    ] = None,
    hold_out_phrasing: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Words such as 'only if', likewise; repeatable.")
    ] = None,
    hold_out_depth: Annotated[str | None, typer.Option(metavar="1-8", help="Depths, likewise.")] = None,
    format: Annotated[str, typer.Option(metavar="NAME", help="nli, chat, true-false or multiple-choice.")] = "nli",
    two_way: Annotated[bool, typer.Option("--two-way", help="Label entailment or not_entailment.")] = False,
    parquet: Annotated[bool, typer.Option("--parquet", help="Write Parquet in place of JSON Lines.")] = False,
    credit: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The makers and licence of FILE, for the data card.")
    ] = None,
    seed: Seed = 0,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Use a random sample of N rows.")] = None,
    phrasings: Phrasings = None,
    *,
    reading: ReadFlags,
    realizer: RealizerFlags,
) -> None:
    """Make a training set: your data and balanced logic examples. It has train, validation and test files.

    Example: logicforms augment snli_train.jsonl -n 20000 -o data/logic
    """
    from logicforms.generators.folder import check_folder
    from logicforms.grammar.catalogue import load_rules

    sources = [*(rule or ()), *(rules or ())]
    check_folder(output, parquet, [data, phrasings, *sources, *(hold_out_rule or ())])
    options = realizer.options()
    with progress_bars() as progress, warnings.catch_warnings(record=True) as caught:
        made = logicforms.augment(
            logicforms.read(data, **vars(reading)),
            n,
            rules=load_rules(sources, reading.encoding) if sources else None,
            depth=depth,
            distractors=distractors,
            originals=not no_originals,
            split=_shares(split),
            hold_out_rules=load_rules(hold_out_rule or (), reading.encoding),
            hold_out_phrasings=hold_out_phrasing or (),
            hold_out_depths=hold_out_depth or (),
            format=format,
            two_way=two_way,
            credit=credit,
            seed=seed,
            limit=limit,
            phrasings=phrasings,
            progress=progress,
            **options,
        )
        realizer.import_spacy()
        made.save(output, parquet=parquet)
    for name, tally in reversed(made.counts.items()):
        logic = tally.labels.total()
        note_counts(f"{name}: {tally.originals:,} original rows and {logic:,} logic examples", tally.labels)
    note_counts("Rows that no example was built around:", made.skipped_seeds)
    note_counts("Sets that could not be made:", sum((tally.skipped for tally in made.counts.values()), Counter[str]()))
    note_llm_answers(options["llm"])
    for name in made.skipped_rules:
        note(f"warning: left out {name}: it has no sound twins, or seed pairs cannot guarantee its background")
    for warning in caught:
        note(f"warning: {warning.message}")
    note(f"Wrote {output}; check it with: logicforms audit {output}")


def _shares(text: str) -> list[float]:
    try:
        return [float(share) for share in text.replace("/", ",").split(",")]
    except ValueError:
        raise InputError(f"--split is three shares, such as 80,10,10; not {text!r}") from None
