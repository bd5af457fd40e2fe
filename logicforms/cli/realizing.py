"""Options of the verbs that turn sentences into English atoms."""

import sys
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from logicforms.cli import model_options
from logicforms.cli.printing import note_counts
from logicforms.errors import InputError

if TYPE_CHECKING:
    from logicforms.realizers.llm import LlmRealizer

Phrasings = Annotated[str | None, typer.Option(metavar="FILE", help="A TOML file of more phrasings for connectives.")]


class RealizerName(StrEnum):
    spacy = "spacy"
    llm = "llm"
    hybrid = "hybrid"


@dataclass(frozen=True)
class RealizerFlags:
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help="Processes. Default: what is fastest.")] = None
    spacy_model: Annotated[
        str | None, typer.Option(metavar="NAME|FOLDER", help="The spaCy pipeline. Default: en_core_web_sm.")
    ] = None
    realizer: Annotated[
        RealizerName,
        typer.Option(
            help="Who negates: the rules (spacy), --model (llm), or --model only where the rules would wrap or skip."
        ),
    ] = RealizerName.spacy
    model: Annotated[str | None, typer.Option(metavar="openai:NAME", help="The model of the LLM realizer.")] = None
    base_url: model_options.BaseUrl = None
    api_key_env: model_options.ApiKeyEnv = None
    concurrency: model_options.Concurrency = 8
    max_requests: model_options.MaxRequests = None
    no_cache: model_options.NoCache = False

    def options(self) -> dict[str, Any]:
        """The keyword arguments `llm`, `spacy_model` and `workers`."""
        return {"llm": self._llm(), "spacy_model": self.spacy_model, "workers": self.workers}

    def import_spacy(self) -> None:
        """thinc imports torch wherever it is installed, which costs over a second. Our pipeline never uses it."""
        if self.spacy_model is None and "torch" not in sys.modules:
            sys.modules["torch"] = None  # type: ignore[assignment]
            try:
                import spacy  # noqa: F401
            finally:
                del sys.modules["torch"]

    def _llm(self) -> "LlmRealizer | None":
        if self.realizer is RealizerName.spacy:
            if self.model or self.base_url:
                raise InputError("--model and --base-url need --realizer llm or --realizer hybrid")
            return None
        if not self.model:
            raise InputError(f"--realizer {self.realizer} needs --model openai:NAME")
        from logicforms.realizers.llm import LlmRealizer

        return LlmRealizer(
            self.model,
            hard_only=self.realizer is RealizerName.hybrid,
            base_url=self.base_url,
            api_key=model_options.api_key_from(self.api_key_env),
            concurrency=self.concurrency,
            max_requests=self.max_requests,
            cache=not self.no_cache,
        )


def note_llm_answers(llm: "LlmRealizer | None") -> None:
    if llm:
        note_counts("The model's answers (a sentence whose answer was not accepted is wrapped):", llm.counts)
