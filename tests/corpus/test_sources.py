"""Where input comes from, and how bad input is refused."""

import gzip
import hashlib
import io
import os

import huggingface_hub
import pytest

from logicforms import read
from logicforms.corpus import json_rows, rows, sources
from logicforms.corpus.sources import open_source
from logicforms.corpus.tables import read_table
from logicforms.errors import InputError

LINE = '{"premise": "A", "hypothesis": "B", "label": "e"}\n'
HEADER = "premise,hypothesis,label\n"
PACKED = gzip.compress(LINE.encode() * 500)

BAD = {
    "empty": ("", "the file is empty"),
    "blank": ("\ufeff\n \n", "the file is empty"),
    "header only": (HEADER, "there are no rows"),
    "empty list": ("[]", "there are no rows"),
    "broken line": (f"{LINE}\n{LINE[:20]}\n{LINE}", "line 3: not valid JSON"),
    "broken first line": (f"{LINE[:16]}\n{LINE}", "line 1: not valid JSON"),
    "broken document": (f"[\n{LINE},\n{{oops}}\n]", "line 4: not valid JSON"),
    "not an object": (f"{LINE}[1]\n", "line 2: expected an object"),
    "null line": (f"{LINE}null\n", "line 2: expected an object"),
    "deep nesting": (LINE + "[" * 100_000 + "]" * 100_000, "line 2: not valid JSON.*depth"),
    "deep nesting after NaN": (LINE + "[NaN," + "[" * 100_000, "line 2: not valid JSON"),
    "lone surrogate": (LINE + LINE.replace("A", r"\ud800"), "line 2: not valid JSON"),
    "list as text": (LINE.replace('"A"', '["A"]'), "line 1: 'premise' should be text"),
    "missing key": (LINE + '{"premise": "A", "label": "e"}', "line 2: the row has 'premise', 'label'"),
    "sentence among pairs": (LINE + '{"text": "A"}', "line 2: the row has 'text'"),
    "lone premise": ('{"premise": "A"}', "line 1: no hypothesis column.*--hypothesis-column"),
    "sentiment data": ("text,label\nA fine film.,1\n", "line 1: no hypothesis column"),
    "other names": ("left,right\nAl ran.,Al moved.\n", "line 1: no premise or hypothesis column among 'left'"),
    "other padded names": ("first part, second part, label\nAl ran, Al moved, e\n", "no premise or hypothesis"),
    "no header": ("Al ran.\tAl moved.\te\nBo ran.\tBo moved.\te\n", "add a header"),
    "same name twice": ("premise,hypothesis,Label,label\nA,B,e,n\n", "line 1: 2 columns are named 'label'"),
    "short row": (f"{HEADER}A,B,e\nC\n", "line 3: the row has 'premise'"),
    "unquoted comma": (f'{HEADER}"A\nB",C,e\nAl, too,B,e\n', "line 4: the row has 4 cells"),
    "unclosed quote": (f'{HEADER}A,B,e\n"C,D,e\nE,F,e\n', "line 3: a quoted cell is not closed"),
    "several splits": (f'{{"train": [{LINE.strip()}], "test": [{LINE.strip()}]}}', "several lists of rows"),
    "ragged columns": ('{"premise": ["A"], "hypothesis": []}', "differ in length"),
    "cp1252": ((HEADER + "A,B,e\n" * 5000 + "Zoë,B,e\n").encode("cp1252"), "line 5002: .*--encoding"),
    "utf-16": (HEADER.encode("utf-16-le"), "line 1: .*--encoding"),
    "cut gzip": (PACKED[:-12], "gzip data is damaged"),
    "garbled gzip": (PACKED[:15] + b"\xff" * 20 + PACKED[35:], "gzip data is damaged"),
    "damaged parquet": (b"PAR1 and no more", "not a readable Parquet file"),
    "workbook": (b"PK\x03\x04\0\0", "save the sheet as CSV"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_is_refused_with_its_place_and_cause(save, case):
    content, message = BAD[case]
    with pytest.raises(InputError, match=f"data.txt.*{message}"):
        read(save(content))


def test_absent_files_folders_and_unknown_names(tmp_path, save):
    with pytest.raises(InputError, match=r"absent\.jsonl: No such file"):
        read(tmp_path / "absent.jsonl")
    with pytest.raises(InputError, match="Is a directory"):
        read(tmp_path)
    with pytest.raises(InputError, match="--encoding klingon"):
        read(save(LINE), encoding="klingon")
    with pytest.raises(InputError, match=r"no column is named 'gold' \(--label-column\)"):
        read(save(LINE), label_column="gold")


@pytest.mark.parametrize(
    ("module", "limit", "content"),
    [
        (sources, "MAX_BYTES", LINE * 500),
        (sources, "MAX_BYTES", PACKED),
        (sources, "MAX_LINES", gzip.compress(b"\n" * 2000)),
        (sources, "MAX_LINE", "a" * 2000),
        (json_rows, "MAX_LINE", "[\n" + ",".join([LINE] * 500) + "]"),
        (rows, "MAX_TEXT", LINE.replace("A", "a" * 2000)),
    ],
    ids=["bytes", "unpacked bytes", "lines", "line", "document", "text"],
)
def test_limits(save, monkeypatch, module, limit, content):
    monkeypatch.setattr(module, limit, 1000)
    with pytest.raises(InputError, match="limit of 1,000"):
        read(save(content))


def test_standard_input_and_digest(monkeypatch, save):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PACKED)))
    dataset = read("-")
    assert (len(dataset), dataset.origin) == (500, "standard input")
    assert dataset.digest == read(save(PACKED)).digest == hashlib.sha256(PACKED).hexdigest()


def test_a_pipe_given_by_name():
    out, into = os.pipe()
    os.write(into, f"{HEADER}A,B,e\n".encode())
    os.close(into)
    assert read(f"/dev/fd/{out}")[0].hypothesis == "B"
    os.close(out)


@pytest.mark.parametrize(
    ("address", "request_made"),
    [
        ("hf://datasets/org/set/data/test.jsonl", ("org/set", "data/test.jsonl", None)),
        ("hf://datasets/org/set@v1/test.jsonl", ("org/set", "test.jsonl", "v1")),
        ("hf://datasets/org/set@refs/convert/parquet/a/0", ("org/set", "a/0", "refs/convert/parquet")),
        ("hf://datasets/org/set@refs%2Fpr%2F2/test.jsonl", ("org/set", "test.jsonl", "refs/pr/2")),
    ],
)
def test_hub_files(monkeypatch, save, address, request_made):
    requests = []

    def download(repo_id, filename, *, repo_type, revision):
        requests.append((repo_id, filename, revision, repo_type))
        return str(save(LINE))

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    dataset = read(address)
    assert (len(dataset), dataset.origin) == (1, address)
    assert requests == [(*request_made, "dataset")]


def test_hub_faults(monkeypatch):
    def download(*args, **options):
        raise ConnectionError("no route")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    with pytest.raises(InputError, match="cannot be fetched from the hub: no route"):
        read("hf://datasets/org/set/test.jsonl")
    with pytest.raises(InputError, match="name one data file"):
        read("hf://datasets/org/set")


def test_tables_know_nothing_of_nli(save):
    with open_source(save('\n{"input": [{"role": "user"}], "ideal": "A"}\n')) as source:
        assert list(read_table(source, ["input", "ideal"]).rows) == [(2, {"input": [{"role": "user"}], "ideal": "A"})]
