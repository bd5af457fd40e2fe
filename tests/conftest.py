"""Fixtures for all tests: a private reply cache, a scripted endpoint and a real one. Both listen on loopback only."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

# Tests run on two processes, whose torch threads would otherwise fight for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def private_reply_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("LOGICFORMS_CACHE", str(tmp_path_factory.mktemp("cache")))
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)


class MockEndpoint(ThreadingHTTPServer):
    """Set `respond` to a function from the last message's text to a string, `completion(...)` or `error(...)`."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.respond = lambda prompt: f"echo: {prompt}"
        self.requests = []
        self.headers = []

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    @staticmethod
    def completion(content, finish_reason="stop", refusal=None, usage=True):
        message = {"role": "assistant", "content": content, "refusal": refusal}
        return 200, {
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": 7, "completion_tokens": 2, "total_tokens": 9} if usage else None,
        }

    @staticmethod
    def error(status, message="something went wrong", **details):
        return status, {"error": {"message": message, **details}}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        answer = self.server.respond(request["messages"][-1]["content"])
        status, body = self.server.completion(answer) if isinstance(answer, str) else answer
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(data)
        except ConnectionError:
            pass  # The client has timed out.

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mock_endpoint():
    with MockEndpoint() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def real_endpoint(tmp_path_factory):
    """`transformers serve` with a small chat model. It has `.url`, and `.model` for `--model`. Mark the test slow."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = tmp_path_factory.mktemp("server") / "log.txt"
    command = [Path(sys.executable).with_name("transformers"), "serve", CHAT_MODEL, "--host", "127.0.0.1"]
    command += ["--port", str(port), "--device", "cpu", "--dtype", "float32"]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + 600
            while not _is_up(f"http://127.0.0.1:{port}/health"):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.5)
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}/v1", model=f"openai:{CHAT_MODEL}")
        finally:
            server.kill()


def _is_up(url):
    try:
        with urllib.request.urlopen(url, timeout=2):
            return True
    except OSError:
        return False
