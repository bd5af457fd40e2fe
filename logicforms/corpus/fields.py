"""Records from rows, by the records' own annotations, so that a new key needs no new code here."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from logicforms.corpus.rows import excerpt


@cache
def field_types(record: type) -> dict[str, Any]:
    hints = get_type_hints(record)
    return {field.name: hints[field.name] for field in dataclasses.fields(record)}


@cache
def required_fields(record: type) -> frozenset[str]:
    fields = dataclasses.fields(record)
    return frozenset(f.name for f in fields if f.default is f.default_factory is dataclasses.MISSING)


def builder(hint: Any) -> Callable[[Any], Any]:
    """A function from parsed JSON to a value of type `hint`. It raises ValueError for what does not fit."""
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return _record_builder(hint)
    if type(None) in get_args(hint):
        present = builder(get_args(hint)[0])
        return lambda value: None if value is None else present(value)
    if get_origin(hint) is tuple:
        item = builder(get_args(hint)[0])
        return lambda value: tuple(map(item, _checked(value, list)))
    kind = type(get_args(hint)[0]) if get_origin(hint) is Literal else get_origin(hint) or hint
    return lambda value: value if type(value) is kind else _checked(value, kind)


def _checked(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"expected {kind.__name__}, found {excerpt(value)}")
    return value


def _record_builder(record: type) -> Callable[[Any], Any]:
    builders = {name: builder(hint) for name, hint in field_types(record).items()}
    required = required_fields(record)

    def build(row: Any) -> Any:
        values = {}
        _checked(row, dict)
        for name, build_value in builders.items():
            if name in row:
                try:
                    values[name] = build_value(row[name])
                except ValueError as error:
                    raise ValueError(f"{name}: {error}") from None
            elif name in required:
                raise ValueError(f"{name} is missing")
        return record(**values)

    return build
