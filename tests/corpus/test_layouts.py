"""The layouts of published data sets, and tables as spreadsheets and pandas save them."""

import csv
import gzip
import io
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logicforms import read
from logicforms.corpus.reading import ReadOptions, read_lines
from logicforms.records import Pair
from logicforms.seeding import stable_id

NAMES = ["premise", "hypothesis", "label"]
ROWS = [
    ["A baker, tired, naps.", "A baker sleeps. ", "entailment"],
    ['Zoë said "hi"; Al left.', "Zoë is Al's aunt.", "neutral"],
    ["A fox barks.", "No fox barks.", "contradiction"],
]
OBJECTS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]


def contents(path, **options):
    return [[pair.premise, pair.hypothesis, pair.label] for pair in read(path, **options).pairs]


def sheet(rows=(NAMES, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def tabs(*rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def jsonl(objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


SAME_ROWS = {
    "jsonl": jsonl(OBJECTS),
    "jsonl with BOM, CRLF and blank lines": "\ufeff\r\n" + jsonl(OBJECTS).replace("\n", "\r\n \r\n"),
    "jsonl with NaN": jsonl(item | {"score": float("nan")} for item in OBJECTS),
    "json": json.dumps(OBJECTS),
    "indented json": json.dumps(OBJECTS, indent=2),
    "json with a row on each line": "[\n" + ",\n".join(map(json.dumps, OBJECTS)) + "\n]",
    "wrapped json": json.dumps({"id": "mine", "data": OBJECTS}),
    "json columns": json.dumps({name: [item[name] for item in OBJECTS] for name in NAMES}),
    "pandas columns": json.dumps({name: {i: item[name] for i, item in enumerate(OBJECTS)} for name in NAMES}),
    "pandas index": json.dumps(dict(enumerate(OBJECTS))),
    "pandas split": json.dumps({"columns": NAMES, "index": [0, 1, 2], "data": ROWS}),
    "csv": sheet(),
    "csv with BOM": "\ufeff" + sheet(),
    "carriage returns": sheet(lineterminator="\r"),
    "semicolons": sheet(delimiter=";"),
    "sep line": "sep=:\r\n" + sheet(delimiter=":"),
    "quoted tsv": sheet(delimiter="\t"),
    "all quoted tsv": sheet(delimiter="\t", quoting=csv.QUOTE_ALL),
    "bare tsv": tabs(NAMES, *ROWS),
    "title lines": "Premise, hypothesis and label\nExported on Monday,,\n,,\n" + sheet(),
    "empty rows": sheet([NAMES, ["", "", ""], *ROWS, [], [" ", "", ""]]),
    "header case and padding": sheet([[" Premise", "HYPOTHESIS ", "Gold Label"], *ROWS]),
    "pandas index column": sheet([["", *NAMES], *([i, *row] for i, row in enumerate(ROWS))]),
    "trailing separators": sheet([[*row, "", ""] for row in (NAMES, *ROWS)]),
    "joined files": sheet([NAMES, ROWS[0], NAMES, *ROWS[1:]]),
}


@pytest.mark.parametrize("layout", SAME_ROWS)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_layout_and_file_name_change_nothing(save, layout, pack):
    dataset = read(save(pack(SAME_ROWS[layout].encode()), "data"))
    assert list(dataset) == [Pair(stable_id(p, h.strip()), p, h, label) for p, h, label in ROWS]
    assert not dataset.skipped


@pytest.mark.parametrize(
    ("row", "row_id", "label"),
    [
        (
            {"gold_label": "neutral", "captionID": "c", "pairID": "7n", "sentence1": "P", "sentence2": "H"},
            "7n",
            "neutral",
        ),
        ({"uid": "u", "context": "P", "hypothesis": "H", "label": "c", "model_label": "e"}, "u", "contradiction"),
        ({"premise": "P", "hypothesis": "H", "label": "not_entailment", "idx": 0}, "0", "not_entailment"),
        ({"pair_ID": 4, "sentence_A": "P", "sentence_B": "H", "entailment_judgment": "NEUTRAL"}, "4", "neutral"),
        ({"gold_label": "non-entailment", "sentence1": "P", "sentence2": "H", "pairID": "x"}, "x", "not_entailment"),
        ({"index": 0, "promptID": 3, "pairID": "3e", "sentence1": "P", "sentence2": "H"}, "3e", None),
        ({"id": "007", "text1": "P", "text2": "H", "label": 1, "label_text": "entailment"}, "007", "entailment"),
    ],
    ids=["snli", "anli", "superglue", "sick", "hans", "glue test", "named integers"],
)
def test_published_columns(save, row, row_id, label):
    for text in (jsonl([row]), tabs(row, map(str, row.values()))):
        assert list(read(save(text))) == [Pair(row_id, "P", "H", label)]


def test_snli_rows_with_one_and_with_five_annotators(save):
    header = ["gold_label", "sentence1", "sentence2", *(f"label{n}" for n in range(1, 6))]
    text = tabs(header, ["neutral", "A", "B", "entailment"], ["entailment", "C", "D", *["neutral"] * 5])
    assert contents(save(text)) == [["A", "B", "neutral"], ["C", "D", "entailment"]]


@pytest.mark.parametrize(
    "texts",
    [
        [('"Stop, he said.', "A b."), ("C d.", "E f."), ("G h.", "I j.")],
        [('"Stop, he said.', "A b."), ("C d.", "E f."), ('Now go."', "I j.")],
        [('"Stop now.', 'Go on."'), ("C d.", "E f.")],
        [('"Stop now."', "A b."), ("C d.", "E f.")],
        [('"Stop, now."', "A, b."), ("C d.", "E f.")],
        [('"Stop," he said.', "A b.")],
    ],
)
def test_quotes_in_bare_tsv_are_text(save, texts):
    rows = [[*pair, "neutral"] for pair in texts]
    assert contents(save(tabs(NAMES, *rows))) == rows


def test_excel_quotes_tsv_cells_with_commas(save):
    assert contents(save(tabs(NAMES, ['"Al, too, ran."', "Al ran.", "e"]))) == [
        ["Al, too, ran.", "Al ran.", "entailment"]
    ]


def test_spaces_after_every_comma_are_padding(save):
    text = 'premise, hypothesis, label\n"Al, too, ran.", "Al, ran.", e\n'
    assert contents(save(text)) == [["Al, too, ran.", "Al, ran.", "entailment"]]


cell_text = st.text('ab ,;"\n|é', min_size=1, max_size=8).filter(str.strip)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(cell_text, cell_text), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_what_a_csv_writer_saves_reads_back(texts, separator):
    rows = [[*pair, "neutral"] for pair in texts]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        path.write_bytes(sheet([NAMES, *rows], delimiter=separator).encode())
        assert contents(path) == rows


def test_flags_name_unusual_columns(save):
    path = save("My data\nkey;given;then;y;label\nk;P;H;1;junk\nl;Q;I;;junk\nm;R;J\n")
    dataset = ReadOptions("Given", "then", "y", "key", "neutral,entailment").read(path)
    assert list(dataset) == [Pair("k", "P", "H", "entailment")]
    assert dataset.skipped == {"unlabelled": 2}


@pytest.mark.parametrize(
    "sentences",
    [
        ["Al hums, sings, and claps.", "Bo walks, runs, and jumps."],
        ["Context, however, matters.", "Class, text, and context matter."],
        ["Al paid 1,000 euros", "Bo paid 2,500 euros"],
        ['Al said "wait," then, sadly, left.', "Bo, well, said 'no,' and, uh,"],
        ["Prices rose, by a third,7 and then, later, fell."],
        ["Yes, Al hums", "No, Bo sings"],
        ["Al hums; Bo sings.", "Cy naps; Di reads."],
        ["[Name] signed.", '"Stop," Al said.', '"Go home."', '"Wait'],
        ["Al hums.\u2028Bo sings. "],
    ],
)
def test_plain_sentences(save, sentences):
    path = save("\r\n\r\n".join(sentences))
    assert [sentence.text for sentence in read(path).sentences] == read_lines(path) == sentences


@pytest.mark.parametrize(
    "text",
    [
        'Sentence\n"Al, too, hums."\n"Bo\nsings."\n',
        'My list\n\nsentence\nAl, too, hums.\n"Bo\nsings."\n',
        'id,text\n,"Al, too, hums."\n,"Bo\nsings."\n',
        'sentence,,\n"Al, too, hums.",,\n"Bo\nsings.",,\n',
        json.dumps(["Al, too, hums.", "Bo\nsings."]),
        jsonl([{"line": "Al, too, hums."}, {"line": "Bo\nsings."}]),
    ],
)
def test_one_column_tables_are_sentences(save, text):
    dataset = read(save(text, "data.csv"))
    assert [sentence.text for sentence in dataset] == ["Al, too, hums.", "Bo\nsings."]
    assert dataset[0].id == stable_id("Al, too, hums.")
    assert not dataset.pairs


def test_encoding_is_named(save):
    for encoding in ("cp1252", "utf-16"):
        assert contents(save(sheet().encode(encoding)), encoding=encoding) == ROWS
