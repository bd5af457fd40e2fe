"""How far bf16 moves a packed classifier's logits, beside the margin below which a pair is scored again in fp32.

python benchmarks/bf16_margin.py mnli_matched.jsonl --model cross-encoder/nli-MiniLM2-L6-H768 --pairs 1000
"""

import argparse
import random

import torch

import logicforms
from logicforms.models import classifier


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--model", required=True)
    parser.add_argument("--pairs", type=int, default=1000)
    options = parser.parse_args()
    sample = random.Random(0).sample(logicforms.read(options.data).pairs, options.pairs)

    def logits(precision):
        model = logicforms.load_model(options.model, cache=False, device="cpu", precision=precision)
        return torch.tensor([reply.scores for reply in model.classify((x.premise, x.hypothesis) for x in sample)])

    margin, classifier.NEAR_TIE = classifier.NEAR_TIE * classifier.PACKED_SHARE, 0
    exact = logits("fp32")
    rounded = logits("bf16")
    errors = rounded - exact
    # A label changes only if the difference between two logits moves by more than their gap.
    shifts = errors.amax(1) - errors.amin(1)
    best = rounded.topk(2).values
    close = best[:, 0] - best[:, 1] < margin
    changed = rounded.argmax(1) != exact.argmax(1)
    print(f"shift between two logits: median {shifts.median():.3f}, largest {shifts.max():.3f}; margin {margin}")
    print(f"scored again: {close.sum()} of {len(sample)}")
    print(f"labels changed: {changed.sum()} by bf16 alone, {(changed & ~close).sum()} after scoring again")


if __name__ == "__main__":
    main()
