"""Options that several verbs share."""

from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON lines.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Encoding of the input files, if not UTF-8.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Seed of every random choice.")]
