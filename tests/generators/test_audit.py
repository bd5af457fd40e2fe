import json
import shutil
from dataclasses import replace
from random import Random

import pytest

from logicforms import Pair, audit, generate, read, write
from logicforms.generators.verification import Fault, verify
from logicforms.records import LABELS


@pytest.fixture(scope="module")
def logic(training_folder):
    return [row for row in read(training_folder / "train.jsonl").pairs if row.formula]


def test_our_own_folder_passes_with_every_label_checked(training_folder, run):
    status, output, _ = run("audit", training_folder, "--json", "--limit", 150)
    found = json.loads(output)
    assert (status, found["passed"], found["verified"], found["unknown_wording"]) == (0, True, 600, 0)
    assert (found["leaks"], found["duplicates"], found["baseline_rows"]) == ([], 0, 150)
    # Twins stay in one fold, so a baseline that sees only what they share is at chance, and not far below it.
    assert found["baselines"]["majority"] == 0.3333
    assert 0.3 < found["baselines"]["hypothesis only"] < 0.4


def test_a_planted_shortcut_is_found_and_named():
    chance = Random(0)
    pairs = []
    for number in range(150):
        label = chance.choice(LABELS)
        pairs.append(
            Pair(str(number), f"Scene {number}.", "It is asleep." if label == "neutral" else "It is up.", label)
        )
    found = audit(pairs)
    assert found and found.verified == 0
    assert found.baselines["hypothesis only"] > 0.6 > 0.45 > found.baselines["premise only"]
    assert found.baselines["majority"] == round(max(found.labels.values()) / 150, 4)
    assert "Shortcut: " in str(found) and str(found).endswith("Passed: no leak")
    assert "asleep" in found.cues[0].cue and (found.cues[0].label, found.cues[0].share) == ("neutral", 1)


def test_duplicates_conflicts_and_leaks_are_counted_on_normalised_text():
    train = [Pair("1", "A dog runs.", "It moves.", "entailment"), Pair("2", "a dog  runs", "It moves", "neutral")]
    found = audit({"train": train, "test": [Pair("3", "A cat sits.", "A DOG RUNS!", "neutral")]})
    assert (found.duplicates, found.conflicts, found.baselines) == (1, 1, {})
    assert not found and [(leak.sentences, leak.pairs, leak.examples) for leak in found.leaks] == [
        (1, 0, ["a dog runs"])
    ]


def test_a_wrong_label_exits_1(logic, tmp_path, run):
    wrong = replace(logic[0], label="neutral" if logic[0].label != "neutral" else "entailment")
    write([wrong, *logic[1:9]], tmp_path / "rows.jsonl")
    status, output, _ = run("audit", tmp_path / "rows.jsonl")
    assert status == 1 and f"id {wrong.id}: labelled {wrong.label}, but the formula gives" in output


def test_a_source_sentence_in_another_split_exits_1_even_when_one_file_is_named(training_folder, logic, tmp_path, run):
    folder = shutil.copytree(training_folder, tmp_path / "copy")
    write(logic[:3], folder / "validation.jsonl")
    status, output, _ = run("audit", folder / "validation.jsonl")
    assert status == 1 and "LEAK" in output


def test_the_row_is_not_trusted(logic):
    entailed = next(row for row in logic if row.label == "entailment" and row.depth == 2)
    neutral, refuted = (next(r for r in logic if (r.group, r.label) == (entailed.group, each)) for each in LABELS[1:])
    forgeries = [
        (replace(entailed, formula=entailed.formula.replace("|-", "|/-")), "turnstile"),
        (replace(entailed, formula="a -> "), "cannot be read"),
        (replace(entailed, formula="a, ~a |- b"), "inconsistent"),
        (replace(entailed, proof=entailed.proof[1:]), "proof"),
        (replace(entailed, depth=3), "depth"),
        (replace(entailed, premise=refuted.premise), "something other"),
        (replace(entailed, premise=f"{entailed.premise} Pigs fly."), "more than"),
        (replace(entailed, hypothesis="Pigs fly."), "lacks a clause"),
        (replace(entailed, atoms=entailed.atoms[1:]), "stands for"),
        (replace(neutral, countermodels=neutral.countermodels[::-1]), "countermodels"),
    ]
    for row, message in forgeries:
        with pytest.raises(Fault, match=message):
            verify(row)


def test_the_lines_of_generate_are_verified_too():
    assert all(map(verify, [*generate(n=150), *generate(preset="logicattack", n=30)]))


def test_a_folder_with_no_split_is_bad_input(tmp_path, run):
    status, _, error = run("audit", tmp_path)
    assert status == 2 and "no train, validation or test file" in error
