"""Refusals of arguments. They name the command line's flag, which is the API's keyword with hyphens."""

import math

from logicforms.errors import InputError


def flag(name: str) -> str:
    return "-n" if name == "n" else f"--{name.replace('_', '-')}"


def refuse_outside(least: float, most: float = math.inf, /, **values: float | None) -> None:
    """None stands for an argument that was not given."""
    for name, value in values.items():
        if value is not None and not least <= value <= most:
            wanted = f"at least {least:g}" if most == math.inf else f"from {least:g} to {most:,}"
            raise InputError(f"{flag(name)} must be {wanted}, not {value}")


def refuse_unused(target: str, /, **values: object) -> None:
    """An argument that would have no effect is a mistake, and passing over it would hide that."""
    for name, value in values.items():
        if value:
            raise InputError(f"{flag(name)} does not apply to {target}")
