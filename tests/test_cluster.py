"""A real two-node Ray cluster on loopback gives what one machine gives, even when a worker is killed midway."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from huggingface_hub import constants
from platformdirs import user_cache_path

from logicforms import load_run

MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
SEEDS = Path(__file__).parents[1] / "logicforms/corpus/seeds.jsonl"
LOGICFORMS = [sys.executable, "-m", "logicforms"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def kill_tree(node):
    with suppress(psutil.NoSuchProcess):
        for process in [*node.children(recursive=True), node]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


@pytest.fixture(scope="module")
def cluster():
    # Ray's sockets need a short path.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as home, ExitStack() as stack:
        # Without this file, a head asks cloud metadata servers where it runs, even with usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        environment = os.environ | {
            "HOME": home,
            "HF_HOME": constants.HF_HOME,
            "XDG_CACHE_HOME": str(user_cache_path()),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            "RAY_TMPDIR": home,
        }
        port = free_port()
        # Ray would replace 127.0.0.1 with the machine's outer address.
        address, nodes = f"127.0.0.2:{port}", []
        start = [Path(sys.executable).with_name("ray"), "start", "--block", "--num-cpus=1", "--disable-usage-stats"]
        start += ["--object-store-memory=200000000"]
        head = ["--node-ip-address=127.0.0.2", "--head", f"--port={port}", "--include-dashboard=false"]
        for role in (head, ["--node-ip-address=127.0.0.3", f"--address={address}"]):
            node = psutil.Popen(
                [*start, *role], env=environment | {"PYTHONUNBUFFERED": "1"}, stdout=subprocess.PIPE, text=True
            )
            stack.callback(node.communicate)
            stack.callback(kill_tree, node)
            assert any("Ray runtime started" in line for line in node.stdout)
            nodes.append(node)
        yield SimpleNamespace(address=address, environment=environment, second_node=nodes[1])


def run(*arguments, **options):
    result = subprocess.run([*LOGICFORMS, *map(str, arguments)], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr


def run_both_ways(cluster, folder, *arguments):
    run(*arguments, "-o", folder / "local")
    run(*arguments, "-o", folder / "ray", "--ray", cluster.address, env=cluster.environment)
    return folder / "local", folder / "ray"


def has_written(folder):
    return any(part.stat().st_size for part in folder.glob(".*.part"))


def busy_workers(node):
    with suppress(psutil.NoSuchProcess):
        return [each for each in node.children(recursive=True) if "ray::_run" in "".join(each.cmdline()[:1])]
    return []


@pytest.mark.slow
def test_a_corpus_is_the_same_when_a_worker_is_killed(cluster, tmp_path):
    arguments = ["generate", "-n", "60000", "-o"]
    run(*arguments, tmp_path / "local.jsonl")
    command = [*LOGICFORMS, *arguments, tmp_path / "ray.jsonl", "--ray", cluster.address]
    with subprocess.Popen(command, env=cluster.environment, stderr=subprocess.PIPE, text=True) as driver:
        while not (has_written(tmp_path) and (busy := busy_workers(cluster.second_node))):
            assert driver.poll() is None, driver.stderr.read()
            time.sleep(0.01)
        busy[0].kill()
        errors = driver.stderr.read()
    assert driver.returncode == 0, errors
    for suffix in (".jsonl", ".manifest.json"):
        assert (tmp_path / f"ray{suffix}").read_bytes() == (tmp_path / f"local{suffix}").read_bytes()


@pytest.mark.slow
def test_a_training_set_is_the_same(cluster, tmp_path):
    local, remote = run_both_ways(cluster, tmp_path, "augment", SEEDS, "-n", 300)
    assert (remote / "train.jsonl").read_bytes() == (local / "train.jsonl").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["evaluate"], ["attack", "--limit", 10, "--controls", 2]], ids=lambda x: x[0])
def test_predictions_are_the_same(cluster, tmp_path, arguments):
    folders = run_both_ways(cluster, tmp_path, *arguments, SEEDS, "--model", MODEL, "--no-cache")
    local, remote = ([(each.id, each.prediction) for each in load_run(folder).outcomes] for folder in folders)
    assert len(local) > 50
    assert remote == local


@pytest.mark.parametrize(("address", "message"), [("nonsense", "HOST:PORT"), ("127.0.0.1:{}", "no cluster answers")])
def test_an_address_without_a_cluster_is_refused(address, message):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        command = [*LOGICFORMS, "generate", "--ray", address.format(silent.getsockname()[1])]
        result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
