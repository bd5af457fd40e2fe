"""Pairs per second of `evaluate` with T5's trained pattern, beside a plain fp32 `generate` loop with batches of 16.

python benchmarks/t5_speed.py mnli_matched.jsonl --pairs 256
"""

import argparse
import time
from functools import partial

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import logicforms
from logicforms.evaluation.inputs import sample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--model", default="google-t5/t5-base")
    parser.add_argument("--pairs", type=int, default=256)
    parser.add_argument("--beams", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    pairs = sample(logicforms.read(options.data).pairs, options.pairs, options.seed)
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    network = AutoModelForSeq2SeqLM.from_pretrained(options.model, dtype=torch.float32).eval()

    def plain(some):
        replies = []
        for start in range(0, len(some), 16):
            prompts = [f"mnli hypothesis: {x.hypothesis} premise: {x.premise}" for x in some[start : start + 16]]
            batch = tokenizer(prompts, return_tensors="pt", padding=True)
            output = network.generate(**batch, max_new_tokens=8, num_beams=options.beams)
            replies += tokenizer.batch_decode(output, skip_special_tokens=True)
        return replies

    def ours(model, some):
        run = logicforms.evaluate(some, model, pattern="mnli", beams=options.beams)
        return [outcome.reply for outcome in run.outcomes]

    contenders = {"generate, batches of 16": plain}
    for precision in ("fp32", "bf16"):
        model = logicforms.load_model(options.model, cache=False, device="cpu", precision=precision)
        contenders[f"logicforms, {precision}"] = partial(ours, model)
    reference = None
    for name, run in contenders.items():
        run(pairs[:2])
        start = time.perf_counter()
        replies = run(pairs)
        speed = len(pairs) / (time.perf_counter() - start)
        reference = reference or (speed, replies)
        same = sum(map(str.__eq__, replies, reference[1]))
        print(f"{name:24} {speed:6.1f} pairs/s  {speed / reference[0]:5.1f}x  same reply on {same} of {len(pairs)}")


if __name__ == "__main__":
    main()
