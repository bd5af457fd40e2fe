"""Attacks on XQuAD English, as rows to set beside RobustQA's Table F.1.

    python benchmarks/qa_attacks.py DATA RUNS [--model M] [--limit N] [--budget Q] [--goal G] [RECIPE...]

DATA holds squad/xquad.en.json. Each run is saved under RUNS.
"""

import argparse
from pathlib import Path

import logicforms
from logicforms.attacks import RECIPES

DISTILBERT = "distilbert/distilbert-base-cased-distilled-squad"
COLUMNS = {
    "word_edit_distance": ".2f",
    "modification_rate": ".2f",
    "embedding_similarity": ".2f",
    "character_jaccard": ".2f",
    "word_jaccard": ".2f",
    "median_perplexity": ".0f",
    "grammatical_errors": ".2f",
}


def row(run: logicforms.Run) -> str:
    search, measures, seconds = (run.summary[key] for key in ("search", "measures", "seconds"))
    cells = [
        run.summary["settings"]["recipe"],
        str(search["examples"]),
        str(run.overall),
        f"{search['robustqa_count']['score']:.2f}",
        f"{search['queries']:.1f}",
        *(
            f"{100 * measures[f'{name}_before']:.1f} → {100 * measures[f'{name}_after']:.1f}"
            for name in ("exact_match", "f1")
        ),
        *(format(measures[name], style) if name in measures else "-" for name, style in COLUMNS.items()),
        f"{(seconds['victim'] + seconds['attacker']) / search['examples']:.2f}",
        f"{seconds['attacker'] / (seconds['victim'] + seconds['attacker']):.0%}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", type=Path)
    parser.add_argument("recipes", nargs="*", default=list(RECIPES))
    parser.add_argument("--model", default=DISTILBERT)
    parser.add_argument("--limit", type=int, default=200)
    parser.add_argument("--budget", type=int, default=45)
    parser.add_argument("--goal", default="f1")
    parser.add_argument(
        "--timing", action="store_true", help="no cache and no measures of language, for the last columns"
    )
    options = parser.parse_intermixed_args()

    # A loaded model cannot pass its cache setting on to the attacker's models.
    model = options.model if options.timing else logicforms.load_model(options.model)
    header = [
        "recipe",
        "questions",
        "success",
        "RobustQA's count",
        "queries",
        "EM",
        "F1",
        *COLUMNS,
        "seconds",
        "attacker",
    ]
    print(f"| {' | '.join(header)} |")
    for recipe in options.recipes:
        name = f"{Path(options.model).name}-{recipe}-{options.goal}-{options.limit}-{options.budget}"
        run = logicforms.attack(
            options.data / "squad" / "xquad.en.json",
            model,
            recipe=recipe,
            goal=options.goal,
            limit=options.limit,
            budget=options.budget,
            **({"quality": False, "cache": False} if options.timing else {}),
            output=options.runs / name,
        )
        print(row(run), flush=True)


if __name__ == "__main__":
    main()
