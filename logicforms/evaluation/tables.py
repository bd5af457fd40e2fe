"""The tables and notes of a report, apart from how any format draws them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from logicforms.corpus.dataset import Fault
from logicforms.evaluation.run import EXACT_MATCH, METRICS, Run, score_of
from logicforms.evaluation.scores import Score
from logicforms.records import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT

Cell = Score | float | str | None

_CONTROL_KINDS = {NEUTRAL: "all fallacies", CONTRADICTION: "all contradictions", ENTAILMENT: "all valid rules"}
_MEASURES = {
    "sentences": "clauses",
    "ands": "ands or full stops",
    "overlap_f1": "F1 overlap",
    "bertscore": "BERTScore",
    "embedding_similarity": "embedding cosine",
}
_ANSWER_NOTES = {
    "unparsed": "replies hold no readable answer, and count as wrong",
    "refused": "replies are refusals, and count as wrong",
    "truncated": "replies ran out of tokens before an answer, and count as wrong; see --max-tokens",
    "failed": "requests failed, and are left out of every score; run again to retry them",
    "inputs_truncated": "inputs were too long for the model, and were truncated",
}
_MANUAL_NOTES = {"failed": "prompts have no reply in the file, and are left out of every score"}


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    cells: Sequence[Cell]
    is_total: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Row]
    metric: str = ""
    """What the scores are, in a table with one column for each run."""

    @property
    def higher_is_better(self) -> bool:
        return self.metric in (METRICS["evaluate"], EXACT_MATCH)


def score_tables(runs: Mapping[str, Run]) -> Iterator[Table]:
    """Group by run, one table for each metric."""
    for metric in (*METRICS.values(), EXACT_MATCH):
        chosen = {name: run for name, run in runs.items() if run.metric == metric}
        if chosen:
            rows = [*rows_by_run(chosen, lambda run: run.groups), *rows_by_run(chosen, _overall, is_total=True)]
            yield Table(f"{metric.capitalize()}, % [95% interval]", list(chosen), rows, metric)
    attacks = {name: run for name, run in runs.items() if run.controls}
    if attacks:
        rows = [*rows_by_run(attacks, lambda run: run.controls), *rows_by_run(attacks, _control_totals, is_total=True)]
        yield Table("Error rate on controls, % [95% interval]", list(attacks), rows, "control error rate")


def rows_by_run(
    runs: Mapping[str, Run], scores: Callable[[Run], Mapping[str, Score]], is_total: bool = False
) -> list[Row]:
    columns = [scores(run) for run in runs.values()]
    names = dict.fromkeys(name for column in columns for name in column)
    return [Row(name, [column.get(name) for column in columns], is_total) for name in names]


def _overall(run: Run) -> dict[str, Score]:
    return {"overall": run.overall}


def _control_totals(run: Run) -> dict[str, Score]:
    totals = {_CONTROL_KINDS[total["name"]]: score_of(total) for total in run.summary["controls_by_gold"]}
    return totals | {"overall": score_of(run.summary["controls_overall"])}


def detail_tables(run: Run) -> Iterator[Table]:
    """For one attack: success by each trait of the variants, and the variants' mean measures."""
    summary = run.summary
    if "search" in summary:
        for trait, values in summary["splits"].items():
            rows = [Row(value, [score_of(entry)]) for value, entry in values.items()]
            yield Table(f"Attack success rate by {trait}, % [95% interval]", [""], rows)
        return
    entries = [(group["name"], group, False) for group in summary["groups"] if group["n"]] + [
        ("overall", summary, True)
    ]
    for trait, values in summary.get("splits", {}).items():
        rows = [
            Row(name, [_score_in(entry["splits"].get(trait, {}), value) for value in values], is_total)
            for name, entry, is_total in entries
        ]
        yield Table(f"Attack success rate by {trait}, % [95% interval]", list(values), rows)
    if measures := summary.get("measures"):
        rows = [Row(name, [entry["measures"].get(key) for key in measures], total) for name, entry, total in entries]
        yield Table("The variants, on average", [_MEASURES.get(key, key) for key in measures], rows)


def _score_in(scores: Mapping[str, Any], name: str) -> Score | None:
    return score_of(scores[name]) if name in scores else None


def notes(run: Run) -> list[str]:
    """What a reader must know to trust the scores."""
    summary = run.summary
    lines = list(summary.get("notes", ()))
    if originals := summary.get("originals"):
        attacked, total = originals["attacked"], sum(originals.values())
        lines.append(f"the model got {attacked:,} of {total:,} entailed pairs right, and those were attacked")
    if search := summary.get("search"):
        lines.append(f"{search['attacked']:,} of {search['examples']:,} examples were attacked")
        lines += [f"not attacked: {count:,} where {reason}" for reason, count in search["not_attacked"].items()]
    if export := summary.get("export"):
        lines.append(f"{export['file']} holds {export['adversarial']:,} successes and {export['original']:,} originals")
        if export["adversarial"] < export["wanted"]:
            lines.append(f"--mix asked for {export['wanted']:,} adversarial questions, and there are too few successes")
    wording = _ANSWER_NOTES | (_MANUAL_NOTES if run.is_manual else {})
    lines += [f"{count:,} {wording.get(kind, kind)}" for kind, count in summary["answers"].items() if count]
    scored = () if "patterns" in summary["settings"] else (*run.outcomes, *run.control_outcomes)
    if any(each.prediction == NOT_ENTAILMENT and each.gold in (NEUTRAL, CONTRADICTION) for each in scored):
        lines.append("the model is two-way, so not_entailment counts as right for both neutral and contradiction")
    for fault in summary.get("faults", ()):
        found = Fault(fault["kind"], fault["count"], fault["scored"], fault["lines"], fault["unit"])
        lines.append(f"{fault['file']}: {found}")
    if len(summary["groups"]) > 1 and summary.get("tasks") and summary["mean_of_groups"] is not None:
        lines.append(f"the mean over the {len(summary['groups'])} files is {100 * summary['mean_of_groups']:.1f}%")
    told = Counter[str]()
    for fault in summary.get("faults", ()):
        told[fault["kind"]] += 0 if fault["scored"] else fault["count"]
    return lines + [f"left out: {count:,} {reason}" for reason, count in (Counter(summary["skipped"]) - told).items()]
