"""`logicforms discover`."""

from typing import Annotated

import orjson
import typer

import logicforms
from logicforms.cli.model_options import ModelFlags, ReadFlags, with_groups
from logicforms.cli.options import AsJson, Seed
from logicforms.cli.printing import note, plain, progress_bars
from logicforms.errors import InputError


@with_groups
def discover(
    model: Annotated[
        str | None, typer.Option("--model", "-m", metavar="M", help="Rank the rules by how often this model fails.")
    ] = None,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="A .rules file; - is stdout.")] = "-",
    atoms: Annotated[int, typer.Option(metavar="N", help="The most atoms in a rule, up to 4.")] = 3,
    premises: Annotated[int, typer.Option(metavar="N", help="The most premises, up to 3.")] = 2,
    size: Annotated[int, typer.Option(metavar="N", help="The most occurrences of atoms plus negations, up to 8.")] = 6,
    connectives: Annotated[str, typer.Option(metavar="TEXT", help="Some of & | -> <-> ^.")] = "& | ->",
    budget: Annotated[int, typer.Option(metavar="Q", help="The most examples to put to the model.")] = 2_000,
    seeds: Annotated[str | None, typer.Option(metavar="FILE", help="Their sentences. Default: bundled.")] = None,
    seed: Seed = 0,
    spacy_model: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="The spaCy pipeline.")] = None,
    as_json: AsJson = False,
    *,
    model_flags: ModelFlags,
    reading: ReadFlags,
) -> None:
    """List the small rules, and find those that a model fails. The result is a .rules file.

    Example: logicforms discover --model cross-encoder/nli-MiniLM2-L6-H768 -o weak.rules
    """
    from logicforms.corpus.output import atomic_output, refuse_overwriting

    if model is None and (seeds or model_flags != ModelFlags()):
        raise InputError("--seeds and the options of a model need --model")
    refuse_overwriting(output, [seeds, model_flags.shots_from])
    with atomic_output(output) as file:
        with progress_bars() as progress:
            found = logicforms.discover(
                model,
                atoms=atoms,
                premises=premises,
                size=size,
                connectives=connectives,
                seeds=logicforms.read(seeds, **vars(reading)) if seeds else None,
                budget=budget,
                seed=seed,
                spacy_model=spacy_model,
                progress=progress,
                **model_flags.options(),
            )
        if as_json:
            file.writelines(orjson.dumps(each.as_dict(), option=orjson.OPT_APPEND_NEWLINE) for each in found.findings)
        else:
            file.write(plain(found.text()).encode(errors="replace"))
    tried = sum(finding.failures is not None for finding in found.findings)
    queries = f"; {found.queries:,} queries on {tried:,} of them" if model else ""
    note(f"Wrote {len(found.findings):,} rules{'' if output == '-' else f' to {output}'}{queries}")
