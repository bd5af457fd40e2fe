"""Tables as plain text, Markdown, LaTeX and CSV. In each, users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping

from rich.cells import cell_len

from logicforms.evaluation.scores import Score
from logicforms.evaluation.tables import Cell, Table

_MARKDOWN = re.compile(r"[\\`*\[\]<>|~&$#!]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}"}
)


def cell_text(cell: Cell) -> str:
    if cell is None or isinstance(cell, Score | str):
        return str(cell or "-")
    return f"{cell:.0f}" if cell == round(cell) else f"{cell:.3f}"


def _grid(table: Table) -> list[list[str]]:
    """Each column of scores is followed by its n."""
    counted = [any(isinstance(row.cells[index], Score) for row in table.rows) for index in range(len(table.columns))]

    def line(name: str, cells: Iterable[tuple[str, str]]) -> list[str]:
        parts = (part for cell, has_n in zip(cells, counted, strict=True) for part in cell[: 1 + has_n])
        return [" ".join(text.split()) for text in (name, *parts)]

    return [
        line("", ((column, "n") for column in table.columns)),
        *(
            line(row.name, ((cell_text(cell), f"{cell.n:,}" if isinstance(cell, Score) else "") for cell in row.cells))
            for row in table.rows
        ),
    ]


def as_text(table: Table) -> str:
    grid = _grid(table)
    widths = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]
    lines = [table.title]
    for name, *cells in grid:
        gaps = [" " * (width - cell_len(text)) for text, width in zip((name, *cells), widths, strict=True)]
        lines.append("  ".join([name + gaps[0], *map(str.__add__, gaps[1:], cells)]).rstrip())
    return "\n".join(lines)


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def as_markdown(table: Table) -> str:
    header, *rows = _grid(table)
    lines = [
        list(map(markdown_text, header)),
        ["---", *["---:"] * (len(header) - 1)],
        *([markdown_text(name), *cells] for name, *cells in rows),
    ]
    # A title may name a run.
    title = markdown_text(table.title).replace(r"\[95% interval\]", "[95% interval]")
    return "\n".join([f"**{title}**", "", *(f"| {' | '.join(line)} |" for line in lines)])


def as_latex(table: Table) -> str:
    """Needs no package."""
    grid = _grid(table)
    header, *rows = (" & ".join(text.translate(_LATEX) for text in line) + r" \\" for line in grid)
    first_total = next((index for index, row in enumerate(table.rows) if row.is_total), len(rows))
    body = [r"\hline", header, r"\hline", *rows[:first_total], r"\hline", *rows[first_total:], r"\hline"]
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{table.title.translate(_LATEX)}}}",
            rf"\begin{{tabular}}{{l{'r' * (len(grid[0]) - 1)}}}",
            *body,
            r"\end{tabular}",
            r"\end{table}",
        ]
    )


def as_csv(tables: Iterable[Table], signatures: Mapping[str, str]) -> str:
    """One line for each score, as a share from 0 to 1."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["run", "metric", "group", "n", "score", "low", "high", "signature"])
    for table in tables:
        for index, run in enumerate(table.columns):
            for row in table.rows:
                if isinstance(cell := row.cells[index], Score):
                    figures = [round(x, 6) if cell.n else "" for x in (cell.score, cell.low, cell.high)]
                    names = map(_not_a_formula, (run, table.metric, row.name))
                    writer.writerow([*names, cell.n, *figures, _not_a_formula(signatures[run])])
    return text.getvalue()


def _not_a_formula(text: str) -> str:
    """A spreadsheet would run a cell that starts like this."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
