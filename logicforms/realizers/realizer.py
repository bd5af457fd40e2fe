"""Sentences to propositions, and the public `negate`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, overload

from threadpoolctl import threadpool_limits

from logicforms.progress import Progress, no_progress
from logicforms.realizers.lexicon import lemmas
from logicforms.realizers.pipeline import describe_pipeline, load_pipeline
from logicforms.realizers.propositions import Proposition, realize_batch, wrapped
from logicforms.realizers.words import as_sentence
from logicforms.records import Method
from logicforms.workers import map_batches

if TYPE_CHECKING:
    from logicforms.realizers.llm import LlmRealizer

_BATCH = 256


@dataclass(frozen=True, slots=True)
class Negation:
    """A sentence, its finite `statement`, and the contradictory of that. Both are None if it was skipped."""

    sentence: str
    statement: str | None
    negation: str | None
    method: Method
    reason: str | None
    """Why it was skipped or wrapped."""

    def __str__(self) -> str:
        return self.negation or f"[skipped: {self.reason}]"


@dataclass(frozen=True, slots=True)
class Realizer:
    spacy_model: str | None = None
    workers: int | None = None
    llm: "LlmRealizer | None" = None
    wrap_all: bool = False

    def realize(
        self, sentences: Iterable[str], progress: Progress = no_progress, *, with_profiles: bool = True
    ) -> dict[str, Proposition]:
        """Each distinct sentence is parsed once."""
        distinct = list(dict.fromkeys(sentences))
        results = dict(zip(distinct, self._by_rule(distinct, progress, with_profiles), strict=True))
        if self.llm:
            results |= self.llm.revise(results, lambda texts: self._by_rule(texts, no_progress, True), progress)
        if self.wrap_all:
            for sentence, result in results.items():
                if result.method != "skip":
                    results[sentence] = wrapped(result.statement, result.profile, "every negation is wrapped")
        return results

    def describe(self) -> dict[str, object]:
        return {"pipeline": describe_pipeline(self.spacy_model), "llm": self.llm and self.llm.describe()}

    def _by_rule(self, sentences: list[str], progress: Progress, with_profiles: bool) -> list[Proposition]:
        # Loaded before any fork, so that the workers share them.
        load_pipeline(self.spacy_model)
        lemmas("be")
        work = partial(realize_batch, spacy_model=self.spacy_model, with_profiles=with_profiles)
        batches = [sentences[start : start + _BATCH] for start in range(0, len(sentences), _BATCH)]
        results: list[Proposition] = []
        # The matrices are too small for BLAS threads to help, and they would fight the other workers.
        with threadpool_limits(1, user_api="blas"):
            for batch in map_batches(work, batches, self.workers):
                results += batch
                progress("Parsing", len(results), len(sentences))
        return results


@overload
def negate(  # type: ignore[overload-overlap]
    sentences: str,
    *,
    llm: "LlmRealizer | None" = None,
    spacy_model: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
) -> Negation: ...
@overload
def negate(
    sentences: Iterable[str],
    *,
    llm: "LlmRealizer | None" = None,
    spacy_model: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
) -> list[Negation]: ...
def negate(
    sentences: str | Iterable[str],
    *,
    llm: "LlmRealizer | None" = None,
    spacy_model: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
) -> Negation | list[Negation]:
    """The contradictory of one sentence, or of each of many. Many at once are far faster than one by one."""
    texts = [sentences] if isinstance(sentences, str) else list(sentences)
    results = Realizer(spacy_model, workers, llm).realize(texts, progress, with_profiles=False)
    negations = [_negation(text, results[text]) for text in texts]
    return negations[0] if isinstance(sentences, str) else negations


def _negation(sentence: str, result: Proposition) -> Negation:
    if result.method == "skip":
        return Negation(sentence, None, None, "skip", result.reason)
    return Negation(sentence, as_sentence(result.statement), as_sentence(result.negation), result.method, result.reason)
