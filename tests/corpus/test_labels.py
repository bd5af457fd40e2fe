import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from logicforms import read
from logicforms.errors import InputError

E, N, C, NOT = "entailment", "neutral", "contradiction", "not_entailment"


@pytest.fixture
def labelled(save):
    def labelled(values, **options):
        rows = [{"premise": f"P{i}", "hypothesis": "H", "label": value} for i, value in enumerate(values)]
        return read(save("\n".join(map(json.dumps, rows)), "data.jsonl"), **options)

    return labelled


@pytest.mark.parametrize(
    ("values", "order", "labels"),
    [
        ([" Entailment", "NEUTRAL", "c", "entails", "Not Entailment", "non-entailment"], None, [E, N, C, E, NOT, NOT]),
        ([0, 1, 2], None, [E, N, C]),
        ([0.0, "1.0", "2,0", "0E+00"], None, [E, N, C, E]),
        ([0, 0], None, [E, E]),
        ([0, 2, -1], None, [E, C]),
        (["Yes", "No", "Neutral"], None, [E, C, N]),
        (["YES", "NO", "UNKNOWN"], None, [E, C, N]),
        (["yes", "no"], None, [E, NOT]),
        ([True, False, 1, 0, 2], None, [E, NOT, N, E, C]),
        ([0, 1, 2], [C, N, E], [C, N, E]),
        ([0, 1], "not_entailment, entailment", [NOT, E]),
        ([1, 2, 3], ["1=e", "2=n", "3=c"], [E, N, C]),
        ([1, 0, -1], ["1=e", "0=n", "-1=c"], [E, N, C]),
        (["Valid", "neutral"], ["valid=entailment"], [E, N]),
    ],
)
def test_spellings(labelled, values, order, labels):
    assert [pair.label for pair in labelled(values, label_order=order)] == labels


def test_unlabelled_rows_are_skipped_and_counted(labelled):
    dataset = labelled([-1, "-1.0", "-", "", " ", None, float("nan"), "N/A", "hidden", E])
    assert [pair.premise for pair in dataset] == ["P9"]
    assert dataset.skipped == {"unlabelled": 9}


def test_a_row_without_the_label_key_is_unlabelled_wherever_it_stands(save):
    bare, full = '{"premise": "A", "hypothesis": "B"}', '{"premise": "C", "hypothesis": "D", "label": "e"}'
    dataset = read(save("\n".join([bare, full, bare, full.replace('"D"', "null")])))
    assert [pair.premise for pair in dataset] == ["C"]
    assert dataset.skipped == {"unlabelled": 2, "empty text": 1}


@pytest.mark.parametrize(
    ("values", "order", "message"),
    [
        ([E, "entailmnt"], None, "line 2: the label is 'entailmnt'"),
        ([E, "maybe"], None, "line 2: the label is 'maybe'"),
        ([E, "~entailment"], None, "line 2: the label is '~entailment'"),
        ([E, [E]], None, "line 2: the label is a list"),
        ([0, 0.5], None, "line 2: the label is 0.5"),
        ([0, -2], None, "line 2: the label is -2"),
        ([0, 1], None, "whether 0 or 1 is entailment.*--label-order"),
        ([0, 1, -1], None, "whether 0 or 1 is entailment"),
        ([1, 1], None, "whether 0 or 1 is entailment"),
        ([1, 2], None, "not 0, 1, 2.*--label-order"),
        ([1, 2, 3], None, "line 3: the labels are 1, 2, 3"),
        ([0, 1, 2], [E, NOT], "line 3: the label 2 has no name"),
        ([0], [E, "netural"], "'netural' is none of"),
        ([0], [E, E], "repeats"),
        ([-1, -1], None, r"no row is usable \(2 unlabelled\)"),
    ],
)
def test_doubtful_labels_are_refused(labelled, values, order, message):
    with pytest.raises(InputError, match=message):
        labelled(values, label_order=order)


def parquet_with_classes(path, names):
    features = {"label": {"_type": "ClassLabel", "names": names}, "premise": {"_type": "Value", "dtype": "string"}}
    table = pa.table({"premise": ["A", "B", "C"], "hypothesis": ["X", "Y", "Z"], "label": [0, 1, -1]})
    pq.write_table(table.replace_schema_metadata({"huggingface": json.dumps({"info": {"features": features}})}), path)
    return path


def test_parquet_class_names_outrank_the_default_and_yield_to_the_flag(tmp_path):
    path = parquet_with_classes(tmp_path / "data.parquet", [NOT, E])
    assert [pair.label for pair in read(path)] == [NOT, E]
    assert [pair.label for pair in read(path, label_order=[C, N])] == [C, N]


def test_class_names_that_say_nothing_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"row 1: the file calls its labels 'LABEL_0'.*--label-order"):
        read(parquet_with_classes(tmp_path / "data.parquet", ["LABEL_0", "LABEL_1"]))
