"""The seed pairs that ship with the package. They are model-written and model-labelled."""

from dataclasses import replace
from importlib import resources

from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import read


def bundled_seeds() -> Dataset:
    """Pairs whose premise entails the hypothesis by word meaning alone, and not the reverse."""
    with resources.as_file(resources.files("logicforms.corpus") / "seeds.jsonl") as path:
        return replace(read(path), origin="bundled seeds")
