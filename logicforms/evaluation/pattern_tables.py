"""The tables that patterns add to a report."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from textwrap import shorten
from typing import Any

from logicforms.evaluation.run import METRICS, Run, score_of
from logicforms.evaluation.tables import Cell, Row, Table, score_tables

_ACCURACY = METRICS["evaluate"]
_LONGEST_HEADING = 24
_LONGEST_NAME = 80
_Entry = Mapping[str, Any]


def leading_tables(runs: Mapping[str, Run]) -> Iterator[Table]:
    """The scores side by side, unless one ranked table says it all; then the tables of each run with patterns."""
    ranked = {title: run for title, run in runs.items() if "patterns" in run.summary["settings"]}
    if len(runs) > 1 or not ranked:
        yield from score_tables(runs)
    for title, run in ranked.items():
        prefix = f"{title}: "
        groups = sorted(run.summary["groups"], key=lambda group: (group["merges_labels"], group["rank"]))
        names = _names(groups)
        yield from _ranked(prefix, groups, names, run.summary["groups"][0]["name"])
        yield from _heat_maps(prefix, groups, names)
        if "consistency" in run.summary:
            yield _consistency(prefix, run.summary["consistency"])


def _names(groups: Sequence[_Entry]) -> list[str]:
    """Numbered. A variation of a long pattern is told by how it differs."""
    origins = {group["name"]: (number, group["pattern"]) for number, group in enumerate(groups, 1)}
    names = []
    for number, group in enumerate(groups, 1):
        name = group["name"]
        origin, text = origins[group["change"]["from"]] if group["variation"] and group["change"] else (0, "")
        if len(text) > _LONGEST_NAME:
            how = "swapped" if group["variation"] == "swap" else _difference(text, group["pattern"])
            name = f"as {origin}, {shorten(how, _LONGEST_NAME, placeholder=' …')}"
        names.append(f"{number}. {name}")
    return names


def _difference(before: str, after: str) -> str:
    old, new = (text.replace("\\n", " ").split() for text in (before, after))
    steps = []
    for step, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        gone, added = (shorten(" ".join(words), 40, placeholder=" …") for words in (old[start:end], new[first:last]))
        place = f'before "{old[start]}"' if start < len(old) else "at the end"
        told = {"delete": f'without "{gone}"', "insert": f'"{added}" {place}', "replace": f'"{added}" for "{gone}"'}
        steps += [told[step]] if step in told else []
    return ", ".join(steps)


def _ranked(prefix: str, groups: Sequence[_Entry], names: Sequence[str], first: str) -> Iterator[Table]:
    for merges, title in ((False, "patterns by accuracy"), (True, "patterns that merge two labels, by accuracy")):
        members = {name: group for name, group in zip(names, groups, strict=True) if group["merges_labels"] == merges}
        columns: dict[str, list[Cell]] = {
            "accuracy": [score_of(group) for group in members.values()],
            "change": [_change(group["change"], group["name"] == first) for group in members.values()],
            "majority": [f"{100 * group['majority']:.1f}" for group in members.values()],
            "unread": [f"{group['unread']:,}" if group["unread"] else None for group in members.values()],
            "variation": [group["variation"] for group in members.values()],
        }
        shown = {name: cells for name, cells in columns.items() if set(cells) - {None, "first"}}
        rows = [Row(name, cells) for name, *cells in zip(members, *shown.values(), strict=True)]
        if rows:
            yield Table(f"{prefix}{title}, % [95% interval]", list(shown), rows, _ACCURACY)


def _change(change: _Entry | None, is_first: bool) -> str | None:
    if change is None:
        return "first" if is_first else None
    score, low, high = (f"{100 * change[key]:+.1f}" for key in ("score", "low", "high"))
    return f"{score} [{low}, {high}]"


def _heat_maps(prefix: str, groups: Sequence[_Entry], names: Sequence[str]) -> Iterator[Table]:
    """Rules are many and their names short, so they take the rows, and patterns go by their numbers."""
    for key in ("files", "rules"):
        scores = [{part["name"]: score_of(part) for part in group[key]} for group in groups]
        parts = list(dict.fromkeys(part for each in scores for part in each))
        title = f"{prefix}accuracy by pattern and {key.removesuffix('s')}, % [95% interval]"
        if key == "files" and len(parts) > 1:
            rows = [Row(name, [each.get(part) for part in parts]) for name, each in zip(names, scores, strict=True)]
            yield Table(title, parts, rows, _ACCURACY)
        elif key == "rules" and parts:
            headings = [x if len(x) <= _LONGEST_HEADING else f"pattern {x.partition('.')[0]}" for x in names]
            yield Table(title, headings, [Row(part, [each.get(part) for each in scores]) for part in parts], _ACCURACY)


def _consistency(prefix: str, check: _Entry) -> Table:
    def cells(entry: _Entry, *keys: str) -> list[Cell]:
        # As text, since a heat map would call a share good or bad.
        return [str(score_of(entry[key])) if key else None for key in keys]

    rows = [Row(f"entailment both ways: {check['pattern']}", cells(check, "both_ways", "", ""))]
    rows += [Row(each["name"], cells(each, "equivalent", "agreement", "confirmed")) for each in check["paraphrases"]]
    columns = ["found equivalent", "same verdict", "of those found, entailed both ways"]
    return Table(f"{prefix}consistency of equivalence, % [95% interval]", columns, rows)
