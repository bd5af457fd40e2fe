import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import logicforms
from logicforms import Pair, audit, augment, check, parse_rule, read, write
from logicforms.corpus.seeds import bundled_seeds
from logicforms.errors import ClaimError, InputError
from logicforms.generators.generate import TooFewExamples
from logicforms.generators.polarity import evening_masks
from logicforms.generators.splits import SPLITS, Splits, sentence_key
from logicforms.generators.verification import verify
from logicforms.logic.forms import is_instance
from logicforms.logic.intuition import negates_a_conditional, reader_agrees
from logicforms.logic.validity import idle_premises
from logicforms.realizers.connectives import needs_inclusive_or
from logicforms.records import LABELS

SEEDS = bundled_seeds().pairs[:120]
SHARES = {"train": 0.5, "validation": 0.25, "test": 0.25}


@pytest.fixture(scope="module")
def splits(training_folder):
    return {split: read(training_folder / f"{split}.jsonl").pairs for split in SPLITS}


@pytest.fixture(scope="module")
def logic(splits):
    return [row for rows in splits.values() for row in rows if row.formula]


@pytest.fixture(scope="module")
def groups(logic):
    groups = defaultdict(list)
    for row in logic:
        groups[row.group].append(row)
    return list(groups.values())


def made(n, **options):
    return augment(SEEDS, n, originals=False, split=(1, 0, 0), **options).train


def test_there_are_n_balanced_examples_beside_every_original(splits, logic):
    assert Counter(row.label for row in logic) == dict.fromkeys(LABELS, 200)
    assert [sum(bool(row.formula) for row in rows) for rows in splits.values()] == [480, 60, 60]
    originals = [(row.id, row.premise, row.hypothesis) for rows in splits.values() for row in rows if not row.formula]
    assert sorted(originals) == sorted((pair.id, pair.premise, pair.hypothesis) for pair in bundled_seeds().pairs)


def test_every_label_is_the_verdict_and_no_formula_is_a_paradox(logic):
    for row in logic:
        verdict = check(row.formula)
        assert verdict.holds and verdict.verdict == row.label and verify(row)
        assert "~~" not in row.formula and reader_agrees(verdict.rule)
        assert not any(map(negates_a_conditional, (*verdict.rule.premises, verdict.rule.conclusion)))
        assert {atom.name for atom in row.atoms} == set(verdict.rule.atoms)


def test_twins_share_a_binding_and_nearly_always_a_hypothesis(groups):
    for twins in groups:
        assert sorted(twin.label for twin in twins) == sorted(LABELS)
        atoms = {atom for twin in twins for atom in twin.atoms}
        assert len(atoms) == len({atom.name for atom in atoms})
    assert sum(len({twin.hypothesis for twin in twins}) == 1 for twins in groups) > 0.9 * len(groups)


def test_only_safe_twins_are_on_a_seed_pair_and_they_have_every_label(logic):
    labels = set()
    for row in logic:
        atoms = {atom.name: atom for atom in row.atoms}
        links = [(name, f"h{name[1:]}") for name in atoms if name[0] == "p" and f"h{name[1:]}" in atoms]
        together = {frozenset((a.name, b.name)) for a, b in combinations(row.atoms, 2) if a.seed_id == b.seed_id}
        assert together == set(map(frozenset, links))
        if links:
            labels.add(row.label)
            background = ", ".join(f"{premise} <-> {hypothesis}" for premise, hypothesis in links)
            assert check(f"{row.formula.split(' given ')[0]} given {background}").verdict == row.label
    assert labels == set(LABELS)


def test_all_twins_say_or_both_if_one_needs_it(groups):
    needy = [twins for twins in groups if any(needs_inclusive_or(parse_rule(t.formula), unless=False) for t in twins)]
    assert needy
    for row in (twin for twins in needy for twin in twins):
        for sentence in f"{row.premise} {row.hypothesis}".lower().split(". "):
            assert "unless" not in sentence
            assert not re.search(r"\beither\b", sentence) or "both" in sentence


def test_polarity_and_position_say_nothing(groups):
    assert 0.35 < sum(" |- ~" in twin.formula for twins in groups for twin in twins) / len(groups) < 0.6
    assert {twins[0].label for twins in groups} == set(LABELS)


def test_a_label_that_rests_on_a_seed_pair_keeps_the_pairs_direction():
    assert {row.formula.split(" given ")[1] for row in made(60, rules="negate_hypothesis")} == {"p -> h"}


