import json
import sys
from collections import Counter
from itertools import chain

import pytest
from safetensors.torch import load_file, save_file

from logicforms.cli import main
from logicforms.errors import InputError, ModelError
from logicforms.training.batches import pieces, schedule
from logicforms.training.conversations import read_conversations
from logicforms.training.data import splits_of
from logicforms.training.task import Encoded
from logicforms.training.training import train


def weights(trained):
    return (trained.folder / "model.safetensors").read_bytes()


def stop_at(step):
    def progress(stage, done, total):
        if (stage, done) == ("Training", step):
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("lora", [None, 2])
def test_an_interrupted_run_resumes_to_the_same_weights(tiny, pair_file, tmp_path, lora):
    model, out = tiny("bert"), tmp_path / "cut"
    stored = load_file(model / "model.safetensors")
    as_in_2018 = {name.replace("LayerNorm.weight", "LayerNorm.gamma"): values for name, values in stored.items()}
    save_file(as_in_2018, model / "model.safetensors", {"format": "pt"})
    options = {"epochs": 2, "dropout": True, "lora": lora, "learning_rate": 1e-3, "validation": pair_file}
    whole = train(pair_file, model, tmp_path / "whole", **options)
    with pytest.raises(KeyboardInterrupt):
        train(pair_file, model, out, checkpoint_minutes=0, progress=stop_at(8), **options)
    assert not (out / "config.json").exists()
    with pytest.raises(InputError, match="unfinished run that differs in seed"):
        train(pair_file, model, out, seed=1, **options)
    (out / "unfinished-training" / "checkpoint-8").mkdir()
    resumed = train(pair_file, model, out, **options)
    assert resumed.record["resumed_at"] == 7 and weights(resumed) == weights(whole)
    assert resumed.record["validation"] == whole.record["validation"]
    assert not (out / "unfinished-training").exists()


def test_a_model_is_replaced_only_when_asked_and_never_by_its_own_training(tiny, pair_file, tmp_path):
    model, out = tiny(), tmp_path / "out"
    first = weights(train(pair_file, model, out, epochs=1))
    (out / "notes.txt").write_text("mine")
    (out / "pytorch_model.bin").write_text("stale")
    with pytest.raises(InputError, match="--overwrite"):
        train(pair_file, model, out)
    with pytest.raises(KeyboardInterrupt):
        train(pair_file, model, out, overwrite=True, progress=stop_at(2))
    assert (out / "model.safetensors").read_bytes() == first
    assert weights(train(pair_file, model, out, overwrite=True, epochs=1, seed=1)) != first
    assert (out / "notes.txt").exists() and not (out / "pytorch_model.bin").exists()
    with pytest.raises(InputError, match="overwrite the model that is trained"):
        train(pair_file, model, model / ".." / model.name, overwrite=True)


def test_a_run_that_diverges_leaves_nothing(tiny, pair_file, tmp_path):
    with pytest.raises(ModelError, match="not finite"):
        train(pair_file, tiny(initializer_range=1e30), tmp_path / "new" / "out")
    assert not (tmp_path / "new").exists()


def test_any_chat_file_trains_a_writer_and_a_faulty_line_is_named(tiny, tmp_path):
    chat = json.dumps({"messages": [{"role": "user", "content": "dog"}, {"role": "assistant", "content": "runs"}]})
    path, writer = tmp_path / "chats.jsonl", tiny("llama", "ForCausalLM")
    path.write_text(f"\ufeff{chat}\r\n\r\n{chat}\r\n", encoding="utf-8")
    assert train(path, writer, tmp_path / "out").record["examples"] == 2
    path.write_text(f"[{chat.replace('assistant', 'Assistant')},\n{chat}]")
    assert [each.messages[-1].role for each in read_conversations(path, None)] == ["assistant"] * 2
    with pytest.raises(InputError, match="only chats"):
        train(path, tiny(), tmp_path / "other")
    path.write_text(f"{chat}\n{chat.replace('assistant', 'user')}\n")
    with pytest.raises(InputError, match="line 2: the messages must"):
        train(path, writer, tmp_path / "other")


def test_a_folder_gives_its_training_and_validation_files_but_never_its_test(tmp_path):
    for name in ("snli_train.jsonl", "dev.jsonl", "test.jsonl", "manifest.json", "extra.jsonl"):
        (tmp_path / name).write_text("{}")
    assert splits_of(tmp_path) == ([tmp_path / "snli_train.jsonl"], [tmp_path / "dev.jsonl"])


def test_steps_cover_each_epoch_keep_twins_together_and_waste_little_on_padding():
    examples = [Encoded(number, None, 10 + number // 3 * 7 % 200, group=str(number // 3)) for number in range(1800)]
    steps = schedule(examples, 12, 1.5, 0, by_length=True)
    assert len(steps) == 225 and sorted(each.inputs for each in chain(*steps[:150])) == list(range(1800))
    assert all(len({each.group for each in step}) == 4 for step in steps)
    padded = sum(len(step) * max(each.tokens for each in step) for step in steps)
    assert padded < 1.04 * sum(each.tokens for each in chain(*steps))
    assert steps[:75] != steps[150:] and steps != schedule(examples, 12, 1.5, 1, by_length=True)


def test_hard_logic_comes_late_and_other_rows_are_spread_evenly():
    examples = [Encoded(None, None, 10, difficulty=(0, 4, 9)[number % 3]) for number in range(7200)]
    steps = schedule(examples, 12, 1, 0, by_length=False)
    first, last = (Counter(each.difficulty for each in chain(*part)) for part in (steps[:100], steps[-100:]))
    assert first[4] > 2 * first[9] and last[9] > last[4] > 100
    assert 350 < first[0] < 450 and 350 < last[0] < 450


def test_pieces_keep_to_their_budget():
    examples = [Encoded(None, None, tokens) for tokens in (90, 10, 500, 20, 30)]
    sizes = [[[each.tokens for each in piece] for piece in pieces(examples, 150, pads=pads)] for pads in (True, False)]
    assert sizes == [[[10, 20, 30], [90], [500]], [[10, 20, 30, 90], [500]]]


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["logicforms", "train", *map(str, arguments)])
    with pytest.raises(SystemExit) as stopped:
        main()
    return stopped.value.code


def test_the_command_takes_the_papers_settings(tiny, pair_file, tmp_path, monkeypatch, capfd):
    paper = ["--epochs", 10, "--batch-size", 16, "--learning-rate", "5e-6", "--train-embeddings", "--max-length", 12]
    model = tiny()
    capfd.readouterr()
    assert run(monkeypatch, pair_file, "--model", model, "-o", tmp_path / "out", "--json", *paper) == 0
    printed = capfd.readouterr()
    record = json.loads(printed.out)
    assert (record["steps"], record["settings"]["learning_rate"], record["settings"]["dropout"]) == (40, 5e-6, True)
    assert f"{record['truncated']} examples were too long" in printed.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--epochs", "0"], "--epochs must be"),
        (["--learning-rate", "nan"], "--learning-rate must be"),
        (["--task", "poetry"], "--task is one of"),
        (["--task", "instruction"], "needs a model that writes text"),
        (["--task", "multiple-choice"], "items without options"),
        (["--cot"], "--cot does not apply"),
        (["--model", "openai:gpt"], "only a hub model or a folder"),
    ],
)
def test_bad_options_exit_2_and_leave_nothing(tiny, pair_file, tmp_path, monkeypatch, capfd, options, message):
    assert run(monkeypatch, pair_file, "--model", tiny(), "-o", tmp_path / "out", *options) == 2
    assert message in capfd.readouterr().err and not (tmp_path / "out").exists()
