import json
import subprocess
import sys

import pytest


def run(*arguments, stdin="", cwd=None):
    command = [sys.executable, "-m", "logicforms", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, check=False)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_check_reports_every_rule_and_exits_1_on_a_false_claim(tmp_path):
    (tmp_path / "mine.rules").write_text("bad: p -> h, h |- p\ngood: p, q |- p\n")
    result = run("check", tmp_path / "mine.rules", "--json", "--unneeded")
    bad, good = json_lines(result.stdout)
    assert result.returncode == 1
    assert (bad["name"], bad["holds"], bad["countermodel"]) == ("bad", False, {"p": False, "h": True})
    assert (good["verdict"], good["unneeded"]) == ("entailment", ["q"])


def test_check_shows_a_truth_table():
    result = run("check", "p | q |/- p", "--table", "--notation", "unicode")
    assert result.returncode == 0
    assert "p ∨ q ⊬ p" in result.stdout
    assert result.stdout.count("<- countermodel") == 1


def test_check_imports_nothing_heavy():
    program = "import sys, logicforms, logicforms.cli; logicforms.check('p |- p'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"spacy", "torch", "numpy", "pyarrow", "openai", "sklearn"} & set(modules)


def test_rules_lists_the_catalogue():
    rules = json_lines(run("rules", "--json").stdout)
    assert rules[0] == {
        "name": "modus_tollens",
        "formula": "p -> h, ~h |- ~p",
        "verdict": "entailment",
        "holds": True,
        "countermodel": None,
    }


def test_negate_reads_arguments_and_standard_input():
    result = run("negate", "a dog runs", "--input", "-", "--json", stdin="\ufeffWhy?\r\n\r\n")
    assert json_lines(result.stdout) == [
        {
            "sentence": "a dog runs",
            "statement": "A dog runs.",
            "negation": "No dog runs.",
            "method": "direct",
            "reason": None,
        },
        {"sentence": "Why?", "statement": None, "negation": None, "method": "skip", "reason": "question"},
    ]


def test_generate_writes_data_to_stdout_and_counts_to_stderr():
    seeds = "premise;hypothesis;label\nA heron wades slowly.;A heron wades.;ENTAILMENT\nA cat sits.;It sits.;-1\n"
    result = run("generate", "--seeds", "-", "--rule", "modus_tollens", "-n", 1000, stdin=seeds)
    assert {row["hypothesis"] for row in json_lines(result.stdout)} == {"No heron wades slowly."}
    assert "1  unlabelled" in result.stderr
    assert "distinct examples of the 1,000 asked for" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--seeds", "absent.jsonl"], 2, "absent.jsonl"),
        (["--seeds", "broken.jsonl"], 2, "broken.jsonl, line 2"),
        (["--seeds", "out.jsonl"], 2, "overwrite the input"),
        (["--rule", "p -> |- q"], 2, "column 6"),
        (["--rule", "p |- q"], 1, "countermodel"),
        (["--rules", "absent.rules"], 2, "absent.rules"),
        (["--preset", "other"], 2, "logicattack"),
        (["--realizer", "llm"], 2, "--model"),
    ],
)
def test_bad_input_leaves_the_output_untouched(tmp_path, arguments, status, message):
    (tmp_path / "broken.jsonl").write_text('{"premise": "A", "hypothesis": "B", "label": "entailment"}\n{"premise"\n')
    (tmp_path / "out.jsonl").write_text("earlier")
    result = run("generate", *arguments, "-o", "out.jsonl", cwd=tmp_path)
    assert (result.returncode, (tmp_path / "out.jsonl").read_text()) == (status, "earlier")
    assert message in result.stderr
    assert "Traceback" not in result.stderr
