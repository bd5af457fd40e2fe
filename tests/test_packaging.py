"""The package as a new user gets it: outside the checkout, with no extras and an empty cache."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.slow


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    copy = tmp_path_factory.mktemp("source")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout.splitlines():
        if os.path.lexists(ROOT / name):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name, follow_symlinks=False)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Test", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def programs(tmp_path_factory, repository):
    """A new environment with the wheel, which `build` makes from the sdist."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", repository)
    venv.create(folder / "venv", with_pip=True)
    run(folder / "venv/bin/pip", "install", *(folder / "dist").glob("*.whl"))
    return folder / "venv/bin"


def test_the_readmes_first_command_works_from_the_wheel(programs, tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    arguments = re.search(r"pip install \. && \S*logicforms (generate .*)", readme)[1].split()
    result = run(programs / "logicforms", *arguments, cwd=tmp_path, env=os.environ | {"XDG_CACHE_HOME": str(tmp_path)})
    rows = [json.loads(line) for line in (tmp_path / arguments[-1]).read_text(encoding="utf-8").splitlines()]
    assert "Fetching the spaCy pipeline" in result.stderr
    assert {row["label"] for row in rows} == {"entailment", "neutral", "contradiction"}
    assert "torch" not in run(programs / "pip", "list").stdout


def test_a_missing_extra_names_the_install_command(programs, tmp_path):
    command = [programs / "logicforms", "negate", "A dog runs.", "--realizer", "llm", "--model", "openai:any"]
    result = subprocess.run(
        [*command, "--base-url", "http://127.0.0.1:9/v1"], capture_output=True, text=True, cwd=tmp_path
    )
    assert result.returncode == 2
    assert "[llm]" in result.stderr


def test_installing_from_a_git_url(programs, repository, tmp_path):
    run(programs / "pip", "install", "--force-reinstall", "--no-deps", f"git+file://{repository}")
    assert run(programs / "logicforms", "negate", "A dog runs.", cwd=tmp_path).stdout == "No dog runs.\n"
