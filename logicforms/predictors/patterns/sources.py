"""Patterns from wherever a user has them: typed out, in a file, or bundled under a name."""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from logicforms.corpus.rows import excerpt, name_key
from logicforms.errors import InputError
from logicforms.predictors.patterns.pattern import Pattern, parse_line, parse_pattern
from logicforms.predictors.patterns.schemes import parse_schemes
from logicforms.predictors.patterns.verbalizer import parse_verbalizers
from logicforms.text_files import read_text

PatternSource = str | os.PathLike[str] | Mapping[str, Any]
_SUITES = ("cross-task.toml", "mnli-variations.txt")
_KEYS = {"name", "text", "verbalizer", "scheme", "paraphrase"}
_OTHER_KEYS = {"pattern": "text", "template": "text", "verbalizers": "verbalizer", "schemes": "scheme"}


def read_patterns(sources: PatternSource | Sequence[PatternSource], encoding: str | None = None) -> list[Pattern]:
    """In the order given. A pattern that is given twice counts once."""
    patterns: dict[str, Pattern] = {}
    for source in sources if isinstance(sources, list | tuple) else [sources]:
        for pattern in _patterns_of(source, encoding):
            if patterns.setdefault(pattern.name, pattern) != pattern:
                raise InputError(f"two different patterns have the name {excerpt(pattern.name)}")
    return list(patterns.values())


@cache
def bundled() -> dict[str, list[Pattern]]:
    """Each suite, and each pattern of the cross-task suite, by name."""
    texts = {name: files(__package__).joinpath(name).read_text(encoding="utf-8") for name in _SUITES}
    suites = {Path(name).stem: _parse_file(text, name) for name, text in texts.items()}
    return suites | {pattern.name: [pattern] for pattern in suites["cross-task"]}


def _patterns_of(source: object, encoding: str | None) -> list[Pattern]:
    if not isinstance(source, str | os.PathLike):
        return [_from_entry(source)]
    text = os.fspath(source)
    if isinstance(source, str) and ("{" in text or "}" in text) and not os.path.isfile(text):  # noqa: PTH113
        return [parse_line(text)]
    path = os.path.expanduser(text)  # noqa: PTH111  pathlib raises on a long name, and on an unknown user.
    known = next((patterns for name, patterns in bundled().items() if name_key(name) == name_key(text)), None)
    if known and not os.path.isfile(path):  # noqa: PTH113
        return known
    if not os.path.exists(path):  # noqa: PTH110
        raise InputError(
            f"--pattern {excerpt(text)} has neither {{premise}} nor {{hypothesis}}, is not a file, "
            f"and is none of {', '.join(bundled())}"
        )
    return _parse_file(read_text(path, encoding), text)


def _parse_file(text: str, origin: str) -> list[Pattern]:
    suffix, patterns = Path(origin).suffix.lower(), []
    if suffix in (".toml", ".json"):
        for number, entry in enumerate(_entries(text, origin, suffix), 1):
            with _at(f"{origin}, pattern {number}"):
                patterns.append(_from_entry(entry))
    else:
        for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
            # "### Premise: {premise}" is a pattern, and "# a remark" is not.
            if (line := line.strip()) and line.split()[0] != "#" and (line[0] != "#" or "{" in line):
                with _at(f"{origin}, line {number}"):
                    patterns.append(_from_entry(json.loads(line)) if suffix == ".jsonl" else parse_line(line))
    if not patterns:
        raise InputError(f"{origin} holds no patterns")
    return patterns


def _entries(text: str, origin: str, suffix: str) -> list[Any]:
    with _at(origin):
        document = tomllib.loads(text) if suffix == ".toml" else json.loads(text)
    if isinstance(document, dict) and len(document) == 1:
        document = document.get("pattern", document.get("patterns", document))
    return document if isinstance(document, list) else [document] if document else []


def _from_entry(entry: object) -> Pattern:
    if isinstance(entry, str):
        return parse_pattern(entry)
    if not isinstance(entry, Mapping):
        raise InputError(f"a pattern is text, or a table with the key text, not {excerpt(entry)}")
    given = {_OTHER_KEYS.get(key, key): value for key, value in entry.items()}
    if unknown := given.keys() - _KEYS:
        raise InputError(f"the key {excerpt(min(map(str, unknown)))} is none of {', '.join(sorted(_KEYS))}")
    for key, kind, default in (("text", str, None), ("name", str, ""), ("paraphrase", bool, False)):
        if not isinstance(value := given.get(key, default), kind):
            raise InputError(f"{key} must be {'text' if kind is str else 'true or false'}, not {excerpt(value)}")
    return replace(
        parse_pattern(given["text"], given.get("name")),
        verbalizers=parse_verbalizers(given.get("verbalizer")),
        schemes=parse_schemes(given.get("scheme")),
        paraphrase=given.get("paraphrase", False),
    )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (InputError, ValueError, RecursionError) as error:
        raise InputError(f"{place}: {error}") from None
