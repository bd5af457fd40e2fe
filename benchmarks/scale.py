"""Time and peak memory of `generate` or `augment` by size, beside the standard `json` module on the same lines.

python benchmarks/scale.py generate snli_test.jsonl [--sizes 100000 1000000] [further options of the verb]
"""

import argparse
import json
import tempfile
from pathlib import Path

from measuring import json_cost, run_logicforms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verb", choices=["generate", "augment"])
    parser.add_argument("seeds")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000])
    options, others = parser.parse_known_args()

    earlier = None
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "train.jsonl")
            if options.verb == "generate":
                files = ["--seeds", options.seeds, "-o", path]
            else:
                files = [options.seeds, "--no-originals", "-o", folder]
            seconds, megabytes = run_logicforms(options.verb, *files, "-n", size, *others)
            [manifest] = Path(folder).glob("*manifest.json")
            assert json.loads(manifest.read_text())["examples"] == size
            plain = json_cost(path)
        line = f"{size:>9,}  {seconds:6.1f} s  {megabytes:5.0f} MB  json {plain:4.1f} µs"
        if earlier:
            further = 1e6 * (seconds - earlier[1]) / (size - earlier[0])
            line += f"  each further example {further:5.1f} µs ({further / plain:.1f}x json)"
        print(line, flush=True)
        earlier = size, seconds


if __name__ == "__main__":
    main()
