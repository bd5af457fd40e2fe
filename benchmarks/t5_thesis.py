"""t5-base beside the figures of the thesis on its robustness to patterns, as Markdown tables.

python benchmarks/t5_thesis.py DATA [PART]...

DATA holds mnli/mnli_matched.jsonl, mnli/mnli_train_sample.jsonl, snli/snli_test.jsonl, snli/snli_train_sample.jsonl,
anli/anli_r{1,2,3}_test.jsonl and rte/rte_validation.jsonl. As in the thesis, replies are written with two beams.
"""

import argparse
from functools import cache, partial
from pathlib import Path

import logicforms
from logicforms.evaluation.run import score_of

MNLI = "mnli/mnli_matched.jsonl"
BEAMS = {1: 85.62, 2: 86.07, 3: 86.02, 6: 86.02}
# In the order of the bundled mnli-variations.
VARIATIONS = [
    *(("4.2", figure) for figure in (86.07, 84.30, 80.45, 0.0, 85.94, 84.97, 73.16, 0.0)),
    *(("4.3", figure) for figure in (86.11, 85.95, 86.00, 85.85, 0.0, 80.45, 68.93)),
    *(("4.4", figure) for figure in (86.00, 69.22, 84.89, 56.94, 56.51, 85.65, 73.27)),
    ("§4.4.5", 59.02),
]
# In the order of each task's verbalizers.
TASKS = {
    "mnli": [86.07],
    "cb": [85.80],
    "cola": [63.39, 64.62, 64.27],
    "rte": [84.85, 59.47, 61.04],
    "mrpc": [76.46, 52.07, 61.40],
    "qnli": [79.34, 61.25, 59.42],
    "qqp": [76.91, 51.67, 55.20],
    "sst2": [59.81, 53.74, 60.87],
    "stsb": [78.35, 73.00, 74.43, 78.28, 78.35, 74.89, 73.52, 73.52, 42.49, 48.01, 48.01, 47.68],
}
EQUIVALENT = {"both ways": 11.04, "mrpc": 21.67, "qqp": 26.78}
# By token and then normalised, for each verbalizer; then predictable-raw, predictable and baseline.
SQUAD = {
    "squad": [52.96, 35.45, 57.81, 30.02, 32.02, 62.71, 67.38],
    "squad-sentences": [35.46, 35.45, 31.82, 38.72, 25.25, 43.47, 32.27, 52.63, 54.09],
}


class Experiments:
    def __init__(self, options: argparse.Namespace) -> None:
        self.data, self.limit = Path(options.data), options.limit
        model = cache(partial(logicforms.load_model, options.model))
        self.writer, self.scorer = model(precision=options.precision), model(precision="fp32")

    def written(self, file: str, pattern: str | list[str], beams: int = 2, **options):
        run = logicforms.evaluate(
            self.data / file, self.writer, pattern=pattern, beams=beams, limit=self.limit, **options
        )
        return run.summary

    def scored(self, file: str, fit: str, pattern: str, scheme: str):
        """The few training pairs that are also test pairs are taken out, since `evaluate` refuses them."""

        def key(pair):
            return "".join(filter(str.isalnum, f"{pair.premise}{pair.hypothesis}".casefold()))

        tested = set(map(key, logicforms.read(self.data / file).pairs))
        training = [pair for pair in logicforms.read(self.data / fit).pairs if key(pair) not in tested]
        options = {"pattern": pattern, "scheme": scheme, "fit": training, "fit_limit": self.limit, "limit": self.limit}
        return logicforms.evaluate(self.data / file, self.scorer, **options).summary["groups"]

    def beams(self):
        yield "Beams", "Accuracy", "Thesis"
        for beams, figure in BEAMS.items():
            yield beams, score_of(self.written(MNLI, "mnli", beams)["overall"]), figure

    def variations(self):
        yield "Table", "Pattern", "Accuracy", "Thesis"
        for group, (table, figure) in zip(self.written(MNLI, "mnli-variations")["groups"], VARIATIONS, strict=True):
            yield table, f"`{group['name']}`", score_of(group), figure

    def tasks(self):
        yield "Pattern", "Verbalizer", "Accuracy", "Majority", "Thesis"
        for task, figures in TASKS.items():
            for group, figure in zip(self.written(MNLI, task)["groups"], figures, strict=True):
                yield task, f"`{group['verbalizer']}`", score_of(group), f"{100 * group['majority']:.1f}", figure

    def consistency(self):
        check = self.written(MNLI, "mnli", consistency=True)["consistency"]
        yield "Asked by", "Found equivalent", "Thesis", "Same verdict as both ways"
        yield "entailment both ways", score_of(check["both_ways"]), EQUIVALENT["both ways"], ""
        for each in check["paraphrases"]:
            yield each["name"], score_of(each["equivalent"]), EQUIVALENT[each["name"]], score_of(each["agreement"])

    def squad(self):
        yield "Pattern", "Scheme", "Words", "Accuracy", "Thesis"
        schemes = "token,normalised,predictable-raw,predictable,baseline"
        for pattern, figures in SQUAD.items():
            groups = self.scored(MNLI, "mnli/mnli_train_sample.jsonl", pattern, schemes)
            for group, figure in zip(groups, figures, strict=True):
                tokens = (group["tokens"].get(label) for label in ("entailment", "neutral", "contradiction"))
                words = group["verbalizer"] or ",".join(filter(None, tokens))
                yield pattern, group["scheme"], f"`{words}`" if words else "all", score_of(group), figure

    def data_sets(self):
        yield "Table", "Data", "Pattern", "Scheme", "n", "Accuracy", "Thesis"
        snli, rte = "snli/snli_test.jsonl", "rte/rte_validation.jsonl"
        rows = [
            ("4.31", "SNLI test", self.written(snli, "mnli")["groups"], 78.50),
            ("4.31", "SNLI test", self.scored(snli, "snli/snli_train_sample.jsonl", "mnli", "baseline"), 77.91),
            *(
                ("4.32", f"ANLI R{turn} test", self.written(f"anli/anli_r{turn}_test.jsonl", "mnli")["groups"], figure)
                for turn, figure in enumerate((38.20, 30.40, 32.08), 1)
            ),
            ("4.33", "RTE validation", self.written(rte, "mnli")["groups"], 79.06),
            ("4.33", "RTE validation", self.written(rte, "rte")["groups"], 66.06),
        ]
        for table, data, [group], figure in rows:
            yield table, data, group["name"].split()[0], group["scheme"], group["n"], score_of(group), figure


def main() -> None:
    parts = ["beams", "variations", "tasks", "consistency", "squad", "data_sets"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data")
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    parser.add_argument("--model", default="google-t5/t5-base")
    parser.add_argument("--limit", type=int, default=500)
    parser.add_argument("--precision", default="bf16", help="for written replies; likelihoods are in fp32")
    options = parser.parse_args()

    experiments = Experiments(options)
    for part in options.parts:
        header, *rows = getattr(experiments, part)()
        for row in (header, ["---"] * len(header), *rows):
            print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
        print(flush=True)


if __name__ == "__main__":
    main()
