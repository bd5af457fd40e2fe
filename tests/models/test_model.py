import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import logicforms
from logicforms import extras
from logicforms.errors import InputError, SetupError
from logicforms.models.backend import Backend, Prepared, Reply
from logicforms.models.model import Model

PAIRS = [(f"premise {number}", "hypothesis") for number in range(20)]


def echo(premise, hypothesis):
    return premise


@pytest.mark.parametrize(
    ("pads", "expected"), [(True, [[20], [6, 4], [3, 2, 2], [1]]), (False, [[20], [6, 4, 3], [2, 2, 1]])]
)
def test_batches_are_sorted_and_keep_to_the_token_budget(pads, expected):
    batches = []

    class Recorder(Backend):
        kind, batch_size, batch_tokens = "classifier", 3, 13

        def prepare(self, inputs, settings):
            return [Prepared(int(length), int(length)) for length in inputs]

        def answer(self, payloads, settings):
            batches.append(payloads)
            return [Reply(str(length)) for length in payloads]

    Recorder.pads = pads
    lengths = ["1", "20", "4", "2", "6", "3", "02", "4"]
    assert [int(reply.text) for reply in Model("", Recorder()).ask(lengths, None)] == list(map(int, lengths))
    assert batches == expected


def test_a_killed_run_resumes_without_repeating_or_losing_work(tmp_path):
    script = """if True:
        import os, sys, logicforms
        def model(premise, hypothesis):
            if premise == sys.argv[1]:
                os._exit(9)
            print(premise, flush=True)
            return "neutral"
        logicforms.load_model(model, version="1").classify([(str(number), "h") for number in range(10)])
    """
    killed, resumed = (
        subprocess.run([sys.executable, "-c", script, fatal], capture_output=True, text=True) for fatal in ("6", "")
    )
    assert (killed.returncode, resumed.returncode) == (9, 0)
    assert (killed.stdout.split(), resumed.stdout.split()) == (list("012345"), list("6789"))


def test_a_function_is_cached_only_under_a_version():
    def computed(**options):
        model = logicforms.load_model(echo, **options)
        model.classify(PAIRS)
        return model.usage.computed

    assert [computed(), computed(), computed(version="1"), computed(version="1"), computed(version="2")] == [
        20,
        20,
        20,
        0,
        20,
    ]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk" * 500, lambda data: data[:5000], lambda data: data.replace(b"premise 7", b"premise 8")],
)
def test_a_damaged_cache_changes_no_reply(tmp_path, damage):
    def texts():
        return [reply.text for reply in logicforms.load_model(echo, version="1", cache=tmp_path).classify(PAIRS)]

    expected = texts()
    [path] = tmp_path.glob("*.sqlite")
    damaged = damage(path.read_bytes())
    assert damaged != path.read_bytes()
    path.write_bytes(damaged)
    assert texts() == expected


def test_several_models_share_one_cache_file(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        runs = pool.map(lambda _: logicforms.load_model(echo, version="1", cache=tmp_path).classify(PAIRS), range(4))
    assert all([reply.text for reply in run] == [premise for premise, _ in PAIRS] for run in runs)


def test_a_cache_that_cannot_be_made_names_the_way_out(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="--no-cache"):
        logicforms.load_model(echo, version="1", cache=tmp_path / "file").classify(PAIRS)


@pytest.mark.parametrize(("name", "extra"), [("openai:any", "llm"), ("any/model", "models")])
def test_a_missing_extra_gives_its_install_command(monkeypatch, mock_endpoint, name, extra):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    with pytest.raises(SetupError, match=rf'pip install "logicforms\[{extra}\]"'):
        logicforms.load_model(name, base_url=mock_endpoint.url if extra == "llm" else None)


def test_functions_and_endpoints_need_no_torch(mock_endpoint):
    script = """if True:
        import sys
        sys.modules.update(torch=None, transformers=None)
        import logicforms
        pairs = [logicforms.Pair("1", "A dog runs.", "An animal moves.", "entailment")]
        print(logicforms.evaluate(pairs, lambda premise, hypothesis: True).overall.score, "openai" in sys.modules)
        print(logicforms.evaluate(pairs, "openai:mock", base_url=sys.argv[1]).overall.score)
    """
    mock_endpoint.respond = lambda prompt: "Entailment."
    done = subprocess.run([sys.executable, "-c", script, mock_endpoint.url], capture_output=True, text=True)
    assert done.stdout.split() == ["1.0", "False", "1.0"], done.stderr
