"""Real processes that are killed, run out of disk, lose their reader or their endpoint, or share a cache."""

import json
import os
import resource
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.slow
SEEDS = Path(__file__).parents[1] / "logicforms/corpus/seeds.jsonl"
MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
ITEMS = 60


def start(*arguments, largest_file=None):
    def prepare():
        # A shell's background jobs inherit an ignored SIGINT.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if largest_file:
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    return subprocess.Popen(
        [sys.executable, "-m", "logicforms", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=prepare,
        start_new_session=True,
    )


def finish(process):
    try:
        errors = process.communicate(timeout=120)[1]
    finally:
        process.kill()
    assert "Traceback" not in errors
    return process.returncode, errors


def wait_for_writing(process, folder):
    while not any(path.stat().st_size for path in folder.rglob("*.part")):
        assert process.poll() is None
        time.sleep(0.02)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def visible(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith(".") and "/." not in name}


def writer(verb, folder, n):
    if verb == "generate":
        return ["generate", "-n", n, "-o", folder / "corpus.jsonl"]
    return ["augment", SEEDS, "-n", n, "-o", folder / "set"]


@pytest.mark.parametrize("verb", ["generate", "augment"])
def test_an_earlier_output_outlives_a_kill_and_a_full_disk(verb, tmp_path):
    assert finish(start(*writer(verb, tmp_path, 90)))[0] == 0
    earlier = contents(tmp_path)

    code, errors = finish(start(*writer(verb, tmp_path, 3000), largest_file=300_000))
    assert code == 2
    assert "cannot be written" in errors
    assert contents(tmp_path) == earlier

    for how in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
        process = start(*writer(verb, tmp_path, 300_000))
        wait_for_writing(process, tmp_path)
        os.killpg(process.pid, how)
        assert finish(process)[0] != 0
        # Only SIGKILL gives no chance to remove the hidden part.
        assert (visible if how == signal.SIGKILL else contents)(tmp_path) == earlier

    assert finish(start(*writer(verb, tmp_path, 90)))[0] == 0
    assert visible(tmp_path) == earlier


def test_a_worker_that_dies_ends_the_run(tmp_path):
    process = start(*writer("generate", tmp_path, 300_000), "--workers", 2)
    wait_for_writing(process, tmp_path)
    psutil.Process(process.pid).children()[0].kill()
    code, errors = finish(process)
    assert (code, contents(tmp_path)) == (2, {})
    assert "a worker died" in errors


@pytest.mark.parametrize("arguments", [["generate", "-n", 1_000_000], ["negate", *["A dog runs."] * 20_000]], ids=len)
def test_a_closed_pipe_ends_the_run_quietly(arguments):
    process = start(*arguments)
    assert process.stdout.readline()
    process.stdout.close()
    assert process.wait(120) == 141
    assert "rror" not in process.stderr.read()


@pytest.fixture
def training(tmp_path):
    from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

    small = {"hidden_size": 24, "intermediate_size": 48, "num_hidden_layers": 1}
    AutoModelForSequenceClassification.from_config(AutoConfig.from_pretrained(MODEL, **small)).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(MODEL).save_pretrained(tmp_path)
    options = ["--epochs", 4, "--train-embeddings", "--checkpoint-minutes", 0.005]
    return ["train", SEEDS, "--model", tmp_path, *options, "-o"]


def test_training_goes_on_after_a_kill_and_a_full_disk(training, tmp_path):
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    assert finish(start(*training, whole))[0] == 0
    process = start(*training, cut)
    while not any(cut.glob("*/checkpoint-*/trainer_state.json")):
        assert process.poll() is None
        time.sleep(0.01)
    time.sleep(0.05)
    process.kill()
    assert finish(process)[0] == -signal.SIGKILL

    # The first size stops the weights, and the second the optimizer's state.
    for size in (20_000, 20_000 + (whole / "model.safetensors").stat().st_size):
        code, errors = finish(start(*training, cut, largest_file=size))
        assert (code, (cut / "config.json").exists()) == (2, False)
        assert "cannot be written" in errors

    code, errors = finish(start(*training, cut))
    assert (code, "Resumed from step" in errors) == (0, True)
    assert (cut / "model.safetensors").read_bytes() == (whole / "model.safetensors").read_bytes()


@pytest.fixture
def command(request, mock_endpoint):
    mock_endpoint.respond = answer
    verb = getattr(request, "param", "evaluate")
    size = ["--limit", ITEMS] if verb == "evaluate" else ["--limit", 8, "--controls", 1]
    return [verb, SEEDS, *size, "--model", "openai:mock", "--base-url", mock_endpoint.url, "--retries", 0]


def answer(prompt):
    return "Answer: entailment" if len(prompt) % 5 else "Answer: neutral"


def outcomes(folder):
    return (folder / "outcomes.jsonl").read_bytes()


@pytest.mark.parametrize(("command", "fault"), [("attack", "kill"), ("evaluate", "drop")], indirect=["command"])
def test_a_run_goes_on_after_a_kill_or_a_dropped_endpoint(command, mock_endpoint, tmp_path, fault):
    assert finish(start(*command, "--no-cache", "-o", tmp_path / "whole"))[0] == 0
    needed, reached, released = len(mock_endpoint.requests), threading.Event(), threading.Event()
    mock_endpoint.requests.clear()

    def stall(prompt):
        if len(mock_endpoint.requests) <= 20:
            return answer(prompt)
        reached.set()
        if fault == "kill":
            released.wait(60)
        return mock_endpoint.error(503)

    mock_endpoint.respond = stall
    process = start(*command, "--concurrency", 1, "-o", tmp_path / "run")
    assert reached.wait(120)
    if fault == "kill":
        process.kill()
    assert finish(process)[0] == (-signal.SIGKILL if fault == "kill" else 2)
    released.set()
    assert not (tmp_path / "run/summary.json").exists()

    mock_endpoint.respond = answer
    mock_endpoint.requests.clear()
    assert finish(start(*command, "-o", tmp_path / "run"))[0] == 0
    assert len(mock_endpoint.requests) == needed - 20
    assert outcomes(tmp_path / "run") == outcomes(tmp_path / "whole")


def test_two_runs_share_a_cache_and_a_third_survives_its_damage(command, tmp_path):
    both = [start(*command, "-o", tmp_path / name) for name in ("one", "two")]
    assert [finish(process)[0] for process in both] == [0, 0]
    [cache] = Path(os.environ["LOGICFORMS_CACHE"]).rglob("*.sqlite")
    cache.write_bytes(b"not a database" * 500)
    assert finish(start(*command, "-o", tmp_path / "three"))[0] == 0
    assert outcomes(tmp_path / "one") == outcomes(tmp_path / "two") == outcomes(tmp_path / "three")


def test_a_full_disk_leaves_an_earlier_run_whole(command, tmp_path):
    assert finish(start(*command, "-o", tmp_path / "run"))[0] == 0
    earlier = contents(tmp_path)
    code, errors = finish(start(*command, "--seed", 1, "--no-cache", "-o", tmp_path / "run", largest_file=12_000))
    assert (code, contents(tmp_path)) == (2, earlier), errors
    assert json.loads(earlier["run/summary.json"])["overall"]["n"]
