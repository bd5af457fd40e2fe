"""Adversarial training of DistilBERT on XQuAD English, to set beside RobustQA's Table F.2.

    python benchmarks/qa_adversarial_training.py DATA WORK [--train N] [--test N] [--control]

Articles go in turn to training and to test. BERT-Attack's successes on training questions are mixed in at 10%, the
model is trained for one epoch, and it is attacked afresh on test questions. --control also trains without them.
"""

import argparse
from pathlib import Path

from qa_attacks import DISTILBERT, row

import logicforms
from logicforms.evaluation.inputs import sample

ATTACK = {"recipe": "bert-attack", "goal": "f1", "budget": 45}
SHARE = 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--train", type=int, default=600)
    parser.add_argument("--test", type=int, default=200)
    parser.add_argument("--control", action="store_true")
    options = parser.parse_args()

    questions = logicforms.read(options.data / "squad" / "xquad.en.json").span_questions
    titles = list(dict.fromkeys(question.title for question in questions))
    train = sample([each for each in questions if each.title in titles[::2]], options.train, 0)
    test = sample([each for each in questions if each.title in titles[1::2]], options.test, 0)

    mixed = options.work / "mixed.json"
    limit = round(2.2 * SHARE * len(train))
    run = logicforms.attack(train, DISTILBERT, **ATTACK, limit=limit, quality=False, export=mixed, mix=SHARE)
    print(run.summary["export"], flush=True)
    models = {"before": DISTILBERT}
    for name, data in ({"adversarial": mixed} | ({"control": train} if options.control else {})).items():
        folder = options.work / name
        if not (folder / "training.json").exists():
            logicforms.train(data, DISTILBERT, folder, epochs=1)
        models[name] = str(folder)
    for name, model in models.items():
        print(name, row(logicforms.attack(test, model, **ATTACK, output=options.work / f"{name}-run")), flush=True)


if __name__ == "__main__":
    main()
