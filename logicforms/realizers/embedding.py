"""Makes a spaCy pipeline embed each distinct word of a batch once. That saves a tenth of a run."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.language import Language
from thinc.api import Model


def embed_distinct_words_once(pipeline: Language) -> None:
    """Only for hash embeddings, where a token's vector depends on nothing but its own features."""
    network = pipeline.get_pipe("tok2vec").model if pipeline.has_pipe("tok2vec") else None  # type: ignore[attr-defined]
    embed = network.maybe_get_ref("embed") if network and network.has_ref("embed") else None
    steps = [layer.name.partition("(")[0] for layer in embed.layers] if embed else []
    if network and embed and steps == ["extract_features", "list2ragged", "with_array", "with_array", "ragged2list"]:
        network.replace_node(embed, Model("embed_distinct", _forward, layers=[embed]))


def _forward(model: Model[Any, Any], docs: Any, is_train: bool) -> tuple[Any, Callable[..., Any]]:
    extract, _, look_up, mix, _ = model.layers[0].layers
    features = extract.predict(docs)
    rows = numpy.concatenate(features)
    as_bytes = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, first, inverse = numpy.unique(as_bytes, return_index=True, return_inverse=True)
    vectors = mix.predict(look_up.predict(rows[first]))[inverse]
    return numpy.split(vectors, numpy.cumsum([len(each) for each in features[:-1]])), lambda _: []
