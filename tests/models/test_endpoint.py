import os
import threading
import time
from pathlib import Path

import pytest

from logicforms.errors import InputError, ModelError
from logicforms.models.backend import Decoding, split_reasoning
from logicforms.models.loading import load_model


@pytest.fixture
def connect(mock_endpoint):
    return lambda **options: load_model("openai:mock", base_url=mock_endpoint.url, **options)


def test_duplicates_are_asked_once_and_replies_keep_their_order(mock_endpoint, connect):
    model = connect()
    replies = model.complete(["a", "b", [{"role": "user", "content": "a"}]])
    assert [reply.text for reply in replies] == ["echo: a", "echo: b", "echo: a"]
    assert sorted(mock_endpoint.prompts) == ["a", "b"]
    assert (model.usage.duplicates, model.usage.input_tokens, model.usage.output_tokens) == (1, 14, 4)


def test_the_cache_is_keyed_by_model_prompt_and_decoding(mock_endpoint, connect):
    first = connect().complete(["a"])
    assert connect().complete(["a"]) == first
    assert len(mock_endpoint.requests) == 1
    connect().complete(["a"], Decoding(max_tokens=5))
    load_model("openai:other", base_url=mock_endpoint.url).complete(["a"])
    connect(cache=False).complete(["a"])
    assert len(mock_endpoint.requests) == 4


def test_concurrency_is_used_and_bounded(mock_endpoint, connect):
    together = threading.Barrier(3, timeout=20)
    active, peaks = [], []

    def respond(prompt):
        active.append(prompt)
        peaks.append(len(active))
        together.wait()
        active.remove(prompt)
        return prompt

    mock_endpoint.respond = respond
    assert {reply.status for reply in connect(concurrency=3).complete(map(str, range(12)))} == {"ok"}
    assert max(peaks) == 3


@pytest.mark.parametrize("status", [429, 500])
def test_a_passing_fault_is_retried(mock_endpoint, connect, status):
    mock_endpoint.respond = lambda prompt: mock_endpoint.error(status) if len(mock_endpoint.requests) < 3 else "fine"
    model = connect()
    assert model.complete(["a"])[0].text == "fine"
    assert model.usage.requests == 3


@pytest.mark.parametrize(
    ("answer", "requests"),
    [
        ((500, {}), 3),
        ((400, {"error": {"message": "the prompt is too long"}}), 1),
        ((200, {"choices": []}), 1),
        ((200, {"choices": [{"message": None}]}), 1),
        ((200, {"choices": [{"message": {"content": None}, "finish_reason": "stop"}]}), 1),
        ((200, b"<html>"), 1),
    ],
)
def test_a_failure_is_not_cached(mock_endpoint, connect, answer, requests):
    mock_endpoint.respond = lambda prompt: answer
    [reply] = connect(retries=2).complete(["a"])
    assert (reply.status, bool(reply.error), len(mock_endpoint.requests)) == ("failed", True, requests)
    mock_endpoint.respond = lambda prompt: "fine"
    assert connect().complete(["a"])[0].text == "fine"


def test_a_time_out_is_a_failure(mock_endpoint, connect):
    mock_endpoint.respond = lambda prompt: time.sleep(0.5) or "late"
    assert connect(timeout=0.05, retries=0).complete(["a"])[0].status == "failed"


def test_null_content_at_the_length_limit_is_truncated_and_neither_retried_nor_cached(mock_endpoint, connect):
    mock_endpoint.respond = lambda prompt: mock_endpoint.completion(None, "length", usage=False)
    assert connect().complete(["a"])[0].status == "truncated"
    assert len(mock_endpoint.requests) == 1
    mock_endpoint.respond = lambda prompt: "fine"
    assert connect().complete(["a"])[0].text == "fine"


def test_refusals(mock_endpoint, connect):
    mock_endpoint.respond = {
        "a": mock_endpoint.completion(None, refusal="I decline."),
        "b": mock_endpoint.completion("", "content_filter"),
        "c": mock_endpoint.error(400, code="content_filter"),
    }.get
    assert [reply.status for reply in connect().complete("abc")] == ["refused"] * 3


