"""Examples a second beside gramforge, each on one core with its start-up left out.

python benchmarks/gramforge_speed.py DATA/snli/snli_test.jsonl --peer-python PYTHON

PYTHON has gramforge. It writes first-order formulas with their English, and no label; those take a prover besides.
"""

import argparse
import subprocess
import time

import logicforms

PEER = """
import time
from gramforge import generate
from gramforge.grammars import FOL_grammar
grammar, made, words = FOL_grammar(), 0, 0
start = time.perf_counter()
while time.perf_counter() - start < 5:
    tree = generate(grammar)
    tree @ "tptp"
    made, words = made + 1, words + len((tree @ "eng").split())
print(made / (time.perf_counter() - start), words / made)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds")
    parser.add_argument("--peer-python", required=True)
    options = parser.parse_args()
    corpus = logicforms.generate(options.seeds, n=50_000)
    words = sum(len(f"{each.premise} {each.hypothesis}".split()) for each in corpus) / 50_000
    start = time.perf_counter()
    ours = sum(1 for _ in corpus) / (time.perf_counter() - start), words
    peer = subprocess.run([options.peer_python, "-c", PEER], check=True, capture_output=True, text=True)
    for name, (speed, length) in {"logicforms": ours, "gramforge": map(float, peer.stdout.split()[-2:])}.items():
        print(f"{name:10} {speed:8,.0f} examples/s of {length:.0f} words")


if __name__ == "__main__":
    main()
