"""Time and peak memory of `logicforms augment` by size and depth, beside `json.dumps` on the lines that it wrote.

python benchmarks/augment_speed.py snli_train_sample.jsonl --sizes 30000 100000 300000 [--depth 8]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path


def json_cost(path):
    """Microseconds a line to serialise and write it with the standard library."""
    with path.open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in islice(file, 5000)]
    with tempfile.TemporaryFile("w", encoding="utf-8") as file:
        start = time.perf_counter()
        file.writelines(json.dumps(row) + "\n" for row in rows)
        return 1e6 * (time.perf_counter() - start) / len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--sizes", type=int, nargs="+", default=[30_000, 100_000, 300_000])
    parser.add_argument("--depth")
    options = parser.parse_args()

    earlier = None
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "logicforms", "augment", options.data, "-n", str(size), "--no-originals"]
            command += ["-o", folder, *(["--depth", options.depth] if options.depth else [])]
            start = time.perf_counter()
            _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
            seconds = time.perf_counter() - start
            assert status == 0 and json.loads(Path(folder, "manifest.json").read_text())["examples"] == size
            plain = json_cost(Path(folder, "train.jsonl"))
        line = f"{size:>9,}  {seconds:6.1f} s  {usage.ru_maxrss / 1024:5.0f} MB  json {plain:4.1f} µs"
        if earlier:
            further = 1e6 * (seconds - earlier[1]) / (size - earlier[0])
            line += f"  each further example {further:5.1f} µs ({further / plain:.1f}x json)"
        print(line, flush=True)
        earlier = size, seconds


if __name__ == "__main__":
    main()
