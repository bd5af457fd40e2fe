"""Pairs per second of logicforms beside `transformers.pipeline`, in one process, with the weights loaded.

python benchmarks/classifier_speed.py mnli_matched.jsonl --model cross-encoder/nli-MiniLM2-L6-H768 --pairs 300
"""

import argparse
import random
import time
from functools import partial

import torch
from transformers import pipeline

import logicforms
from logicforms.models.loading import load_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--model", required=True)
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[1, 2, 4, 8, 16, 32])
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    distinct = list(dict.fromkeys((pair.premise, pair.hypothesis) for pair in logicforms.read(options.data).pairs))
    pairs = random.Random(options.seed).sample(distinct, options.pairs)
    peer = pipeline("text-classification", options.model, dtype=torch.float32, device="cpu")
    model = load_model(options.model, cache=False, device="cpu", precision=options.precision)

    def theirs(batch_size, some):
        inputs = [{"text": premise, "text_pair": hypothesis} for premise, hypothesis in some]
        return [answer["label"] for answer in peer(inputs, batch_size=batch_size, truncation=True)]

    def ours(some):
        return [model.backend.labels[reply.scores.index(max(reply.scores))] for reply in model.classify(some)]

    contenders = {f"pipeline, batch {size}": partial(theirs, size) for size in options.batch_sizes}
    contenders["logicforms"] = ours
    theirs(2, pairs[:2])
    ours(pairs[:2])
    speeds, labels = {name: [] for name in contenders}, {}
    # Rounds alternate and the best counts, so that a busy moment harms neither side.
    for _ in range(options.rounds):
        for name, run in contenders.items():
            start = time.perf_counter()
            labels[name] = run(pairs)
            speeds[name].append(len(pairs) / (time.perf_counter() - start))

    for name, rounds in speeds.items():
        print(f"{name:20} {max(rounds):7.2f} pairs/s  (rounds: {', '.join(f'{speed:.2f}' for speed in rounds)})")
    our_speed = max(speeds.pop("logicforms"))
    best = max(speeds, key=lambda name: max(speeds[name]))
    same = sum(a == b for a, b in zip(labels["logicforms"], labels[best], strict=True))
    print(f"{our_speed / max(speeds[best]):.2f}x {best}, in {model.identity['precision']}")
    print(f"same label on {same} of {len(pairs)}")


if __name__ == "__main__":
    main()
