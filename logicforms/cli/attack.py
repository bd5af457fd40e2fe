"""`logicforms attack`."""

import sys
from typing import Annotated

import typer

import logicforms
from logicforms.cli.evaluation import RunFolder, SummaryJson, quieten_downloads, show_run
from logicforms.cli.model_options import ModelFlags, ModelName, ReadFlags, with_groups
from logicforms.cli.options import Seed
from logicforms.cli.printing import progress_bars
from logicforms.errors import InputError


@with_groups
def attack(
    data: Annotated[str, typer.Argument(metavar="DATA", help="An NLI file with pairs labelled entailment.")],
    *,
    model: ModelName,
    output: RunFolder = None,
    recipe: Annotated[str | None, typer.Option(metavar="NAME", help="For NLI data: logicattack.")] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option("--rule", "--rules", metavar="RULE|FILE", help="Attack with these, not the nine. Repeatable."),
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Take a seeded sample of the usable pairs.")] = None,
    controls: Annotated[int, typer.Option(metavar="N", help="Pairs to build the controls around.")] = 100,
    fail_over: Annotated[
        float | None, typer.Option(metavar="RATE", help="Exit 1 if the success rate is above this share (0 to 1).")
    ] = None,
    fail_controls_over: Annotated[
        float | None, typer.Option(metavar="RATE", help="Exit 1 if the error rate on controls is above this share.")
    ] = None,
    wrap_all: Annotated[bool, typer.Option("--wrap-all", help='Negate only by "it is not the case that".')] = False,
    bertscore: Annotated[bool, typer.Option("--bertscore", help="Also measure BERTScore.")] = False,
    similarity: Annotated[bool, typer.Option("--similarity", help="Also measure embedding similarity.")] = False,
    bertscore_model: Annotated[str | None, typer.Option(metavar="M", help="The encoder for --bertscore.")] = None,
    similarity_model: Annotated[str | None, typer.Option(metavar="M", help="The encoder for --similarity.")] = None,
    seed: Seed = 0,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes that parse the sentences.")] = None,
    spacy_model: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="The spaCy pipeline.")] = None,
    as_json: SummaryJson = False,
    model_flags: ModelFlags,
    read_flags: ReadFlags,
) -> None:
    """Rebuild the pairs that a model gets right by rules of logic, and count how often it then fails.

    Example: logicforms attack mnli.jsonl --model FacebookAI/roberta-large-mnli --limit 200 -o runs/roberta
    """
    for name, rate in (("--fail-over", fail_over), ("--fail-controls-over", fail_controls_over)):
        if rate is not None and not 0 <= rate <= 1:
            raise InputError(f"{name} is a share from 0 to 1, such as 0.25, not {rate:g}")
    quieten_downloads()
    with progress_bars() as progress:
        run = logicforms.attack(
            data,
            model,
            output=output,
            recipe=recipe,
            rules=rule,
            limit=limit,
            controls=controls,
            wrap_all=wrap_all,
            bertscore=bertscore_model or bertscore,
            similarity=similarity_model or similarity,
            seed=seed,
            workers=workers,
            spacy_model=spacy_model,
            reading=logicforms.ReadOptions(**vars(read_flags)),
            progress=progress,
            **model_flags.options(),
        )
    failures = logicforms.gate_failures(run, over=fail_over, controls_over=fail_controls_over)
    try:
        show_run(run, as_json)
    finally:
        # A closed pipe must not open the gate.
        if failures:
            print("\n".join(f"FAIL: {failure}" for failure in failures), file=sys.stderr)
            raise typer.Exit(1)
