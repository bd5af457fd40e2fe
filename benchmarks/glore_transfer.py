"""GLoRE's transfer experiment at small scale: instruction-tune on one of its sets, and score the others.

python benchmarks/glore_transfer.py DATA/glore runs/transfer
"""

import argparse
from pathlib import Path

import logicforms

# logiqa_new and logiqa_zh are left out: they are the training questions, under another prompt and in Chinese.
OTHERS = ["logiqa_ood", "reclor", "ar_lsat", "control", "help_1k", "nannli", "fracas"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--model", default="google/flan-t5-small")
    parser.add_argument("--train", default="logiqa")
    parser.add_argument("--score", nargs="+", default=OTHERS)
    parser.add_argument("--limit", type=int, default=100)
    options = parser.parse_args()

    tuned = options.output / "model"
    if not (tuned / "config.json").exists():
        trained = logicforms.train(options.data / f"{options.train}.jsonl", options.model, tuned, epochs=2)
        print({name: trained.record[name] for name in ("examples", "losses")}, flush=True)
    files = [options.data / f"{name}.jsonl" for name in options.score]
    runs = [
        logicforms.evaluate(files, model, output=options.output / name, limit=options.limit, precision="bf16")
        for name, model in (("before", options.model), ("after", tuned))
    ]
    print(logicforms.report(runs).render("markdown"))


if __name__ == "__main__":
    main()
