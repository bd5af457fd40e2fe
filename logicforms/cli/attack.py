"""`logicforms attack`."""

import sys
from dataclasses import dataclass
from typing import Annotated, Any

import typer

import logicforms
from logicforms.cli.evaluation import RunFolder, SummaryJson, quieten_downloads, show_run
from logicforms.cli.model_options import ModelFlags, ModelName, ReadFlags, with_groups
from logicforms.cli.options import Seed
from logicforms.cli.printing import progress_bars
from logicforms.errors import InputError

_RECIPES = (
    "logicattack (the default for NLI), faithful (the default for SQuAD), logic, textfooler, pwws, genetic, pso, "
    "bert-attack, deepwordbug, textbugger, viper or paraphrase."
)


@dataclass(frozen=True)
class SearchFlags:
    budget: Annotated[
        int | None, typer.Option(metavar="Q", help="The most queries for one example, its original included.")
    ] = None
    goal: Annotated[
        str | None,
        typer.Option(
            metavar="f1|em|either", help="Success on SQuAD: F1 falls by over 90%, exact match is lost, or either."
        ),
    ] = None
    synonyms: Annotated[
        str | None, typer.Option(metavar="wordnet|mlm", help="Where a published recipe takes its synonyms from.")
    ] = None
    wordnet: Annotated[str | None, typer.Option(metavar="FOLDER", help="WordNet. Default: NLTK's or Debian's.")] = None
    masked_model: Annotated[str | None, typer.Option(metavar="M", help="The attacker's masked language model.")] = None
    no_quality: Annotated[
        bool, typer.Option("--no-quality", help="Do not measure perplexity, grammar and similarity of successes.")
    ] = False
    export: Annotated[str | None, typer.Option(metavar="FILE", help="Write the successes as a SQuAD file.")] = None
    mix: Annotated[
        float | None, typer.Option(metavar="SHARE", help="Export all of DATA, and this share of its size in successes.")
    ] = None

    def options(self) -> dict[str, Any]:
        options = dict(vars(self))
        options["quality"] = not options.pop("no_quality")
        return options


@with_groups
def attack(
    data: Annotated[str, typer.Argument(metavar="DATA", help="A file of labelled NLI pairs, or of SQuAD questions.")],
    *,
    model: ModelName,
    output: RunFolder = None,
    recipe: Annotated[str | None, typer.Option(metavar="NAME", help=_RECIPES)] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option("--rule", "--rules", metavar="RULE|FILE", help="Attack with these, not the nine. Repeatable."),
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Take a seeded sample of the usable examples.")] = None,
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
    pattern: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The input pattern of an NLI model that writes.")
    ] = None,
    verbalizer: Annotated[str | None, typer.Option(metavar="WORDS", help="Its words for the labels.")] = None,
    seed: Seed = 0,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes that parse the sentences.")] = None,
    spacy_model: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="The spaCy pipeline.")] = None,
    as_json: SummaryJson = False,
    search_flags: SearchFlags,
    model_flags: ModelFlags,
    read_flags: ReadFlags,
) -> None:
    """Count how often logic or a search fools a model. Only what it first gets right is attacked.

    Example: logicforms attack mnli.jsonl --model FacebookAI/roberta-large-mnli --limit 200 -o runs/roberta
    """
    for name, rate in (("--fail-over", fail_over), ("--fail-controls-over", fail_controls_over)):
        if rate is not None and not 0 <= rate <= 1:
            raise InputError(f"{name} is a share from 0 to 1, such as 0.25, not {rate:g}")
    if fail_controls_over is not None and recipe not in (None, "logicattack"):
        raise InputError("--fail-controls-over is for the recipe logicattack; no other has controls")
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
            pattern=pattern,
            verbalizer=verbalizer,
            seed=seed,
            workers=workers,
            spacy_model=spacy_model,
            reading=logicforms.ReadOptions(**vars(read_flags)),
            progress=progress,
            **search_flags.options(),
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
