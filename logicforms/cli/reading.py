"""Options of the verbs that read NLI data. Each is passed to `logicforms.read` under the same name."""

from typing import Annotated

import typer

from logicforms.cli.options import Encoding as Encoding

PremiseColumn = Annotated[str | None, typer.Option(metavar="NAME", help="Column of the premises, if unusual.")]
HypothesisColumn = Annotated[str | None, typer.Option(metavar="NAME", help="Column of the hypotheses, if unusual.")]
LabelColumn = Annotated[str | None, typer.Option(metavar="NAME", help="Column of the labels, if unusual.")]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="Column of the ids, if unusual.")]
LabelOrder = Annotated[
    str | None,
    typer.Option(
        metavar="LABELS",
        help="What the file's labels 0, 1, 2 mean, as in contradiction,neutral,entailment; or VALUE=LABEL entries.",
    ),
]
