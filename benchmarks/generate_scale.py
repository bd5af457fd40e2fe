"""Time and peak memory of `logicforms generate` by size, beside the standard `json` module on the lines that it wrote.

python benchmarks/generate_scale.py DATA/snli/snli_test.jsonl [--sizes 100000 1000000] [--workers 1]
"""

import argparse
import tempfile
from pathlib import Path

from measuring import json_cost, run_logicforms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--workers")
    options = parser.parse_args()

    earlier = None
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "corpus.jsonl")
            workers = ["--workers", options.workers] if options.workers else []
            seconds, megabytes = run_logicforms("generate", "--seeds", options.seeds, "-n", size, "-o", path, *workers)
            plain = json_cost(path)
        line = f"{size:>9,}  {seconds:6.1f} s  {megabytes:5.0f} MB  json {plain:4.1f} µs"
        if earlier:
            further = 1e6 * (seconds - earlier[1]) / (size - earlier[0])
            line += f"  each further example {further:5.1f} µs ({further / plain:.1f}x json)"
        print(line, flush=True)
        earlier = size, seconds


if __name__ == "__main__":
    main()
