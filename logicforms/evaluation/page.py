"""The report as one HTML page that needs no other file and no network."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

import jinja2

from logicforms.evaluation.benchmark_tables import benchmark_tables
from logicforms.evaluation.differences import word_differences
from logicforms.evaluation.exports import cell_text
from logicforms.evaluation.pattern_tables import leading_tables
from logicforms.evaluation.run import Run
from logicforms.evaluation.scores import Score
from logicforms.evaluation.search_tables import search_tables
from logicforms.evaluation.tables import detail_tables, notes
from logicforms.records import LABELS, NOT_ENTAILMENT, Outcome
from logicforms.seeding import stable_hash

MAX_FAILURES = 2000
"""The most failing examples that a page shows for one run, shared evenly by its groups."""

_LABEL_ORDER = {label: index for index, label in enumerate((*LABELS, NOT_ENTAILMENT))}


def page(runs: Mapping[str, Run], cautions: Sequence[str]) -> str:
    script = _resource("report.js")
    failures = {title: _failures(run) for title, run in runs.items()}
    return _template().render(
        tables=[*leading_tables(runs), *search_tables(runs), *benchmark_tables(runs)],
        cautions=cautions,
        runs=[
            {
                "title": title,
                "signature": run.signature,
                "notes": notes(run),
                "details": list(detail_tables(run)),
                "matrices": _matrices(run),
                "usage": run.summary["usage"],
            }
            for title, run in runs.items()
        ],
        failures=[(title, group, outcome) for title, shown in failures.items() for group, outcome in shown],
        failure_count=sum(
            each.correct is False for run in runs.values() for each in (*run.outcomes, *run.control_outcomes)
        ),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _failures(run: Run) -> list[tuple[str, Outcome]]:
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for prefix, outcomes in (("", run.outcomes), ("control: ", run.control_outcomes)):
        for outcome in outcomes:
            if outcome.correct is False:
                groups[prefix + outcome.group].append(outcome)
    ranked = (
        (turn, group, outcome)
        for group, members in groups.items()
        for turn, outcome in enumerate(sorted(members, key=lambda each: stable_hash(each.id)))
    )
    return [(group, outcome) for _, group, outcome in sorted(ranked, key=lambda entry: entry[0])[:MAX_FAILURES]]


def _matrices(run: Run) -> list[dict[str, Any]]:
    def ordered(labels: Any) -> list[str]:
        return sorted(set(labels), key=lambda label: (_LABEL_ORDER.get(label, len(_LABEL_ORDER)), label))

    titles = {"confusion": "Attacks" if run.summary["task"] == "attack" else "All", "controls_confusion": "Controls"}
    return [
        {
            "title": title,
            "counts": counts,
            "golds": ordered(counts),
            "answers": ordered([*counts, *(answer for row in counts.values() for answer in row)]),
        }
        for key, title in titles.items()
        if (counts := run.summary.get(key))
    ]


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["cell"] = cell_text
    environment.globals["differences"] = word_differences
    environment.tests["score"] = lambda cell: isinstance(cell, Score) and cell.n > 0
    return environment.from_string(_resource("report.html"))
