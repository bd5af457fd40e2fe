"""`judge`: a model rates the rationales of a run, and is compared with a person's ratings."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import orjson

from logicforms.arguments import refuse_outside
from logicforms.corpus.output import atomic_output, refuse_overwriting
from logicforms.errors import InputError, ModelError
from logicforms.evaluation import exports, rubric
from logicforms.evaluation.run import Run, heading, load_run
from logicforms.evaluation.saving import check_folder
from logicforms.evaluation.tables import Row, Table
from logicforms.models.backend import Decoding
from logicforms.models.loading import ModelSource
from logicforms.models.model import Model
from logicforms.paths import StrPath, as_path
from logicforms.predictors.choosing import open_model
from logicforms.predictors.predictor import prediction_from
from logicforms.progress import Progress, no_progress
from logicforms.records import Outcome
from logicforms.seeding import stable_hash, stable_id

FILES = ("judgement.json", "judgements.jsonl")
_SHORTEST_RATIONALE = 30
_COLUMNS = {"mean": "judge", "own_mean": "yours", "kappa": "kappa", "weighted_kappa": "weighted kappa"}


@dataclass(frozen=True, repr=False)
class Judgement:
    summary: Mapping[str, Any]
    """The contents of `judgement.json`."""
    rows: Sequence[Mapping[str, Any]]

    def __str__(self) -> str:
        criteria = self.summary["criteria"]
        keys = [key for key in _COLUMNS if key in criteria[0]]
        rows = [
            Row(entry["name"], [None if entry[key] is None else f"{entry[key]:.2f}" for key in keys])
            for entry in criteria
        ]
        table = Table(f"Ratings of {criteria[0]['n']:,} rationales, from 1 to 5", [_COLUMNS[key] for key in keys], rows)
        notes = [f"left out: {count:,} {reason}" for reason, count in self.summary["skipped"].items()]
        return "\n".join([exports.as_text(table), *notes])


def judge(
    run: Run | StrPath,
    model: ModelSource | Model,
    *,
    ratings: StrPath | None = None,
    shots: int = 0,
    output: StrPath | None = None,
    limit: int | None = None,
    seed: int = 0,
    max_tokens: int = 512,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **model_options: Any,
) -> Judgement:
    """Rate the replies of a run for coherence, completeness, correctness and relevance.

    With `ratings`, a file of your own by `id`, only those replies are judged, and Cohen's kappa is given.
    `shots` of them are shown to the judge as examples, and are not judged.
    """
    refuse_outside(1, limit=limit, max_tokens=max_tokens)
    check_folder(output)
    for name in FILES if output is not None else ():
        refuse_overwriting(as_path(output or "") / name, [ratings, model.name if isinstance(model, Model) else None])
    run = run if isinstance(run, Run) else load_run(run)
    own = {} if ratings is None else rubric.read_ratings(ratings, run.outcomes, encoding)
    examples = [(run.outcomes[place], own.pop(place)) for place in _example_places(own, shots, seed)]
    is_scored = run.summary["settings"].get("scheme", "string") != "string"
    places = sorted(own) or [place for place, each in enumerate(run.outcomes) if not is_scored and _reasons(each)]
    if not places:
        raise InputError("the run's replies hold no reasoning to judge; make it with --cot")
    skipped = Counter({} if own else {"replies without a rationale": len(run.outcomes) - len(places)})
    places = sorted(
        heapq.nsmallest(limit or len(places), places, key=lambda at: stable_hash(seed, run.outcomes[at].id))
    )

    loaded = open_model(model, model_options)
    usage = copy(loaded.usage)
    prompts = [rubric.judge_prompt(run.outcomes[place], examples) for place in places]
    rows = []
    for place, reply in zip(places, loaded.complete(prompts, Decoding(max_tokens), progress), strict=True):
        found = rubric.read_judgement(reply.text)
        read = prediction_from(reply, "rated" if found else None)
        skipped[f"judgements: {read.status}"] += read.status != "ok"
        outcome = run.outcomes[place]
        marks = dict.fromkeys(rubric.CRITERIA) | (found if found and read.status == "ok" else {})
        texts = {"rationale": outcome.reply, "reply": read.reply, "own": own.get(place)}
        rows.append({"id": outcome.id, "group": outcome.group, **marks, "status": read.status, **texts})
    if all(row["status"] == "failed" for row in rows):
        raise ModelError(f"every request failed, so there is nothing to report; the first: {rows[0]['reply']}")

    rated = [row for row in rows if row["status"] == "ok"]
    settings = {"model": loaded.name, **loaded.identity, "prompts": stable_id(*prompts), "max_tokens": max_tokens}
    summary = {
        **heading("judge", settings | {"shots": shots, "limit": limit, "seed": seed}),
        "run": run.signature,
        "criteria": [_criterion(name, rated, compared=bool(own)) for name in rubric.CRITERIA],
        "skipped": dict(+skipped),
        "usage": loaded.usage.since(usage),
    }
    if output is not None:
        with atomic_output(as_path(output) / FILES[0]) as whole, atomic_output(as_path(output) / FILES[1]) as lines:
            lines.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
            whole.write(orjson.dumps(summary, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
    return Judgement(summary, rows)


def _example_places(own: Mapping[int, rubric.Ratings], count: int, seed: int) -> list[int]:
    whole = [place for place, marks in own.items() if len(marks) == len(rubric.CRITERIA)]
    most = min(len(whole), max(0, len(own) - 1))
    if not 0 <= count <= most:
        raise InputError(f"--shots {count}: --ratings can spare {most} rows that are rated on all four criteria")
    return heapq.nsmallest(count, whole, key=lambda place: stable_hash(seed, "example", place))


def _reasons(outcome: Outcome) -> bool:
    return outcome.answer_status not in ("failed", "refused") and len(outcome.reply.encode()) >= _SHORTEST_RATIONALE


def _criterion(name: str, rows: Sequence[Mapping[str, Any]], compared: bool) -> dict[str, Any]:
    entry = {"name": name, "n": len(rows), "mean": fmean(row[name] for row in rows) if rows else None}
    if not compared:
        return entry
    both = [(math.floor(row[name] + 0.5), int(row["own"][name])) for row in rows if name in row["own"]]
    return entry | {
        "compared": len(both),
        "own_mean": fmean(own for _, own in both) if both else None,
        "kappa": _kappa(both, None),
        "weighted_kappa": _kappa(both, "quadratic"),
    }


def _kappa(pairs: Sequence[tuple[int, int]], weights: str | None) -> float | None:
    """It has no value where both raters only ever give one and the same rating."""
    from sklearn.metrics import cohen_kappa_score

    if len({rating for pair in pairs for rating in pair}) < 2:
        return None
    return float(cohen_kappa_score(*zip(*pairs, strict=True), labels=list(rubric.SCALE), weights=weights))
