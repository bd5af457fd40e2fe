"""What a release has stored opens whole in every later one."""

import json
from dataclasses import asdict
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import logicforms

STORED = Path(__file__).parent / "data/format_1"


def rows_of(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def assert_whole(records, rows):
    assert rows
    for record, row in zip(records, rows, strict=True):
        opened = json.loads(json.dumps(asdict(record)))
        assert {key: opened[key] for key in row} == row


@pytest.mark.parametrize(
    "name", ["corpus.jsonl", "corpus.parquet", "training_set/train.jsonl", "chats.jsonl", "questions.jsonl"]
)
def test_a_corpus(name):
    assert_whole(logicforms.read(STORED / name), rows_of(STORED / name))


def test_a_training_set_passes_its_audit():
    found = logicforms.audit(STORED / "training_set")
    assert (bool(found), found.verified) == (True, 9)


def test_a_rule_file():
    verdicts = logicforms.check_all(STORED / "own.rules")
    assert [(each.rule.title, each.verdict, each.holds) for each in verdicts] == [
        ("tollens", "entailment", True),
        ("turned_1", "entailment", True),
        ("turned_2", "entailment", True),
        ("denied", "contradiction", True),
        ("p -> q, q |/- p", "neutral", True),
    ]


@pytest.mark.parametrize("name", ["evaluation", "logic_attack", "qa_attack"])
def test_a_run(name):
    run = logicforms.load_run(STORED / name)
    assert_whole(run.outcomes, rows_of(STORED / name / "outcomes.jsonl"))
    page = logicforms.report(run).render("html")
    assert run.groups and all(group in page for group in (*run.groups, *run.controls))
