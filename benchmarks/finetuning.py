"""The untouched model, LogicAttack's recipe and ours, on equal numbers of examples: a table and a plot.

python benchmarks/finetuning.py DATA runs/finetuning [--only untouched|paper|ours]

DATA holds snli/snli_{train_sample,test}.jsonl, mnli/mnli_{train_sample,matched}.jsonl and glore/{nannli,fracas}.jsonl.
A run that is stopped goes on where it was.
"""

import argparse
import json
import time
from dataclasses import asdict
from pathlib import Path

import logicforms
from logicforms.evaluation.run import score_of
from logicforms.evaluation.scores import share
from logicforms.training.settings import Settings

NAMES = {"untouched": "Untouched", "paper": "Paper's recipe", "ours": "Ours"}
COLOURS = {"untouched": "#999999", "paper": "#d55e00", "ours": "#0072b2"}
# None is among the attacks or the controls, and each of their connectives occurs in other rules.
HELD_OUT = {
    "hold_out_rules": ["hypothetical_syllogism", "proof_by_cases", "conjunctive_syllogism", "biconditional_tollens"],
    "hold_out_phrasings": ["whenever", "if it is true that"],
    "hold_out_depths": [3, 4],
}
SPLIT = (80, 5, 15)
ERROR_RATES = ("Attack success", "Control errors", "MNLI attack success", "MNLI control errors")


def augmented(options):
    """`-n` logic examples in the training split. The test split has only what is held out."""
    folder, total = options.output / "data", round(options.n * sum(SPLIT) / SPLIT[0])
    if not (folder / "manifest.json").exists():
        data = options.data / "snli/snli_train_sample.jsonl"
        logicforms.augment(data, total, output=folder, limit=options.rows, split=SPLIT, seed=options.seed, **HELD_OUT)
    return {split: logicforms.read(folder / f"{split}.jsonl").pairs for split in ("train", "validation", "test")}


