"""Times every verb as a whole process, through the command line and the API, at three sizes.

python benchmarks/verb_times.py DATA_FOLDER [VERB...]
"""

import argparse
import tempfile
from pathlib import Path

from measuring import run_logicforms, run_python

import logicforms

MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
# For each verb: its three sizes, its command line, and the same through the API.
VERBS = {
    "check": ((1, 100, 1000), "check {rules}", "check_all('{rules}')"),
    "negate": ((1, 1000, 10_000), "negate --input {lines}", "negate(open('{lines}').read().splitlines())"),
    "generate": (
        (10, 10_000, 100_000),
        "generate --seeds {seeds} -n {n} -o {out}.jsonl",
        "write(generate('{seeds}', n={n}), '{out}.jsonl')",
    ),
    "augment": ((30, 3000, 30_000), "augment {seeds} -n {n} -o {out}", "augment('{seeds}', {n}, output='{out}')"),
    "audit": ((100, 1000, 10_000), "audit {pairs}", "audit('{pairs}')"),
    "discover": ((4, 5, 6), "discover --size {n}", "discover(size={n})"),
    "evaluate": (
        (10, 200, 2000),
        "evaluate {pairs} --model {model} --no-cache -o {out}",
        "evaluate('{pairs}', '{model}', cache=False, output='{out}')",
    ),
    "attack": (
        (1, 20, 200),
        "attack {seeds} --model {model} --limit {n} --controls 1 --no-cache -o {out}",
        "attack('{seeds}', '{model}', limit={n}, controls=1, cache=False, output='{out}')",
    ),
    "train": (
        (12, 120, 1200),
        "train {pairs} --model {model} --epochs 1 -o {out}",
        "train('{pairs}', '{model}', '{out}', epochs=1)",
    ),
    "report": ((100, 1000, 10_000), "report {run} -o {out}.html", "report('{run}', output='{out}.html')"),
    "convert": ((10, 1000, 10_000), "convert {pairs} -o {out}.jsonl", "convert('{pairs}', '{out}.jsonl')"),
    "judge": (
        (10, 1000, 10_000),
        "judge {run} --export-prompts {out}.csv",
        "judge('{run}', lambda prompt: 'Coherence: 4', prompted=True)",
    ),
}


def inputs(verb, n, seeds, folder):
    names = {name: folder / name for name in ("lines", "run")} | {
        "pairs": folder / "p.jsonl",
        "rules": folder / "r.rules",
    }
    pairs = logicforms.read(seeds).pairs[:n]
    logicforms.write(pairs, names["pairs"])
    names["lines"].write_text("".join(f"{pair.hypothesis}\n" for pair in pairs), encoding="utf-8")
    names["rules"].write_text("".join(f"a{k} -> b, b -> c{k}, ~c{k} |- ~a{k}\n" for k in range(n)))
    if verb in ("report", "judge"):
        reply = "The premise leaves this question open. Answer: neutral"
        logicforms.evaluate(pairs, lambda prompt: reply, prompted=True, output=names["run"])
    return names | {"seeds": seeds, "n": n, "model": MODEL}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("verbs", nargs="*", default=list(VERBS))
    options = parser.parse_args()
    for verb in options.verbs:
        sizes, command, call = VERBS[verb]
        cells = []
        for n in sizes:
            with tempfile.TemporaryDirectory() as scratch:
                names = inputs(verb, n, options.folder / "snli/snli_train_sample.jsonl", Path(scratch))
                shell = run_logicforms(*command.format(**names, out=f"{scratch}/a").split())[0]
                code = "import logicforms; logicforms." + call.replace("(generate(", "(logicforms.generate(")
                api = run_python("-c", code.format(**names, out=f"{scratch}/b"))[0]
            cells.append(f"{n:,}: {shell:.1f} / {api:.1f}")
        print(f"| `{verb}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
