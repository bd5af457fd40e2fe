"""Likelihood scoring of multiple choice beside lm-evaluation-harness: same model, prompts and options, in fp32.

pip install lm_eval accelerate
python benchmarks/likelihood_speed.py reclor.jsonl --model google/flan-t5-base --items 50
"""

import argparse
import time
from functools import partial

import torch
from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM

import logicforms
from logicforms.evaluation.inputs import sample
from logicforms.models.backend import messages_of
from logicforms.predictors.wording import Wording
from logicforms.records import LETTERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--model", required=True)
    parser.add_argument("--items", type=int, default=50)
    parser.add_argument("--scheme", choices=["likelihood", "letter"], default="likelihood")
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[1, 4, 8])
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    items = sample(logicforms.read(options.data).questions, options.items, options.seed)
    model = logicforms.load_model(options.model, cache=False, device="cpu", precision="fp32")
    peer = HFLM(options.model, dtype=torch.float32, device="cpu")
    # The harness ties FLAN-T5's output layer to its embeddings under transformers 5, which ruins the model.
    peer._model = type(peer.model).from_pretrained(options.model, dtype=torch.float32).eval()
    family = "seq2seq" if model.kind == "seq2seq" else "instruction"
    wording = Wording(family, items, from_file=False, cot=False, by_text=options.scheme == "likelihood")

    def requests(item):
        prompt = model.backend.text_of(messages_of(wording.prompt(item, [])))
        gap = "" if model.kind == "seq2seq" or prompt[-1].isspace() else " "
        return [Instance("loglikelihood", {}, (prompt, gap + text), 0) for text in wording.answers(item).values()]

    def theirs(batch_size, some):
        peer.batch_size_per_gpu = batch_size
        scores = iter(peer.loglikelihood([each for item in some for each in requests(item)], disable_tqdm=True))
        rows = [[next(scores)[0] for _ in item.options] for item in some]
        return [LETTERS[row.index(max(row))] for row in rows]

    def ours(some):
        return [outcome.prediction for outcome in logicforms.evaluate(some, model, scheme=options.scheme).outcomes]

    contenders = {f"lm-eval, batch {size}": partial(theirs, size) for size in options.batch_sizes}
    contenders["logicforms"] = ours
    theirs(1, items[:1])
    ours(items[:1])
    speeds, answers = {}, {}
    for name, run in contenders.items():
        start = time.perf_counter()
        answers[name] = run(items)
        speeds[name] = len(items) / (time.perf_counter() - start)
        print(f"{name:20} {speeds[name]:6.2f} questions/s", flush=True)
    our_speed = speeds.pop("logicforms")
    best = max(speeds, key=speeds.get)
    same = sum(a == b for a, b in zip(answers["logicforms"], answers[best], strict=True))
    print(f"{our_speed / speeds[best]:.2f}x {best}; same answer on {same} of {len(items)}")


if __name__ == "__main__":
    main()