def fine_tuned(name, made, options):
    folder = options.output / name / "model"
    if not (folder / "config.json").exists():
        originals = [row for row in made["train"] if not row.formula]
        added = [row for row in made["train"] if row.formula][: options.n]
        if name == "paper":
            added = list(logicforms.generate(originals, preset="logicattack", n=len(added), seed=options.seed))
        # The sample of MultiNLI is small, so it is repeated to keep its share beside SNLI's.
        repeats = max(1, options.rows // 15_000)
        data = [[*originals, *added], *[options.data / "mnli/mnli_train_sample.jsonl"] * repeats]
        started = time.monotonic()
        logicforms.train(data, options.model, folder, seed=options.seed, way_back=options.way_back, progress=note)
        minutes = (time.monotonic() - started) / 60
        print(
            f"{name}: {len(originals)} SNLI rows and {len(added)} added, trained in {minutes:.1f} minutes", flush=True
        )
    return folder


def note(stage, done, total):
    if done % 100 == 0:
        print(f"{stage}: {done} of {total}", flush=True)


def scored(model, made, folder, options):
    """Each measure with its interval, as soon as it is known."""
    model, data = logicforms.load_model(model), options.data

    def accuracy(name, source, **settings):
        return logicforms.evaluate(source, model, output=folder / name, **settings)

    def attacked(name, source, pairs):
        run = logicforms.attack(source, model, output=folder / name, limit=pairs, controls=pairs // 3)
        return run.overall, score_of(run.summary["controls_overall"])

    yield from zip(ERROR_RATES[:2], attacked("attack", data / "snli/snli_test.jsonl", 300), strict=True)
    yield "SNLI test", accuracy("snli", data / "snli/snli_test.jsonl").overall
    yield "MNLI matched", accuracy("mnli", data / "mnli/mnli_matched.jsonl").overall
    logic = {row.id: row for row in (*made["validation"], *made["test"]) if row.formula}
    outcomes = accuracy("logic", list(logic.values())).outcomes
    kinds = {
        "Seen rules, one step": lambda row: (row.held_out, row.depth) == ("", 1),
        "Seen rules, two steps": lambda row: (row.held_out, row.depth) == ("", 2),
        "Held-out rules, one step": lambda row: (row.held_out, row.depth) == ("rule", 1),
        "Held-out rules, two steps": lambda row: (row.held_out, row.depth) == ("rule", 2),
        "Held-out phrasings": lambda row: row.held_out == "phrasing",
        "Held-out depths 3 and 4": lambda row: row.held_out == "depth",
    }
    for name, belongs in kinds.items():
        yield name, share((logic[each.id].group, each.correct) for each in outcomes if belongs(logic[each.id]))
    for rule in HELD_OUT["hold_out_rules"]:
        own = (each for each in outcomes if (logic[each.id].held_out, logic[each.id].rule) == ("rule", rule))
        print(f"  held out, {rule}: {share((logic[each.id].group, each.correct) for each in own)}", flush=True)
    yield from zip(ERROR_RATES[2:], attacked("mnli-attack", data / "mnli/mnli_matched.jsonl", 90), strict=True)
    yield "NaN-NLI", accuracy("nannli", data / "glore/nannli.jsonl").overall
    yield "FraCaS", accuracy("fracas", data / "glore/fracas.jsonl").overall


def table(results):
    lines = [["", "n", *(NAMES[name] for name in results)], ["---"] * (2 + len(results))]
    for measure in next(iter(results.values())):
        scores = [each[measure] for each in results.values()]
        sizes = sorted({f"{bound(score.n for score in scores):,}" for bound in (min, max)})
        lines.append([f"{measure}{' ↓' * (measure in ERROR_RATES)}", "–".join(sizes), *map(str, scores)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def plot(results, path):
    from matplotlib import pyplot

    measures = list(next(iter(results.values())))
    panels = {
        "Errors, % (lower is better)": [each for each in measures if each in ERROR_RATES],
        "Accuracy, % (higher is better)": [each for each in measures if each not in ERROR_RATES],
    }
    sizes = [len(each) for each in panels.values()]
    figure, axes = pyplot.subplots(2, 1, figsize=(7.5, 6.5), height_ratios=sizes, layout="constrained")
    for panel, (title, shown) in zip(axes, panels.items(), strict=True):
        for turn, (name, scores) in enumerate(results.items()):
            own = [scores[measure] for measure in shown]
            spans = [[100 * (each.score - each.low) for each in own], [100 * (each.high - each.score) for each in own]]
            places = [place + 0.24 * (turn - 1) for place in range(len(shown))]
            values = [100 * each.score for each in own]
            panel.errorbar(values, places, xerr=spans, fmt="sDo"[turn], ms=5, color=COLOURS[name], label=NAMES[name])
        for place in range(0, len(shown), 2):
            panel.axhspan(place - 0.5, place + 0.5, color="#f2f2f2", zorder=0)
        panel.set(xlim=(-2, 102), ylim=(len(shown) - 0.5, -0.5), yticks=range(len(shown)), yticklabels=shown)
        panel.set_title(title, loc="left", fontsize=10)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("-n", type=int, default=20_000, help="added examples")
    parser.add_argument("--rows", type=int, default=30_000, help="rows of SNLI, over all three splits")
    parser.add_argument("--way-back", type=float, default=Settings.way_back)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=NAMES, nargs="*", default=list(NAMES))
    options = parser.parse_args()

    made = augmented(options)
    for name in options.only:
        model = options.model if name == "untouched" else fine_tuned(name, made, options)
        scores = {}
        for measure, score in scored(model, made, options.output / name, options):
            scores[measure] = asdict(score)
            print(f"{name}: {measure} {score}", flush=True)
        (options.output / name / "scores.json").write_text(json.dumps(scores, indent=2))

    files = {name: file for name in NAMES if (file := options.output / name / "scores.json").exists()}
    results = {
        name: {measure: score_of(score) for measure, score in json.loads(file.read_text()).items()}
        for name, file in files.items()
    }
    print(table(results))
    plot(results, options.output / "finetuning.png")


if __name__ == "__main__":
    main()
