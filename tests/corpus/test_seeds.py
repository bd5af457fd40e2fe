import re

from logicforms.corpus.seeds import bundled_seeds


def test_seeds_are_distinct_entailed_pairs():
    pairs = bundled_seeds().pairs
    assert len(pairs) >= 300
    assert {pair.label for pair in pairs} == {"entailment"}
    assert len({pair.id for pair in pairs}) == len(pairs)
    assert len({text for pair in pairs for text in (pair.premise, pair.hypothesis)}) == 2 * len(pairs)


def test_seeds_are_single_sentences_that_point_at_nothing_outside():
    for pair in bundled_seeds().pairs:
        for text in (pair.premise, pair.hypothesis):
            assert re.fullmatch(r"[A-Z][^.;]+\.", text)
            assert not re.search(r"\b(he|she|it|they|him|her|them|his|its|their)\b", text, re.IGNORECASE), text
        definites = re.findall(r"\bthe \w+", pair.hypothesis.lower())
        assert all(definite in pair.premise.lower() for definite in definites), pair