def test_a_reasoning_model_gets_the_parameters_that_it_takes(mock_endpoint, connect):
    def respond(prompt):
        refused = [name for name in ("max_tokens", "temperature") if name in mock_endpoint.requests[-1]]
        return mock_endpoint.error(400, f"Unsupported parameter: '{refused[0]}'") if refused else "fine"

    mock_endpoint.respond = respond
    assert [reply.text for reply in connect(concurrency=1).complete("ab")] == ["fine", "fine"]
    assert len(mock_endpoint.requests) == 4
    assert mock_endpoint.requests[-1]["max_completion_tokens"] > Decoding().max_tokens


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        (" Yes\n", ("Yes", "")),
        ("Yes \ud83d", ("Yes ?", "")),
        ("<think>No?\nNo.</think>\nYes", ("Yes", "No?\nNo.")),
        ("No?</think>Yes", ("Yes", "No?")),
        ("<think>No? Well", ("", "No? Well")),
    ],
)
def test_reasoning_is_kept_apart(written, parts):
    assert split_reasoning(written) == parts


def test_the_cap_is_strict_and_the_next_run_goes_on(mock_endpoint, connect):
    with pytest.raises(ModelError, match="cap of 5 requests"):
        connect(max_requests=5).complete("abcdefgh")
    assert len(mock_endpoint.requests) == 5
    connect(max_requests=3).complete("abcdefgh")
    assert sorted(mock_endpoint.prompts) == list("abcdefgh")


def test_retries_count_against_the_cap(mock_endpoint, connect):
    mock_endpoint.respond = lambda prompt: mock_endpoint.error(500)
    with pytest.raises(ModelError, match="cap of 2"):
        connect(max_requests=2).complete(["a"])
    assert len(mock_endpoint.requests) == 2


def test_a_server_that_only_fails_stops_the_run(mock_endpoint, connect):
    mock_endpoint.respond = lambda prompt: mock_endpoint.error(503)
    with pytest.raises(ModelError, match="in a row"):
        connect(retries=0, concurrency=1).complete(map(str, range(500)))
    assert len(mock_endpoint.requests) == 32


def test_a_server_that_is_down_is_named(mock_endpoint, connect):
    mock_endpoint.shutdown()
    mock_endpoint.server_close()
    with pytest.raises(ModelError, match=f"cannot reach {mock_endpoint.url}"):
        connect(retries=0).complete(["a"])


def test_openai_variables_never_reach_another_server(mock_endpoint, connect, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "made-up-secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: made-up-secret\nauthorization: Bearer made-up-secret")
    assert connect().complete(["a"])[0].status == "ok"
    assert "made-up-secret" not in str(mock_endpoint.headers)


def test_a_given_key_is_sent_but_never_shown_or_stored(mock_endpoint, connect):
    model = connect(api_key="made-up-secret")
    model.complete(["a"])
    assert mock_endpoint.headers[0]["authorization"] == "Bearer made-up-secret"
    mock_endpoint.respond = lambda prompt: mock_endpoint.error(401, "wrong key made-up-secret")
    with pytest.raises(ModelError, match=r"wrong key \*\*\*.*--api-key-env"):
        model.complete(["b"])
    stored = b"".join(path.read_bytes() for path in Path(os.environ["LOGICFORMS_CACHE"]).glob("*/*"))
    assert b"echo: a" in stored
    assert b"made-up-secret" not in stored + str(model.identity).encode()


def test_a_base_url_needs_a_scheme(mock_endpoint):
    with pytest.raises(InputError, match="--base-url"):
        load_model("openai:mock", base_url=mock_endpoint.url.removeprefix("http://"))


@pytest.mark.slow
def test_a_real_server(real_endpoint):
    model = load_model(real_endpoint.model, base_url=real_endpoint.url, concurrency=2)
    capital, story = model.complete(["What is the capital of France?", "Tell a long story."], Decoding(max_tokens=16))
    assert "Paris" in capital.text
    assert story.status == "truncated"
    assert model.usage.input_tokens > model.usage.output_tokens > 0
