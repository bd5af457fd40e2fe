"""What the benchmarks of whole commands share."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice


def run_python(*arguments):
    """Seconds from start to exit, and the peak memory of the largest process in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{process.args} failed"
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def run_logicforms(*arguments):
    return run_python("-m", "logicforms", *arguments)


def json_cost(path):
    """Microseconds a line to serialise and write it with the standard library."""
    with path.open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in islice(file, 20_000)]
    with tempfile.TemporaryFile("w", encoding="utf-8") as file:
        start = time.perf_counter()
        file.writelines(json.dumps(row) + "\n" for row in rows)
        return 1e6 * (time.perf_counter() - start) / len(rows)
