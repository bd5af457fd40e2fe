"""Optional dependencies, and the command that installs each."""

from importlib.util import find_spec

from logicforms.errors import SetupError

_MODULES = {"models": ("torch", "transformers"), "llm": ("openai",), "ray": ("ray",)}


def require(extra: str, purpose: str, *only: str) -> None:
    """`only` names the modules that this purpose needs, if not the usual ones of the extra."""
    missing = [module for module in only or _MODULES[extra] if find_spec(module) is None]
    if missing:
        # pip takes the extra from the installed package, whether that came from a clone, a wheel or a URL.
        raise SetupError(f'{purpose} needs {" and ".join(missing)}; run: pip install "logicforms[{extra}]"')
