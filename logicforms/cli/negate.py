"""`logicforms negate`."""

import sys
from collections import Counter
from typing import Annotated

import typer

import logicforms
from logicforms.cli.model_options import with_groups
from logicforms.cli.options import AsJson, Encoding
from logicforms.cli.printing import note_counts, progress_bars, say, say_json
from logicforms.cli.realizing import RealizerFlags, note_llm_answers
from logicforms.errors import InputError


@with_groups
def negate(
    sentences: Annotated[list[str] | None, typer.Argument(metavar="SENTENCE", show_default=False)] = None,
    source: Annotated[
        str | None, typer.Option("--input", "-i", metavar="FILE", help="Sentences, one a line; - is standard input.")
    ] = None,
    as_json: AsJson = False,
    encoding: Encoding = None,
    *,
    realizer: RealizerFlags,
) -> None:
    """Print the contradictory of each sentence.

    Example: logicforms negate 'A man rides a horse.' 'Every seat is taken.'
    """
    from logicforms.corpus.reading import read_lines

    texts = [text.encode(errors="replace").decode() for text in sentences or ()]
    if not texts and source is None and sys.stdin.isatty():
        raise InputError("give a sentence, or a file of them with --input")
    if source or not texts:
        texts += read_lines(source or "-", encoding)
    options = realizer.options()
    realizer.import_spacy()
    with progress_bars() as progress:
        negations = logicforms.negate(texts, progress=progress, **options)
    for negation in negations:
        if as_json:
            say_json(negation)
        else:
            say(str(negation))
    if source or not sentences:
        methods = Counter(f"skip: {each.reason}" if each.method == "skip" else each.method for each in negations)
        note_counts(f"{len(negations):,} sentences:", methods)
    note_llm_answers(options["llm"])
