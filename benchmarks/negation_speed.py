"""Times `logicforms negate` beside the `negate` package, on the distinct sentences of an NLI file.

    python benchmarks/negation_speed.py DATA_FOLDER --peer-python PYTHON

PYTHON is an interpreter with negate 1.1.6 and its pipeline, en_core_web_md. Ours is timed as a whole process, start-up
included; the peer's load time is left out.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import logicforms

PEER = """
import sys, time
from negate import Negator
negator, sentences = Negator(), open(sys.argv[1], encoding="utf-8").read().splitlines()
start = time.perf_counter()
for sentence in sentences:
    try:
        negator.negate_sentence(sentence)
    except Exception:
        pass
print(time.perf_counter() - start)
"""
API = "import sys, logicforms; logicforms.negate(open(sys.argv[1], encoding='utf-8').read().splitlines())"


def median_seconds(command, runs=3):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--file", default="snli/snli_test.jsonl")
    parser.add_argument("--peer-python")
    arguments = parser.parse_args()
    pairs = logicforms.read(arguments.folder / arguments.file).pairs
    sentences = list(dict.fromkeys(text.strip() for pair in pairs for text in (pair.premise, pair.hypothesis)))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "sentences.txt")
        path.write_text("\n".join(sentences), encoding="utf-8")
        seconds = {
            "command line": median_seconds([sys.executable, "-m", "logicforms", "negate", "--json", "--input", path]),
            "Python API": median_seconds([sys.executable, "-c", API, path]),
        }
        if arguments.peer_python:
            peer = subprocess.run([arguments.peer_python, "-c", PEER, path], check=True, capture_output=True, text=True)
            seconds["negate 1.1.6"] = float(peer.stdout.split()[-1])
    slowest = max(seconds.values())
    for name, taken in seconds.items():
        print(f"{name:14} {taken:6.1f} s  {len(sentences) / taken:6,.0f} sentences/s  {slowest / taken:.1f}x")


if __name__ == "__main__":
    main()
