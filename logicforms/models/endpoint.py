"""Any server that speaks OpenAI's chat completions. The client does the retrying."""

import os
import threading
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import openai

from logicforms.errors import InputError, ModelError
from logicforms.models.backend import Backend, Decoding, Reply, Status, split_reasoning

# Reasoning models count their hidden reasoning against the limit on the answer.
_REASONING_TOKENS = 8192
_FAILURES_IN_A_ROW = 32
_HOPELESS = {
    401: "check the key (with --base-url, name its variable with --api-key-env)",
    403: "check that the key may use this model",
    404: "check the model's name, and that --base-url ends in /v1",
}


class _LimitReached(BaseException):
    """Not an `Exception`, which the client would take for a broken connection and retry."""


class Endpoint(Backend):
    kind = "endpoint"

    def __init__(
        self,
        name: str,
        *,
        base_url: str | None,
        api_key: str | None,
        concurrency: int,
        max_requests: int | None,
        timeout: float,
        retries: int,
    ) -> None:
        self.concurrency = concurrency
        self._name = name
        self._max_requests = max_requests
        self._lock = threading.Lock()
        self._refused_parameters: set[str] = set()
        self._reached = False
        self._failures = 0
        self._client = openai.OpenAI(
            **_access(base_url, api_key),
            timeout=timeout,
            max_retries=retries,
            http_client=openai.DefaultHttpxClient(event_hooks={"request": [self._count_request]}),
        )
        url = urlsplit(str(self._client.base_url))
        self._secrets = [secret for secret in (api_key, url.password, url.query) if secret]
        if base_url is None:
            self._secrets.append(self._client.api_key)
        self._url = f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}"
        self.identity = {"model": f"openai:{name}", "base_url": self._url}

    def answer(self, payloads: Sequence[Any], settings: Decoding) -> list[Reply]:
        return [self._ask(messages, settings) for messages in payloads]

    def _ask(self, messages: Any, decoding: Decoding) -> Reply:
        parameters = self._parameters(decoding)
        try:
            reply = _read(self._client.chat.completions.create(model=self._name, messages=messages, **parameters))
        except _LimitReached:
            raise ModelError(
                f"stopped at the cap of {self._max_requests} requests; "
                "unless the cache is off, the same command goes on from here"
            ) from None
        except openai.APIStatusError as error:
            refused = _refused_parameters(error, parameters)
            if refused:
                self._refused_parameters |= refused
                return self._ask(messages, decoding)
            if error.status_code in _HOPELESS:
                raise ModelError(f"{self._url}: {self._describe(error)}; {_HOPELESS[error.status_code]}") from None
            if error.code == "content_filter":
                return Reply(status="refused")
            reply = Reply(status="failed", error=self._describe(error))
        except (openai.APIError, ValueError) as error:
            if type(error) is openai.APIConnectionError and not self._reached:
                raise ModelError(f"cannot reach {self._url}: {self._describe(error.__cause__ or error)}") from None
            reply = Reply(status="failed", error=self._describe(error))
        self._note(reply)
        return reply

    def _parameters(self, decoding: Decoding) -> dict[str, Any]:
        # `max_tokens` comes first because some compatible servers silently ignore its successor.
        parameters: dict[str, Any] = {"max_tokens": decoding.max_tokens, "temperature": decoding.temperature}
        if decoding.temperature:
            parameters["seed"] = decoding.seed
        if "max_tokens" in self._refused_parameters:
            parameters["max_completion_tokens"] = decoding.max_tokens + _REASONING_TOKENS
        return {name: value for name, value in parameters.items() if name not in self._refused_parameters}

    def _count_request(self, request: object) -> None:
        with self._lock:
            if self.requests == self._max_requests:
                raise _LimitReached
            self.requests += 1

    def _note(self, reply: Reply) -> None:
        with self._lock:
            self._reached = True
            self._failures = self._failures + 1 if reply.status == "failed" else 0
            if self._failures >= _FAILURES_IN_A_ROW:
                self._failures = 0
                raise ModelError(f"{self._url}: {_FAILURES_IN_A_ROW} requests in a row failed, last: {reply.error}")

    def _describe(self, error: BaseException) -> str:
        # Servers quote the key that they reject.
        text = " ".join(str(error).split())
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text[:300]


def _access(base_url: str | None, api_key: str | None) -> dict[str, Any]:
    """The client's arguments for address and key. No OPENAI_* variable reaches a server named by `base_url`."""
    if api_key is not None and not (api_key.isascii() and api_key.isprintable() and api_key == api_key.strip()):
        raise InputError("the API key holds a line break, a stray space or a character outside ASCII")
    if base_url is None:
        if not (api_key or os.environ.get("OPENAI_API_KEY")):
            raise InputError("set OPENAI_API_KEY, or name another server with --base-url")
        return {"api_key": api_key}
    try:
        url = urlsplit(base_url)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError("--base-url must be a URL such as http://localhost:8000/v1")
    ambient = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
    headers: dict[str, Any] = dict.fromkeys(
        [*filter(None, ambient), "OpenAI-Organization", "OpenAI-Project"], openai.omit
    )
    key = api_key or "unused"
    headers = {name: value for name, value in headers.items() if name.lower() != "authorization"}
    return {
        "base_url": base_url,
        "api_key": key,
        "admin_api_key": "",
        "default_headers": headers | {"Authorization": f"Bearer {key}"},
    }


def _refused_parameters(error: openai.APIStatusError, parameters: dict[str, Any]) -> set[str]:
    """The parameters that a server says it does not take, as reasoning models do."""
    message = error.message.lower()
    if error.status_code not in (400, 422) or "support" not in message:
        return set()
    return {name for name in ("max_tokens", "temperature", "seed") if name in parameters and name in message}


def _read(completion: Any) -> Reply:
    """The client does not validate, so any field may be missing or null."""
    try:
        choice = completion.choices[0]
        content, refusal = choice.message.content, choice.message.refusal
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        text, reasoning = split_reasoning(content or "")
    except (AttributeError, LookupError, TypeError):
        return Reply(status="failed", error="the server's answer is not a chat completion")
    status: Status = "ok"
    if refusal or choice.finish_reason == "content_filter":
        status, text = "refused", split_reasoning(str(refusal or text))[0]
    elif choice.finish_reason == "length":
        status = "truncated"
    elif content is None:
        return Reply(status="failed", error="the server's answer has no content")
    return Reply(
        text,
        status,
        reasoning=reasoning,
        input_tokens=getattr(completion.usage, "prompt_tokens", None) or 0,
        output_tokens=getattr(completion.usage, "completion_tokens", None) or 0,
    )
