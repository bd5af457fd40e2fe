"""`logicforms generate`."""

import warnings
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
def generate(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="The same as --seeds.", show_default=False)] = None,
    seeds: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="NLI pairs or plain sentences; - is standard input."),
    ] = None,
    rule: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A rule or a catalogue name; repeatable.")
    ] = None,
    rules: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="A .rules file; repeatable.")] = None,
    preset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="logicattack or logicattack-controls: the paper's rules and wording."),
    ] = None,
    n: Annotated[
        int | None,
        typer.Option("-n", metavar="N", min=1, help="Examples to write. Default: each rule on each usable seed."),
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help=".jsonl, .jsonl.gz or .parquet; - is standard output.")
    ] = "-",
    seed: Seed = 0,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Use a random sample of N seeds.")] = None,
    phrasings: Phrasings = None,
    *,
    reading: ReadFlags,
    realizer: RealizerFlags,
) -> None:
    """Put seed sentences into rules, and write a labelled corpus. The default is the catalogue on the bundled seeds.

    Example: logicforms generate --rule 'p -> h, ~h |- ~p' -n 100 -o corpus.jsonl
    """
    from logicforms.corpus.manifest import manifest_path
    from logicforms.corpus.output import is_stream, refuse_overwriting
    from logicforms.corpus.writing import check_output_name
    from logicforms.grammar.catalogue import load_rules

    if file is not None and seeds is not None:
        raise InputError("name one file of seeds, with --seeds or without")
    seeds = seeds if file is None else file
    sources = [*(rule or ()), *(rules or ())]
    check_output_name(output)
    for target in [output] if is_stream(output) else [output, str(manifest_path(output))]:
        refuse_overwriting(target, [seeds, phrasings, *sources])
    chosen = load_rules(sources, reading.encoding) if sources else None
    dataset = None if seeds is None else logicforms.read(seeds, **vars(reading))
    options = realizer.options()
    with progress_bars() as progress, warnings.catch_warnings(record=True) as caught:
        corpus = logicforms.generate(
            dataset,
            chosen,
            preset=preset,
            n=n,
            seed=seed,
            limit=limit,
            phrasings=phrasings,
            progress=progress,
            **options,
        )
        realizer.import_spacy()
        written = logicforms.write(corpus, output)
    note_counts(f"Wrote {written:,} examples{'' if output == '-' else f' to {output}'}:", corpus.labels)
    note_counts("Skipped as seeds, so that no example was built around them:", corpus.skipped_seeds)
    note_counts("Skipped examples:", corpus.skipped_examples)
    note_llm_answers(options["llm"])
    for warning in caught:
        note(f"warning: {warning.message}")
