"""Time and peak memory of `logicforms augment` by size and depth, beside `json.dumps` on the lines that it wrote.

python benchmarks/augment_speed.py snli_train_sample.jsonl --sizes 30000 100000 300000 [--depth 8]
"""

import argparse
import json
import tempfile
from pathlib import Path

from measuring import json_cost, run_logicforms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--sizes", type=int, nargs="+", default=[30_000, 100_000, 300_000])
    parser.add_argument("--depth")
    options = parser.parse_args()

    earlier = None
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            depth = ["--depth", options.depth] if options.depth else []
            seconds, memory = run_logicforms(
                "augment", options.data, "-n", size, "--no-originals", "-o", folder, *depth
            )
            assert json.loads(Path(folder, "manifest.json").read_text())["examples"] == size
            plain = json_cost(Path(folder, "train.jsonl"))
        line = f"{size:>9,}  {seconds:6.1f} s  {memory:5.0f} MB  json {plain:4.1f} µs"
        if earlier:
            further = 1e6 * (seconds - earlier[1]) / (size - earlier[0])
            line += f"  each further example {further:5.1f} µs ({further / plain:.1f}x json)"
        print(line, flush=True)
        earlier = size, seconds


if __name__ == "__main__":
    main()