def test_a_distractors_polarity_evens_out_the_negations_of_the_twins():
    twins = [parse_rule(f"{fact}, a -> b, c -> ~b |/- b") for fact in ("a", "~a")]
    table = evening_masks(twins, "abc", own=[0b001, 0b010], idle=[0b100], chance=Random(0))
    masks = [own | idle for own, choices in table.items() for idle in choices]
    agreeing = Counter(2 * (mask & 1) + (mask >> 2) for mask in masks)
    denying = Counter(1 + (mask >> 2) for mask in masks)
    assert len(masks) == 8 and agreeing == denying


def test_no_sentence_crosses_splits(splits):
    def sentences(rows):
        atoms = (text for row in rows for atom in row.atoms for text in (atom.source, atom.statement, atom.negation))
        return {*map(sentence_key, atoms), *(sentence_key(t) for row in rows for t in (row.premise, row.hypothesis))}

    for first, second in combinations(map(sentences, splits.values()), 2):
        assert first.isdisjoint(second)


def test_rows_that_share_a_sentence_in_any_role_or_spelling_stay_together():
    rows = [Pair(str(n), f"Start {n}.", f"End {n}.", "neutral") for n in range(40)]
    rows += [Pair(f"{n}b", f"  END  {n}", f"Other {n}!", "neutral") for n in range(40)]
    splits = Splits(rows, SHARES, 0).rows
    assert [len(each) for each in splits.values()] == [40, 20, 20]
    for each in splits.values():
        assert set(Counter(row.id.rstrip("b") for row in each).values()) == {2}
    assert Splits(rows[::-1], SHARES, 0).rows == splits


def test_a_negation_that_is_another_splits_sentence_is_not_used():
    denials = [
        Pair(f"no{n}", pair.premise.replace("A ", "No ", 1), f"Thing {n}.", "neutral") for n, pair in enumerate(SEEDS)
    ]
    mixed = augment([*SEEDS, *denials], 90, rules="modus_ponens", distractors=0, split=(2, 1, 1))
    assert audit(mixed, limit=1).leaks == []
    assert mixed.skipped_seeds["statement or negation occurs in another split"] > 0


@pytest.mark.parametrize(("depth", "distractors"), [(1, 0), (1, 3), (4, 0), (8, 2)])
def test_depth_and_distractors_are_as_asked(depth, distractors):
    for row in made(24, depth=depth, distractors=distractors):
        assert (row.depth, row.distractors) == (depth, distractors) and verify(row)
        if row.label != "neutral":
            assert len(idle_premises(parse_rule(row.formula))) == distractors
            assert row.rationale.count("it follows that") == len(row.proof) == depth


def test_a_users_own_rule_gets_twins_and_a_place_in_chains():
    rule = "cases: x | y, x -> z, y -> z |- z"
    assert Counter((row.rule, row.label) for row in made(9, rules=rule)) == {("cases", label): 3 for label in LABELS}
    for row in made(9, rules=rule, depth=3):
        assert row.label == "neutral" or any(step.startswith("cases: ") for step in row.proof)


def test_a_users_double_negation_is_kept_and_a_rule_that_cannot_be_bound_is_named():
    both = augment(SEEDS, 9, rules=["~~x, x -> y |- y", "odd: x |- y given x -> y"], originals=False, split=(1, 0, 0))
    assert any("~~" in row.formula for row in both.train) and all(map(verify, both.train))
    assert not any("~~~" in row.formula for row in both.train)
    assert both.skipped_rules == ["odd"]


def test_what_is_held_out_is_in_the_test_split_only():
    held = {"hold_out_rules": "modus_tollens", "hold_out_phrasings": "only if", "hold_out_depths": 3}
    both = augment(None, 180, originals=False, split=(2, 0, 1), **held)
    tollens = parse_rule("p -> q, ~q |- ~p")

    def novelties(row):
        return {
            "rule": any(is_instance(parse_rule(step), tollens) for step in row.proof),
            "phrasing": "only if" in f"{row.premise} {row.hypothesis} {row.rationale}",
            "depth": row.depth == 3,
        }

    assert not any(any(novelties(row).values()) or row.held_out for row in both.train)
    assert {row.held_out for row in both.test} == {"rule", "phrasing", "depth"}
    for row in (row for row in both.test if row.label == "entailment"):
        assert {kind for kind, new in novelties(row).items() if new} <= {row.held_out}
        assert row.held_out == "rule" or novelties(row)[row.held_out]


