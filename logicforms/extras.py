"""Optional dependencies, and the command that installs each."""

from importlib.util import find_spec

from logicforms.errors import SetupError

_MODULES = {"models": ("torch", "transformers"), "llm": ("openai",), "ray": ("ray",)}


def require(extra: str, purpose: str) -> None:
    missing = [module for module in _MODULES[extra] if find_spec(module) is None]
    if missing:
        raise SetupError(
            f'{purpose} needs {" and ".join(missing)}; in the logicforms folder, run: pip install ".[{extra}]"'
        )
