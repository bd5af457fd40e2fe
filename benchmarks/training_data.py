"""Audits 30,000 examples from SNLI, beside SNLI itself and the logicattack preset, and checks each label again.

python benchmarks/training_data.py snli_train_sample.jsonl [--depth 1-8] [--only ours]
"""

import argparse
import ast
import json
import re
import tempfile
from functools import cache
from pathlib import Path

import logicforms


@cache
def columns(count):
    """One integer for each atom, with a bit for each row of the truth table."""
    rows = 1 << count
    return [int(("1" * (1 << atom) + "0" * (1 << atom)) * (rows >> atom + 1), 2) for atom in range(count)]


def truth_table_label(formula):
    """Shares no code with logicforms. Python's parser reads the formula, since every compound operand has brackets."""
    said, _, background = formula.partition(" given ")
    premises, conclusion = re.split(r" \|/?- ", said)
    names = sorted(set(re.findall(r"\w+", f"{said} {background}")))
    values, everything = dict(zip(names, columns(len(names)), strict=True)), (1 << (1 << len(names))) - 1

    def value(node):
        if isinstance(node, ast.Name):
            return values[node.id]
        if isinstance(node, ast.UnaryOp):
            return everything ^ value(node.operand)
        left, right = value(node.left), value(node.right)
        match node.op:
            case ast.BitAnd():
                return left & right
            case ast.BitOr():
                return left | right
            case ast.BitXor():
                return left ^ right
            case ast.RShift():
                return (everything ^ left) | right
            case ast.MatMult():
                return everything ^ left ^ right

    def column(text):
        return value(ast.parse(text.replace("<->", "@").replace("->", ">>"), mode="eval").body)

    possible = everything
    for premise in filter(None, [*premises.split(", "), *background.split(", ")]):
        possible &= column(premise)
    agreeing = possible & column(conclusion)
    if not possible:
        return "inconsistent"
    return "entailment" if agreeing == possible else "neutral" if agreeing else "contradiction"


def report(name, found):
    print(f"\n{name}: {found.rows:,} rows, {found.labels}")
    print(f"  {found.duplicates} duplicates, {len(found.leaks)} leaks, {found.wrong_labels} of {found.verified} wrong")
    for baseline, score in found.baselines.items():
        print(f"  {100 * score:5.1f}  {baseline}")
    for cue in found.cues[:3]:
        print(f"  {cue}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("-n", type=int, default=30_000)
    parser.add_argument("--depth")
    parser.add_argument("--distractors", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=["ours", "others"])
    options = parser.parse_args()
    data = logicforms.read(options.data)

    if options.only != "others":
        with tempfile.TemporaryDirectory() as folder:
            settings = {"depth": options.depth, "distractors": options.distractors, "seed": options.seed}
            logicforms.augment(data, options.n, originals=False, output=folder, **settings)
            report("augment", logicforms.audit(folder))
            rows = [json.loads(line) for path in Path(folder).glob("*.jsonl") for line in path.open(encoding="utf-8")]
        wrong = sum(truth_table_label(row["formula"]) != row["label"] for row in rows)
        print(f"  independent truth table: {wrong} of {len(rows):,} wrong")
        groups = {}
        for row in rows:
            groups.setdefault(row["group"], set()).add(row["hypothesis"])
        print(f"  sets with one hypothesis: {sum(len(each) == 1 for each in groups.values()) / len(groups):.1%}")
        print(f"  words in a premise: {sum(len(row['premise'].split()) for row in rows) / len(rows):.0f}")
    if options.only != "ours":
        report("the data itself", logicforms.audit(data))
        report("logicattack", logicforms.audit(logicforms.generate(data, preset="logicattack", n=options.n)))


if __name__ == "__main__":
    main()
