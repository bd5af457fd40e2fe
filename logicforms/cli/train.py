"""`logicforms train`."""

import sys
import time
from dataclasses import dataclass
from typing import Annotated

import typer

from logicforms.cli.evaluation import quieten_downloads
from logicforms.cli.model_options import ReadFlags, with_groups
from logicforms.cli.options import Seed
from logicforms.cli.printing import note, note_counts, progress_bars, say_json
from logicforms.progress import Progress

_SECONDS_BETWEEN_LINES = 60


@dataclass(frozen=True)
class TrainFlags:
    task: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="classification, multiple-choice, instruction or extractive."),
    ] = None
    epochs: Annotated[
        float | None, typer.Option(metavar="N", help="Passes over the data. Default: 1, or up to 3 on small data.")
    ] = None
    batch_size: Annotated[int, typer.Option(metavar="N", help="Examples in a step.")] = 12
    learning_rate: Annotated[
        float | None, typer.Option("--learning-rate", "--lr", metavar="RATE", help="Default: by the model's size.")
    ] = None
    lora: Annotated[
        int | None, typer.Option(metavar="RANK", help="Train LoRA adapters of this rank, and merge them in.")
    ] = None
    dropout: Annotated[
        bool | None, typer.Option("--dropout/--no-dropout", help="The model's own. Default: on past 3 epochs.")
    ] = None
    train_embeddings: Annotated[
        bool, typer.Option("--train-embeddings", help="Train the table of token embeddings too.")
    ] = False
    rehearse: Annotated[
        bool, typer.Option("--rehearse/--no-rehearse", help="Hold a classifier to what it knows while it learns logic.")
    ] = True
    way_back: Annotated[
        float, typer.Option(metavar="SHARE", help="How much of the training rehearsal undoes. Less keeps more logic.")
    ] = 0.35
    labels: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="A classifier's outputs in order, as in entailment,neutral,contradiction."),
    ] = None
    new_head: Annotated[bool, typer.Option("--new-head", help="Replace the head that the model has.")] = False
    cot: Annotated[bool, typer.Option("--cot", help="Teach the rationales, as evaluate --cot asks for them.")] = False
    max_length: Annotated[int | None, typer.Option(metavar="N", help="Cut examples to so many tokens.")] = None
    limit: Annotated[int | None, typer.Option(metavar="N", help="Take a seeded sample of each file.")] = None
    seed: Seed = 0
    device: Annotated[str | None, typer.Option(metavar="NAME", help="cpu, cuda or mps. Default: a GPU if any.")] = None
    precision: Annotated[str, typer.Option(metavar="auto|fp32|bf16", help="auto is bf16 where that is fast.")] = "auto"
    trust_remote_code: Annotated[
        bool, typer.Option("--trust-remote-code", help="Run code that comes with the model.")
    ] = False


@with_groups
def train(
    data: Annotated[
        list[str], typer.Argument(metavar="FILE", help="NLI pairs, questions or chats, or a folder from augment.")
    ],
    *,
    model: Annotated[str, typer.Option("--model", "-m", metavar="M", help="A hub name or a folder.")],
    output: Annotated[str, typer.Option("--output", "-o", metavar="DIR", help="The folder to save the model in.")],
    validation: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Score this after each epoch; repeatable.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a model or unfinished run in DIR.")] = False,
    checkpoint_minutes: Annotated[
        float, typer.Option(metavar="N", help="Time between checkpoints. Repeat the command to resume.")
    ] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print the record of the run as JSON.")] = False,
    flags: TrainFlags,
    read_flags: ReadFlags,
) -> None:
    """Fine-tune a model. It may classify, choose an option, find a span or write text.

    Example: logicforms train data/logic --model cross-encoder/nli-MiniLM2-L6-H768 -o models/logic
    """
    from logicforms.corpus.reading import ReadOptions
    from logicforms.training import training

    quieten_downloads()
    with progress_bars() as bars:
        trained = training.train(
            data,
            model,
            output,
            validation=validation or None,
            overwrite=overwrite,
            checkpoint_minutes=checkpoint_minutes,
            reading=ReadOptions(**vars(read_flags)),
            progress=bars if sys.stderr.isatty() else _progress_lines(),
            **vars(flags),
        )
    record, settings = trained.record, trained.record["settings"]
    note_counts("Rows left out:", trained.skipped)
    if record["truncated"]:
        note(f"warning: {record['truncated']:,} examples were too long, and were cut")
    if record["resumed_at"]:
        note(f"Resumed from step {record['resumed_at']:,}")
    note(
        f"{settings['task']}{' with a new head' * record['new_head']}: {record['examples']:,} examples, "
        f"epochs {settings['epochs']:g}, learning rate {settings['learning_rate']:g}, "
        f"{settings['precision']} on {settings['device']}, {record['examples_per_second']:,.1f} examples/s"
    )
    if record["rehearsed"]:
        note(f"{record['rehearsed']:,} of them, which the model already knew, were trained towards its first answers")
    note(f"Loss: {record['losses'][0]['loss']:.3f} at the start, {record['losses'][-1]['loss']:.3f} at the end")
    for scores in record["validation"]:
        accuracy = f", accuracy {scores['accuracy']:.1%}" if "accuracy" in scores else ""
        note(f"Validation after epoch {scores['epoch']:g}: loss {scores['loss']:.3f}{accuracy}")
    note(f"Wrote {output}; use it with --model {output}")
    if as_json:
        say_json(record)


def _progress_lines() -> Progress:
    """For a log: training can take hours."""
    last = time.monotonic()

    def update(stage: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            note(f"{stage}: {done:,} of {total:,}")

    return update
