"""Tables for extractive answers, and for attacks that search."""

from collections.abc import Iterator, Mapping
from typing import Any

from logicforms.evaluation.run import Run, score_of
from logicforms.evaluation.tables import Cell, Row, Table

_SHARES = {
    "exact_match_before": "exact match before, %",
    "exact_match_after": "exact match after, %",
    "f1_before": "F1 before, %",
    "f1_after": "F1 after, %",
}
_OF_SUCCESSES = {
    "word_edit_distance": "edit distance, words",
    "character_edit_distance": "edit distance, characters",
    "modification_rate": "modification rate",
    "embedding_similarity": "semantic similarity",
    "character_jaccard": "Jaccard, characters",
    "word_jaccard": "Jaccard, words",
    "perplexity_before": "perplexity before",
    "perplexity": "perplexity after",
    "median_perplexity_before": "median perplexity before",
    "median_perplexity": "median perplexity after",
    "grammatical_errors_before": "grammatical errors before",
    "grammatical_errors": "grammatical errors after",
}


def search_tables(runs: Mapping[str, Run]) -> Iterator[Table]:
    answering = {title: run.summary for title, run in runs.items() if "f1" in run.summary}
    searching = {title: run.summary for title, run in runs.items() if "search" in run.summary}
    for title, summaries, cells in (
        ("Answers", answering, _answer_cells),
        ("The search", searching, _search_cells),
        ("The successes, on average", searching, _success_cells),
    ):
        columns = [cells(summary) for summary in summaries.values()]
        names = dict.fromkeys(name for column in columns for name in column)
        if names:
            yield Table(title, list(summaries), [Row(name, [column.get(name) for column in columns]) for name in names])


def _answer_cells(summary: Mapping[str, Any]) -> dict[str, Cell]:
    kinds = summary["by_answerability"]
    parts = [
        *(summary["groups"] if len(summary["groups"]) > 1 else ()),
        *kinds,
        {"name": "overall", "f1": summary["f1"]},
    ]
    cells: dict[str, Cell] = {f"exact match, %, {kind['name']}": f"{100 * kind['score']:.1f}" for kind in kinds}
    return cells | {f"F1, %, {part['name']}": f"{100 * part['f1']:.1f}" for part in parts}


def _search_cells(summary: Mapping[str, Any]) -> dict[str, Cell]:
    search, measures, seconds = summary["search"], summary["measures"], summary["seconds"]
    cells: dict[str, Cell] = {"goal": summary["settings"]["goal"], "budget": summary["settings"]["budget"]}
    if "f1_drop" in search:
        cells["success by F1 drop alone, %"] = score_of(search["f1_drop"])
    cells["RobustQA's count (already wrong is a success), %"] = score_of(search["robustqa_count"])
    cells |= {name: f"{100 * measures[key]:.1f}" for key, name in _SHARES.items() if key in measures}
    for key, name in (("queries", "queries for an attack"), ("queries_of_successes", "queries for a success")):
        cells[name] = None if search[key] is None else f"{search[key]:.1f}"
    spent = seconds["victim"] + seconds["attacker"]
    cells["seconds for an example"] = spent / search["examples"]
    cells["the attacker's share of that, %"] = f"{100 * seconds['attacker'] / spent:.0f}" if spent else None
    return cells


def _success_cells(summary: Mapping[str, Any]) -> dict[str, Cell]:
    measures = summary["measures"]
    return {
        name: round(measures[key]) if "perplexity" in key else measures[key]
        for key, name in _OF_SUCCESSES.items()
        if key in measures
    }
