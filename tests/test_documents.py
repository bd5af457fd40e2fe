"""What the docs, the samples and the notebooks show is what the product does."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from logicforms import negate

ROOT = Path(__file__).parents[1]


def test_the_table_of_negations():
    page = (ROOT / "docs/english.md").read_text(encoding="utf-8")
    table = page[page.index("| Construction |") :].split("\n\n")[0]
    rows = [[cell.strip() for cell in line.split("|")[2:4]] for line in table.splitlines()[2:]]
    assert [[result.sentence, result.negation] for result in negate([row[0] for row in rows])] == rows


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.slow
def test_the_samples_are_current(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", ROOT / "corpora/regenerate.sh", tmp_path], check=True, env=os.environ | {"PATH": path})
    for sample in ROOT.glob("corpora/*.jsonl"):
        assert (tmp_path / sample.name).read_bytes() == sample.read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("notebook", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda notebook: notebook.name)
def test_a_notebook_runs(notebook, capsys, monkeypatch, tmp_path):
    from matplotlib import pyplot

    plots = []
    pyplot.switch_backend("agg")
    monkeypatch.setattr(pyplot, "show", lambda: (plots.append(pyplot.gca().has_data()), pyplot.close()))
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert capsys.readouterr().out
    assert plots == [True]
