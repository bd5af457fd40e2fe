"""How a successful variant reads, and how far it is from its original."""

from collections.abc import Sequence
from importlib.util import find_spec

from logicforms.attacks.distances import distances
from logicforms.attacks.tools import Tools
from logicforms.progress import Progress, staged


def measure_variants(
    pairs: Sequence[tuple[str, str]], tools: Tools | None, progress: Progress
) -> list[dict[str, float]]:
    """For each original and its variant. Without `tools`, only what needs no model.

    Where a variant only adds a sentence to a context, fluency and grammar are those of that sentence.
    """
    measures = [distances(*pair) for pair in pairs]
    if tools is not None and pairs:
        originals = [original for original, _ in pairs]
        added = all(changed.startswith(original) and changed.endswith(".") for original, changed in pairs)
        texts = {"": [changed.removeprefix(original).lstrip(". ") if added else changed for original, changed in pairs]}
        columns: dict[str, Sequence[float]] = {}
        if not added:
            texts["_before"] = originals
            columns["embedding_similarity"] = tools.similarities(pairs)
        for when, own in texts.items():
            replies = tools.fluency.ask(own, None, staged(progress, "perplexity"))
            columns[f"perplexity{when}"] = [reply.scores[0] for reply in replies]
            if find_spec("harper"):
                columns[f"grammatical_errors{when}"] = grammatical_errors(own)
        for name, values in columns.items():
            for measured, value in zip(measures, values, strict=True):
                measured[name] = value
    return [{name: round(value, 4) for name, value in measured.items()} for measured in measures]


def grammatical_errors(texts: Sequence[str]) -> list[int]:
    """Harper's findings, spelling included."""
    from harper import Linter

    linter = Linter()
    return [len(linter.lint(text, language="plaintext")) for text in texts]
