import json
from collections import Counter
from pathlib import Path

import pytest

import logicforms
from logicforms import catalogue, check, generate, read, write
from logicforms.corpus.seeds import bundled_seeds
from logicforms.errors import ClaimError
from logicforms.generators.generate import TooFewExamples
from logicforms.records import LABELS

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def examples():
    return list(generate(n=2000))


def test_every_label_is_the_verdict_on_the_formula_that_was_said(examples):
    assert len({(example.premise, example.hypothesis) for example in examples}) == 2000
    for example in examples:
        verdict = check(example.formula)
        assert verdict.holds
        assert example.label == verdict.verdict
        assert {atom.name for atom in example.atoms} == set(verdict.rule.atoms)


def test_each_atom_is_said_in_one_of_its_two_forms(examples):
    for example in examples:
        text = f"{example.premise} {example.hypothesis}".lower()
        assert all(atom.statement.lower() in text or atom.negation.lower() in text for atom in example.atoms)


def test_n_is_spread_over_the_rules(examples):
    counts = Counter(example.rule for example in examples)
    assert set(counts) == {rule.name for rule in catalogue()}
    assert max(counts.values()) - min(counts.values()) <= 4


def test_without_n_each_rule_meets_each_usable_pair_once():
    corpus = generate(preset="logicattack")
    per_seed = Counter(example.seed_id for example in corpus)
    assert set(per_seed.values()) == {9}
    assert len(per_seed) + corpus.skipped.total() == len(bundled_seeds())
    assert len(per_seed) > 0.95 * len(bundled_seeds())


def test_output_depends_on_the_seed_but_not_on_workers_or_row_order():
    pairs = bundled_seeds().pairs
    first = list(generate(pairs, n=300, workers=1))
    assert list(generate(pairs[::-1], n=300, workers=2)) == first
    assert not set(generate(pairs, n=300, seed=1)) & set(first) >= set(first[:150])


def test_plain_sentences_serve_as_seeds():
    (example, _) = generate(["A {curly} heron wades.", "The kettle boiled.", "A heron wades."], "affirming_consequent")
    assert example.label == "neutral"
    assert {atom.source for atom in example.atoms} == {"The kettle boiled.", "A heron wades."}


def test_a_false_claim_stops_before_any_work():
    with pytest.raises(ClaimError, match="countermodel"):
        generate(rules="p -> h, h |- p")


def test_too_few_examples_are_reported():
    corpus = generate([("A heron wades slowly.", "A heron wades.")], "negate_hypothesis", n=5)
    with pytest.warns(TooFewExamples, match="only 1 distinct examples of the 5"):
        assert len(list(corpus)) == 1


def test_limit_samples_the_seeds():
    assert len({example.seed_id for example in generate(rules="modus_ponens", limit=10)}) in (9, 10)


def test_a_corpus_is_written_with_its_manifest_and_read_back(tmp_path):
    corpus = generate(rules=["modus_tollens", "converse"], n=10, seed=3)
    assert write(corpus, tmp_path / "out.jsonl") == 10
    manifest = json.loads((tmp_path / "out.manifest.json").read_text())
    assert manifest["labels"] == {"entailment": 5, "neutral": 5}
    assert (manifest["format"], manifest["seed"], manifest["pipeline"]) == (1, 3, "en_core_web_sm 3.8.0")
    assert manifest["logicforms"] == logicforms.__version__
    assert manifest["input"]["sha256"] == bundled_seeds().digest
    assert list(read(tmp_path / "out.jsonl")) == list(corpus)


@pytest.mark.slow
def test_the_datasets_library_loads_a_corpus(tmp_path, examples):
    import datasets

    write(examples, tmp_path / "out.jsonl")
    loaded = datasets.load_dataset("json", data_files=str(tmp_path / "out.jsonl"), cache_dir=str(tmp_path))["train"]
    assert list(loaded["label"]) == [example.label for example in examples]


def test_sentences_serve_where_no_pair_is_safe_as_a_pair():
    seeds = [
        ("A baker is kneading dough.", "He is working."),
        ("A pilot is landing a glider.", "She is flying."),
    ]
    examples = list(generate(seeds, "p -> q, ~q |- ~p"))
    assert {atom.source for example in examples for atom in example.atoms} == {premise for premise, _ in seeds}
    with pytest.raises(logicforms.LogicFormsError, match="no example could be made"):
        list(generate(seeds, preset="logicattack"))


def test_fewer_examples_than_rules_still_have_every_label():
    assert min(Counter(example.label for example in generate(n=12))[label] for label in LABELS) >= 2
