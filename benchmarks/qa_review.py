"""A blind review of whether successful attacks still ask the same question.

    python benchmarks/qa_review.py sheet RUN... > pairs.jsonl    up to 100 successes a run, shuffled, with no recipe
    python benchmarks/qa_review.py record VERDICTS RUN... > reviews/qa_questions.csv
    python benchmarks/qa_review.py score reviews/qa_questions.csv

The rubric is reviews/qa_rubric.md. VERDICTS is a CSV file with the columns key and verdict.
"""

import csv
import json
import sys
from collections import defaultdict
from pathlib import Path

import logicforms
from logicforms.evaluation.scores import share
from logicforms.records import AttackOutcome
from logicforms.seeding import stable_id

MOST = 100


def drawn(folders: list[str]) -> dict[str, AttackOutcome]:
    """By a key that tells nothing of the recipe, in the order of the keys."""
    chosen = []
    for folder in folders:
        successes = [each for each in logicforms.load_run(folder).outcomes if each.status == "succeeded"]
        keyed = [(stable_id(each.group, each.id, each.variant["question"])[:8], each) for each in successes]
        chosen += sorted(keyed, key=lambda entry: stable_id("draw", entry[0]))[:MOST]
    return dict(sorted(chosen, key=lambda entry: entry[0]))


def rows(path: str) -> list[dict[str, str]]:
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def main() -> None:
    match sys.argv[1:]:
        case ["sheet", *folders]:
            for key, each in drawn(folders).items():
                print(
                    json.dumps(
                        {"key": key, "original": each.original["question"], "changed": each.variant["question"]},
                        ensure_ascii=False,
                    )
                )
        case ["record", path, *folders]:
            verdicts = {row["key"]: row["verdict"].strip().lower() for row in rows(path)}
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(["recipe", "question_id", "key", "verdict"])
            writer.writerows([each.group, each.id, key, verdicts[key]] for key, each in drawn(folders).items())
        case ["score", path]:
            trials = defaultdict(list)
            for row in rows(path):
                trials[row["recipe"]].append((row["key"], row["verdict"] == "same"))
            for recipe, own in trials.items():
                print(f"{recipe}: {share(own)} of {len(own)} ask the same question")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
