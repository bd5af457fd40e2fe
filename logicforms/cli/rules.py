"""`logicforms check` and `logicforms rules`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

import logicforms
from logicforms.cli.options import AsJson, Encoding
from logicforms.cli.printing import note, say, say_json
from logicforms.logic.printer import Notation, show
from logicforms.logic.truth_table import TruthTable, truth_table
from logicforms.logic.validity import idle_premises

if TYPE_CHECKING:
    from logicforms.logic.validity import Verdict


class NotationName(StrEnum):
    ascii = "ascii"
    unicode = "unicode"
    latex = "latex"


NotationOption = Annotated[NotationName, typer.Option(help="How to print formulas. JSON is always ASCII.")]


def check(
    sources: Annotated[
        list[str], typer.Argument(metavar="RULE|FILE", help="A rule, a catalogue name, a .rules file, or -.")
    ],
    as_json: AsJson = False,
    table: Annotated[bool, typer.Option("--table", "--truth-table", help="Show each rule's truth table.")] = False,
    unneeded: Annotated[bool, typer.Option("--unneeded", help="Show the premises that are not needed.")] = False,
    notation: NotationOption = NotationName.ascii,
    encoding: Encoding = None,
) -> None:
    """Verify rules. Exits 1 if a claim is false.

    Example: logicforms check '((p->h) & ~h) |- ~p'
    """
    verdicts = logicforms.check_all(sources, encoding)
    tables = [truth_table(verdict.rule) if table else None for verdict in verdicts]
    for verdict, rows in zip(verdicts, tables, strict=True):
        if as_json:
            say_json(_record(verdict, rows, unneeded))
        else:
            _describe(verdict, rows, unneeded, notation.value)
    failed = sum(not verdict.holds for verdict in verdicts)
    if failed:
        note(f"{failed} of {len(verdicts)} claims failed")
        raise typer.Exit(1)


def rules(as_json: AsJson = False, notation: NotationOption = NotationName.ascii) -> None:
    """List the catalogue, with each rule's verdict."""
    verdicts = logicforms.check_all(logicforms.catalogue())
    width = max(len(verdict.rule.title) for verdict in verdicts)
    for verdict in verdicts:
        if as_json:
            say_json(verdict.as_dict())
        else:
            say(f"{verdict.rule.title:{width}}  {verdict.verdict:13}  {verdict.rule.show(notation.value)}")


def _record(verdict: "Verdict", table: TruthTable | None, unneeded: bool) -> dict[str, object]:
    record = verdict.as_dict() | {"explanation": verdict.explanation}
    if unneeded:
        record["unneeded"] = [show(premise) for premise in idle_premises(verdict.rule)]
    if table:
        record["table"] = {"columns": [show(column) for column in table.columns], "rows": table.rows}
    return record


def _describe(verdict: "Verdict", table: TruthTable | None, unneeded: bool, notation: Notation) -> None:
    rule = verdict.rule
    name = f"{rule.name}: " if rule.name else ""
    say(f"{'ok  ' if verdict.holds else 'FAIL'}  {name}{rule.show(notation)}")
    say(f"      {verdict.verdict}; {verdict.explanation}")
    if unneeded:
        idle = [show(premise, notation) for premise in idle_premises(rule)]
        say(f"      not needed: {', '.join(idle) or 'none'}")
    if table:
        headers = [show(column, notation) for column in table.columns]
        say("      " + "   ".join(headers))
        for index, row in enumerate(table.rows):
            cells = "   ".join("FT"[value].center(len(header)) for value, header in zip(row, headers, strict=True))
            say(f"      {cells}{'   <- countermodel' if index in table.countermodels else ''}".rstrip())
