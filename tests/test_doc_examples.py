"""Each page's commands and Python blocks run in order, on small stand-ins for their files, models and sizes."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import logicforms
from logicforms.cli import app
from logicforms.corpus.seeds import bundled_seeds

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SMALLER = {
    r"t5-base": "t5-small",
    r"FacebookAI/roberta-large-mnli": "cross-encoder/nli-MiniLM2-L6-H768",
    r"(?<=-n )\d{3,}|\b\d+_000\b": "30",
    r"discover --model": "discover --size 4 --budget 90 --model",
    r"--shots 3": "--shots 1",
    r" --(?:ray|base-url) \S+": "",
}
QUESTIONS = [
    {"id": "q1", "context": "All owls hunt.", "question": "Who hunts?", "options": ["Owls", "Hens"], "answer": "A"},
    {"id": "q2", "context": "No hen swims.", "question": "Who stays dry?", "options": ["Eels", "Hens"], "answer": "B"},
]
SPANS = [
    {"id": "s1", "context": "The mill was built in 1840 by a brewer.", "question": "When was the mill built?"},
    {"id": "s2", "context": "The ferry first ran in 1840, from Leith.", "question": "When did the ferry first run?"},
]


def blocks(page):
    text = page.read_text(encoding="utf-8")
    for pattern, smaller in SMALLER.items():
        text = re.sub(pattern, smaller, text)
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S)


def write_rows(name, rows):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"{json.dumps(row)}\n" for row in rows))


@pytest.fixture
def stand_ins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pairs = bundled_seeds().pairs
    for name in ("snli.jsonl", "snli_train.jsonl", "snli_test.jsonl", "snli_1.0_test.jsonl"):
        logicforms.write(pairs[::4], name)
    logicforms.write(pairs[::50], "dev.jsonl")
    logicforms.attack("dev.jsonl", lambda premise, hypothesis: "entailment", controls=1, output="runs/roberta")
    for name in ("glore/owls.jsonl", "logiqa_train.jsonl"):
        write_rows(name, QUESTIONS)
    logicforms.write(pairs[:1], "glore/pairs.jsonl")
    for name in ("dev.json", "train.json"):
        answers = [{"text": ["1840"], "answer_start": [row["context"].index("1840")]} for row in SPANS]
        write_rows(name, [row | {"answers": each} for row, each in zip(SPANS, answers, strict=True)])
    Path("my.rules").write_text("mine: p -> q, ~q |- ~p\n")
    Path("sentences.txt").write_text("A heron is wading.\n")
    Path("mine.csv").write_text("id,coherence,completeness,correctness,relevance\nq1,4,3,5,5\nq2,2,3,1,4\n")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, stand_ins, mock_endpoint):
    mock_endpoint.respond = lambda prompt: "Coherence: 4\nCompleteness: 3\nCorrectness: 5\nRelevance: 4"
    names = {"logicforms": logicforms}
    variables = {}
    for language, code in blocks(page):
        if language == "python":
            assert "openai:" not in code, "a Python example must not reach a real endpoint"
            exec(code, names)
            continue
        for line in code.replace("\\\n", " ").splitlines():
            variables |= re.findall(r"^(\w+)=(\S+)$", line)
            if not re.match(r"(\$ )?logicforms ", line):
                continue
            words = shlex.split(line.removeprefix("$ "), comments=True)[1:]
            words = [variables[word[1:]] if word.startswith("$") else word for word in words]
            if "openai:" in line:
                words += ["--base-url", mock_endpoint.url]
            if "--replies" in words:
                fill_in(Path(words[words.index("--replies") + 1]))
            result = CliRunner().invoke(app, words, catch_exceptions=False)
            if language == "console":
                assert result.stdout in code
            else:
                assert result.exit_code == 0, f"{line}\n{result.output}"


def fill_in(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"reply": "Answer: A"} for row in csv.DictReader(file)]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
