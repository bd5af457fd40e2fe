"""Examples a second of `train`, beside a default fp32 Trainer on the same examples.

python benchmarks/training_speed.py data/logic/train.jsonl [-n 360]
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import transformers

import logicforms


class Stopwatch(transformers.TrainerCallback):
    def __init__(self):
        self.times = []

    def on_step_end(self, *arguments, **options):
        self.times.append(time.perf_counter())


def rate(times, batch_size):
    """From the end of the first step, which also allocates the optimiser's state."""
    return batch_size * (len(times) - 1) / (times[-1] - times[0])


def stock(pairs, model, folder):
    """Batches of 8, each padded to its longest example."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(model)
    rows = [
        {**tokenizer(each.premise, each.hypothesis), "labels": network.config.label2id[each.label]} for each in pairs
    ]
    arguments = transformers.TrainingArguments(folder, num_train_epochs=1, save_strategy="no", disable_tqdm=True)
    watch = Stopwatch()
    transformers.Trainer(network, arguments, train_dataset=rows, processing_class=tokenizer, callbacks=[watch]).train()
    return rate(watch.times, arguments.per_device_train_batch_size)


def ours(pairs, model, folder):
    """The whole call is timed: loading, rehearsal's first pass and saving count against it."""
    started = time.perf_counter()
    logicforms.train(pairs, model, Path(folder, "model"), epochs=1)
    return len(pairs) / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("-n", type=int, default=360)
    options = parser.parse_args()
    pairs = random.Random(0).sample(logicforms.read(options.data).pairs, options.n)
    rates = {}
    for trainer in (stock, ours):
        with tempfile.TemporaryDirectory() as folder:
            rates[trainer.__name__] = trainer(pairs, options.model, folder)
    print(f"train {rates['ours']:.1f}/s, default Trainer {rates['stock']:.1f}/s: {rates['ours'] / rates['stock']:.1f}x")


if __name__ == "__main__":
    main()
