import json
import sys

import pytest

from logicforms.cli import main


@pytest.fixture
def cli(monkeypatch, capfd):
    """Runs the command line in this process, and returns its exit status, stdout and stderr."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["logicforms", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capfd.readouterr()

    return run


@pytest.fixture
def write_pairs(tmp_path):
    def write(name, rows):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        keys = ("premise", "hypothesis", "label")
        path.write_text("".join(json.dumps(dict(zip(keys, row, strict=True))) + "\n" for row in rows))
        return path

    return write
