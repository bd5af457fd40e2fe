import dataclasses
import json
import os
import stat
import subprocess
import sys

import pytest

import logicforms
from logicforms import read, write
from logicforms.corpus.fields import builder
from logicforms.corpus.manifest import FORMAT, manifest_path
from logicforms.corpus.output import refuse_overwriting
from logicforms.errors import InputError
from logicforms.records import Pair, Sentence

PAIR = Pair("1", "A", "B", "neutral")
LINE = b'{"id":"1","premise":"A","hypothesis":"B","label":"neutral"}\n'
SUFFIXES = [".jsonl", ".jsonl.gz", ".parquet"]


class Corpus:
    """Knows its manifest only once its rows have been taken."""

    def __iter__(self):
        yield PAIR
        self.rows = 1

    def manifest(self):
        return {"rows": self.rows}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_corpus_reads_back_and_writes_the_same_bytes(tmp_path, examples, suffix):
    first, second = tmp_path / f"first{suffix}", tmp_path / "new" / "folder" / f"second{suffix}"
    assert write(iter(examples), first) == 3
    assert list(read(first)) == examples
    write(read(first), second)
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("record", [PAIR, Pair("1", "A", "B", None), Sentence("1", "A")])
def test_plain_records_read_back(tmp_path, suffix, record):
    write([record], tmp_path / f"out{suffix}")
    assert list(read(tmp_path / f"out{suffix}")) == [record]


def test_a_corpus_of_one_line_is_not_taken_for_a_list_of_atoms(tmp_path, examples):
    write(examples[2:], tmp_path / "out")
    assert list(read(tmp_path / "out")) == examples[2:]


def test_unknown_keys_are_ignored_and_damaged_ones_refused(save, examples):
    row = dataclasses.asdict(examples[1])
    assert list(read(save(json.dumps(row | {"later": 1})))) == [examples[1]]
    with pytest.raises(InputError, match="line 1: depth: expected int, found 'deep'"):
        read(save(json.dumps(row | {"depth": "deep"})))


def test_fields_with_defaults_may_be_absent():
    @dataclasses.dataclass
    class Later:
        name: str
        steps: tuple[str, ...] = ()
        split: str | None = None

    assert builder(Later)({"name": "a"}) == Later("a")
    assert builder(Later)({"name": "a", "steps": ["b"], "split": None}) == Later("a", ("b",))


def test_parquet_does_not_drop_the_keys_of_later_records(tmp_path, examples):
    with pytest.raises(InputError, match="one kind"):
        write([PAIR, *examples], tmp_path / "out.parquet")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_failure_leaves_everything_as_it_was(tmp_path, save, suffix):
    def failing():
        yield from [PAIR] * 1000
        raise KeyboardInterrupt

    existing = save("precious", f"out{suffix}")
    for path in (existing, tmp_path / "new" / "folder" / f"out{suffix}"):
        with pytest.raises(KeyboardInterrupt):
            write(failing(), path)
    assert list(tmp_path.iterdir()) == [existing]
    assert existing.read_text() == "precious"


@pytest.mark.parametrize("name", ["out.csv", "out.JSON", "out.tsv.gz", "out.parquet.gz", "out.jsonl.zst"])
def test_misleading_names_are_refused(tmp_path, name):
    with pytest.raises(InputError, match=r"use \.jsonl"):
        write([PAIR], tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_unwritable_places(tmp_path, save):
    with pytest.raises(InputError, match="this is a folder"):
        write([PAIR], tmp_path)
    with pytest.raises(InputError, match="cannot be written"):
        write([PAIR], save("a file") / "out.jsonl")


def test_permissions_and_links_are_kept(tmp_path, save):
    ordinary, private, link = save("", "ordinary"), save("", "private"), tmp_path / "link"
    private.chmod(0o600)
    link.symlink_to(private)
    write([PAIR], link)
    write([PAIR], tmp_path / "new")
    assert link.is_symlink()
    assert (private.read_bytes(), stat.S_IMODE(private.stat().st_mode)) == (LINE, 0o600)
    assert (tmp_path / "new").stat().st_mode == ordinary.stat().st_mode


def test_streams_are_written_into_and_get_no_manifest(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    write(Corpus(), "pipe")
    write(Corpus(), "-")
    assert os.read(reader, 1000) == capsysbinary.readouterr().out == LINE
    os.close(reader)
    assert [(path.name, path.is_fifo()) for path in tmp_path.iterdir()] == [("pipe", True)]


def test_redirected_dev_stdout_is_not_replaced(save):
    log = save("earlier\n")
    code = "import logicforms as lf; lf.write([lf.Pair('1', 'A', 'B', 'neutral')], '/dev/stdout')"
    with log.open("ab") as stdout:
        subprocess.run([sys.executable, "-c", code], stdout=stdout, check=True)
    assert log.read_bytes() == b"earlier\n" + LINE


def test_an_input_is_not_overwritten_under_any_name(tmp_path, save):
    source = save("seeds")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for output in (source, tmp_path / "soft", tmp_path / "hard", tmp_path / "absent" / ".." / source.name):
        with pytest.raises(InputError, match="would overwrite the input"):
            refuse_overwriting(output, [None, "hf://datasets/a/b/c", source])
    refuse_overwriting(save("other", "other"), [source])


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_manifest(tmp_path, suffix):
    write(Corpus(), tmp_path / f"attacks.v2{suffix}")
    manifest = json.loads((tmp_path / "attacks.v2.manifest.json").read_text())
    assert manifest == {"format": FORMAT, "logicforms": logicforms.__version__, "rows": 1}


def test_a_later_format_is_refused(save):
    path = save(LINE, "out.jsonl")
    manifest_path(path).write_text("not JSON")
    assert list(read(path)) == [PAIR]
    manifest_path(path).write_text(json.dumps({"format": FORMAT + 1}))
    with pytest.raises(InputError, match="upgrade logicforms"):
        read(path)
