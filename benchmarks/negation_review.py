"""Draws sentences for a blind review of `negate`, and scores the verdicts.

    python benchmarks/negation_review.py draw DATA_FOLDER --seed 1 -o SCRATCH
    python benchmarks/negation_review.py score SCRATCH -o benchmarks/reviews/negation_1.csv
    python benchmarks/negation_review.py shares DATA_FOLDER

`draw` writes `items.jsonl` for the judge, who sees no method, and `key.jsonl`. The judge follows
`reviews/negation_rubric.md` and writes `verdicts.jsonl`. The kept table has row numbers, never sentences.
"""

import argparse
import csv
import json
import random
from collections import Counter
from pathlib import Path

import logicforms
from logicforms.seeding import stable_hash

FILES = {"snli": "snli/snli_test.jsonl", "mnli": "mnli/mnli_matched.jsonl"}
PER_SET = 400


def held_out(folder, name):
    """Each distinct sentence, with its first row and column. A third of MNLI served for development."""
    places = {}
    for number, line in enumerate((folder / FILES[name]).read_text(encoding="utf-8").splitlines(), 1):
        row = json.loads(line)
        if name == "snli" or stable_hash(row["premise"].strip()) % 3:
            for column in ("premise", "hypothesis"):
                places.setdefault(row[column].strip(), (number, column))
    return places


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")


def draw(arguments):
    """Draw number `seed` is the seed-th slice of one fixed shuffle, so no two draws share a sentence."""
    key = []
    for name in FILES:
        places = held_out(arguments.folder, name)
        sentences = sorted(places, key=stable_hash)[arguments.seed * PER_SET :][:PER_SET]
        for result in logicforms.negate(sentences):
            row, column = places[result.sentence]
            texts = {"sentence": result.sentence, "statement": result.statement, "negation": result.negation}
            key.append({"set": name, "row": row, "column": column, "method": result.method, **texts})
    random.Random(arguments.seed).shuffle(key)
    key = [{"item": number, **row} for number, row in enumerate(key)]
    arguments.output.mkdir(parents=True, exist_ok=True)
    write_jsonl(arguments.output / "key.jsonl", key)
    shown = ("item", "sentence", "statement", "negation")
    items = [{field: row[field] for field in shown} for row in key if row["method"] != "skip"]
    write_jsonl(arguments.output / "items.jsonl", items)


def score(arguments):
    verdicts = {row["item"]: row["verdict"] for row in read_jsonl(arguments.folder / "verdicts.jsonl")}
    rows = read_jsonl(arguments.folder / "key.jsonl")
    for row in rows:
        row["verdict"] = "" if row["method"] == "skip" else verdicts[row["item"]]
    for name in FILES:
        own = [row for row in rows if row["set"] == name]
        judged = Counter(row["verdict"] for row in own if row["verdict"])
        print(name, dict(Counter(row["method"] for row in own)), dict(judged), f"{judged['ok'] / judged.total():.1%}")
    if arguments.output:
        with arguments.output.open("w", newline="", encoding="utf-8") as file:
            columns = ["set", "row", "column", "method", "verdict"]
            writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
            writer.writeheader()
            writer.writerows(sorted(rows, key=lambda row: (row["set"], row["row"], row["column"])))


def shares(arguments):
    for name in FILES:
        places = held_out(arguments.folder, name)
        results = logicforms.negate(places)
        for column in ("premise", "hypothesis", None):
            methods = Counter(each.method for each in results if column in (None, places[each.sentence][1]))
            parts = {method: f"{count / methods.total():.1%}" for method, count in sorted(methods.items())}
            print(name, column or "all", methods.total(), parts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["draw", "score", "shares"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-o", "--output", type=Path)
    parsed = parser.parse_args()
    {"draw": draw, "score": score, "shares": shares}[parsed.action](parsed)
