"""Draws whole examples of `generate` and `augment` for blind labelling, and compares the labels with the solver's.

    python benchmarks/example_review.py draw DATA_FOLDER --seed 1 -o SCRATCH
    python benchmarks/example_review.py score SCRATCH -o benchmarks/reviews/examples.csv

The judge sees only `items.jsonl` (premise and hypothesis), and writes `verdicts.jsonl` with `item` and `label`.
"""

import argparse
import csv
import random
from pathlib import Path

from negation_review import FILES, read_jsonl, write_jsonl

import logicforms

SIZES = {"snli": 200, "mnli": 100}
AUGMENTED = 150


def augmented(arguments):
    """No two are twins, since one would give away the other."""
    made = logicforms.augment(arguments.folder / FILES["snli"], 20 * AUGMENTED, originals=False, seed=arguments.seed)
    chance = random.Random(arguments.seed)
    by_group = {each.group: each for each in chance.sample(list(made.train), len(made.train))}
    return chance.sample(list(by_group.values()), AUGMENTED)


def draw(arguments):
    examples = [
        (name, example)
        for name, size in SIZES.items()
        for example in logicforms.generate(arguments.folder / FILES[name], n=size, seed=arguments.seed)
    ]
    examples += [("augment", example) for example in augmented(arguments)]
    random.Random(arguments.seed).shuffle(examples)
    arguments.output.mkdir(parents=True, exist_ok=True)
    items = [
        {"item": n, "premise": each.premise, "hypothesis": each.hypothesis} for n, (_, each) in enumerate(examples)
    ]
    key = [{"set": name, "id": each.id, "rule": each.rule, "solver": each.label} for name, each in examples]
    write_jsonl(arguments.output / "items.jsonl", items)
    write_jsonl(arguments.output / "key.jsonl", key)


def score(arguments):
    labels = {row["item"]: row["label"] for row in read_jsonl(arguments.folder / "verdicts.jsonl")}
    rows = [row | {"judge": labels[n]} for n, row in enumerate(read_jsonl(arguments.folder / "key.jsonl"))]
    differing = [n for n, row in enumerate(rows) if row["judge"] != row["solver"]]
    print(f"{len(rows) - len(differing)} of {len(rows)} agree, over {len({row['rule'] for row in rows})} rules")
    print("items that differ:", differing)
    if arguments.output:
        with arguments.output.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(sorted(rows, key=lambda row: (row["set"], row["rule"], row["id"])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["draw", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-o", "--output", type=Path)
    parsed = parser.parse_args()
    {"draw": draw, "score": score}[parsed.action](parsed)