def test_the_same_seed_gives_the_same_rows_whatever_the_order_of_the_file():
    rows = made(31)
    assert len(rows) == 31 and rows != made(31, seed=1)
    assert rows == augment(SEEDS[::-1], 31, originals=False, split=(1, 0, 0)).train


def test_plain_sentences_serve_as_seeds():
    rows = augment([pair.premise for pair in SEEDS], 30, split=(1, 0, 0)).train
    assert len(rows) == 30 and all(map(verify, rows))


def test_two_way_data_gets_two_way_examples():
    data = [*SEEDS, replace(SEEDS[0], hypothesis="It rains.", label="not_entailment")]
    rows = augment(data, 20, originals=False, split=(1, 0, 0)).train
    assert Counter(row.label for row in rows) == {"entailment": 10, "not_entailment": 10}


def test_the_training_split_makes_up_for_a_test_split_with_too_few_sentences():
    with pytest.warns(TooFewExamples, match="test split has only 0"):
        assert len(augment(SEEDS[:60], 120, depth=4, originals=False, split=(39, 0, 1)).train) == 120


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"depth": "0-3"}, "depth must be from 1 to 8"),
        ({"depth": "3-1"}, "a depth is a number"),
        ({"distractors": -1}, "distractors must be"),
        ({"format": "csv"}, "the formats are"),
        ({"split": (80, 20)}, "shares of train"),
        ({"depth": 2, "hold_out_depths": 2}, "every depth is held out"),
        ({"hold_out_phrasings": "if"}, "cannot be held out"),
        ({"hold_out_phrasings": "perchance"}, "no phrasing has"),
        ({"rules": "affirming_consequent", "depth": 2}, "a chain needs a valid rule"),
    ],
)
def test_bad_options_are_refused_at_once(options, message):
    with pytest.raises(InputError, match=message):
        augment(SEEDS, 9, **options)


def test_a_false_claim_is_refused():
    with pytest.raises(ClaimError):
        augment(SEEDS, 9, rules="p -> q, q |- p")


def test_nothing_is_left_behind_when_no_example_can_be_made(tmp_path):
    with pytest.raises(InputError, match="no logic example could be made"):
        augment(SEEDS[:1], 3, output=tmp_path / "out", depth=3)
    assert list(tmp_path.iterdir()) == []


def test_the_command_replaces_its_own_folder_but_never_its_input_or_anothers_files(tmp_path, run):
    write(SEEDS, tmp_path / "train.jsonl")
    arguments = ["augment", tmp_path / "train.jsonl", "-n", 9, "--depth", 1, "--credit", "By <us>, CC0", "-o"]
    status, _, error = run(*arguments, tmp_path)
    assert status == 2 and "would overwrite the input" in error
    (tmp_path / "project").mkdir()
    (tmp_path / "project" / "README.md").write_text("mine")
    assert run(*arguments, tmp_path / "project")[0] == 2

    out = tmp_path / "out"
    assert run(*arguments, out)[0] == run(*arguments, out, "--parquet")[0] == 0
    assert {path.name for path in out.iterdir()} == {"README.md", "manifest.json", *(f"{s}.parquet" for s in SPLITS)}
    assert "By &lt;us&gt;, CC0" in (out / "README.md").read_text()
    manifest = json.loads((out / "manifest.json").read_text())
    assert (manifest["format"], manifest["examples"], manifest["input"]["rows"]) == (1, 9, 120)


def test_a_training_file_reads_back_to_the_same_bytes(training_folder, tmp_path):
    write(read(training_folder / "test.jsonl"), tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == (training_folder / "test.jsonl").read_bytes()


def test_a_training_set_is_scored_on_its_test_split_alone(training_folder):
    run = logicforms.evaluate(training_folder, lambda premise, hypothesis: "neutral")
    assert [each.id for each in run.outcomes] == [row.id for row in logicforms.read(training_folder / "test.jsonl")]


def test_shapes_made_by_workers_give_the_same_set():
    alone, shared = (logicforms.augment(None, 900, depth=1, originals=False, workers=count).train for count in (1, 2))
    assert alone == shared
    steps = [step for row in alone for step in map(logicforms.parse_rule, row.proof)]
    assert {step.name for step in steps if step.conclusion in step.premises} == {"restatement"}
