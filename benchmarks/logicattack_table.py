"""LogicAttack's Table 2 with logicforms. Replies are cached, so a run that is stopped goes on where it was.

python benchmarks/logicattack_table.py DATA runs/table2 [RUN...]

DATA holds mnli/mnli_matched.jsonl and snli/snli_test.jsonl.
"""

import argparse
from pathlib import Path

import logicforms

MNLI, SNLI = "mnli/mnli_matched.jsonl", "snli/snli_test.jsonl"
ROBERTA, BART = "FacebookAI/roberta-large-mnli", "facebook/bart-large-mnli"
MINILM, FLAN = "cross-encoder/nli-MiniLM2-L6-H768", "google/flan-t5-base"

# Limits count pairs before the model sees them; 560 leaves more than 500 that RoBERTa gets right.
RUNS = {
    "mnli-roberta": (MNLI, ROBERTA, {"limit": 560, "controls": 50}),
    "mnli-roberta-60": (MNLI, ROBERTA, {"limit": 60, "controls": 1}),
    "mnli-roberta-wrapped": (MNLI, ROBERTA, {"limit": 60, "controls": 1, "wrap_all": True}),
    "mnli-bart": (MNLI, BART, {"limit": 30, "controls": 5}),
    "mnli-flan": (MNLI, FLAN, {"limit": 30, "controls": 5}),
    "snli-minilm": (SNLI, MINILM, {"limit": 300, "controls": 30}),
    "snli-flan": (SNLI, FLAN, {"limit": 30, "controls": 5}),
    "snli-likeness": (SNLI, MINILM, {"limit": 20, "controls": 1, "bertscore": True, "similarity": True}),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("runs", nargs="*", default=list(RUNS), help=", ".join(RUNS))
    options = parser.parse_args()
    for name in options.runs:
        data, model, settings = RUNS[name]
        run = logicforms.attack(options.data / data, model, output=options.output / name, **settings)
        print(f"## {name}\n\n{logicforms.report(run).render('markdown')}", flush=True)


if __name__ == "__main__":
    main()
