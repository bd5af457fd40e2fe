import csv
import io
import json
import os
import shutil
import subprocess

import pytest

import logicforms
from logicforms.corpus.seeds import bundled_seeds
from logicforms.evaluation import page

MARKUP = "</td></script><script>document.title = 'ran'</script><img src=x>"
NAME = r"=1+1 | a_b & 5% \input{x} <b>"


def says(label):
    def model(premise, hypothesis):
        return label

    return model


@pytest.fixture
def folders(write_pairs, tmp_path):
    data = write_pairs(f"{NAME}.jsonl", [(MARKUP, "h", "contradiction"), ("Plain.", "h", "neutral")])
    return [logicforms.evaluate(data, says(x), output=tmp_path / x).folder for x in ("neutral", "entailment")]


def test_runs_stand_side_by_side(cli, folders):
    status, out, _ = cli("report", *folders)
    _, header, _, overall = out.splitlines()
    assert status == 0
    assert header.split() == ["model", "(neutral)", "n", "model", "(entailment)", "n"]
    assert overall.split() == ["overall", "50.0", "[9.5,", "90.5]", "2", "0.0", "[0.0,", "65.8]", "2"]


def test_runs_on_different_data_carry_a_caution(folders, write_pairs):
    other = logicforms.evaluate(write_pairs("other.jsonl", [("p", "h", "neutral")]), says("neutral"))
    assert "differ in their data" in str(logicforms.report([*folders, other]))


def test_exports_keep_text_as_text(cli, folders, tmp_path):
    def exported(ending):
        assert cli("report", *folders, "-o", tmp_path / f"out{ending}")[0] == 0
        return (tmp_path / f"out{ending}").read_text()

    first = next(csv.DictReader(io.StringIO(exported(".csv"))))
    assert (first["group"], first["n"], first["score"]) == (f"'{NAME}", "2", "0.5")
    assert first["signature"] == logicforms.load_run(folders[0]).signature
    assert r"| =1+1 \| a_b \& 5% \\input{x} \<b\> | 50.0 [9.5, 90.5] | 2 |" in exported(".md")
    assert r"=1+1 \textbar{} a\_b \& 5\% \textbackslash{}input\{x\} \textless{}b\textgreater{} &" in exported(".tex")
    html = exported(".html")
    assert (html.count("<script"), html.count("<img"), html.count("<b>")) == (1, 0, 0)
    assert "&lt;script&gt;" in html
    assert "http" not in html.replace("http-equiv", "")


def test_a_page_shows_a_bounded_sample_of_every_group(monkeypatch, write_pairs):
    monkeypatch.setattr(page, "MAX_FAILURES", 4)
    files = [write_pairs(f"{name}.jsonl", [(f"p{n}", "h", "neutral") for n in range(9)]) for name in "ab"]
    html = logicforms.report(logicforms.evaluate(files, says("entailment"))).render("html")
    assert (html.count('data-group="a"'), html.count('data-group="b"')) == (2, 2)
    assert "of 18." in html


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("summary.json", lambda text: text[:50], "not valid JSON"),
        ("summary.json", lambda text: text.replace('"format": 1', '"format": 2'), "upgrade"),
        ("summary.json", lambda text: text.replace('"low"', '"lo"'), "damaged"),
        ("outcomes.jsonl", lambda text: text + "{}\n", "outcomes.jsonl, line 3"),
    ],
)
def test_a_damaged_run_is_refused(cli, folders, name, change, message):
    path = folders[0] / name
    path.write_text(change(path.read_text()))
    status, _, err = cli("report", folders[0])
    assert (status, message in err) == (2, True)


def test_a_report_never_overwrites_its_run(cli, folders):
    assert cli("report", folders[0], "--format", "csv", "-o", folders[0] / "outcomes.jsonl")[0] == 2


def test_an_attack_from_the_command_line_as_a_gate(cli, mock_endpoint, write_pairs, tmp_path):
    mock_endpoint.respond = lambda prompt: "entailment"
    data = write_pairs("seeds.jsonl", [(x.premise, x.hypothesis, x.label) for x in bundled_seeds().pairs[:20]])
    command = ["attack", data, "--model", "openai:m", "--base-url", mock_endpoint.url, "--limit", 2, "--fail-over"]
    assert cli(*command, 0.5)[0] == 0
    assert cli(*command, 50)[0] == 2
    status, out, err = cli(*command, 0.05, "-o", tmp_path / "run")
    assert (status, "Error rate on controls" in out, "FAIL" in err) == (1, True, True)

    lines = [json.loads(line) for line in (tmp_path / "run/outcomes.jsonl").read_text().splitlines()]
    assert {"id", "gold", "prediction", "status", "queries", "original", "variant"} <= set(lines[0])
    run = logicforms.load_run(tmp_path / "run")
    assert run.overall.score == sum(line["status"] == "succeeded" for line in lines) / len(lines)
    assert cli("report", tmp_path / "run")[1] == out


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_filters_work_in_a_browser_and_a_premise_does_not_run(folders, tmp_path):
    logicforms.report(folders, output=tmp_path / "page.html")
    # The page allows no script but its own, so the clicks come from a frame around it.
    (tmp_path / "driver.html").write_text("""<iframe src="page.html"></iframe><script>onload = () => {
        const page = frames[0].document, seen = [page.title];
        const shown = () => seen.push(page.querySelectorAll("#failures tbody tr:not([hidden])").length);
        const set = (selector, value) => {
            page.querySelector(selector).value = value;
            page.querySelector(selector).dispatchEvent(new Event("input", {bubbles: true}));
            shown();
        };
        shown(); set("[name=prediction]", "entailment"); set("#search", "<SCRIPT>");
        document.body.textContent = seen.join(";");
    }</script>""")
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--allow-file-access-from-files", "--dump-dom"]
    flags += [f"--disable-{name}" for name in ("quic", "background-networking", "component-update", "sync")]
    flags += [f"--user-data-dir={tmp_path / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    done = subprocess.run(["chromium", *flags, (tmp_path / "driver.html").as_uri()], capture_output=True, timeout=120)
    assert b"logicforms: model (neutral), model (entailment);3;2;1" in done.stdout


def test_a_folder_of_runs_stands_for_them(folders, tmp_path):
    assert [run.folder for run in logicforms.report(tmp_path).runs.values()] == sorted(folders)
