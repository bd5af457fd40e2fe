import json

import pytest
import torch

import logicforms
from logicforms.errors import InputError, ModelError
from logicforms.models import classifier, products
from logicforms.models.packed import can_pack

PAIRS = [
    ("A dog runs.", "An animal moves."),
    ("The old clock in the hall struck nine, and nobody looked up.", "A clock struck."),
    ("A cat naps.", "An animal rests."),
    ("Rain.", "It is dry."),
    ("A dog sits.", "An animal moves."),
]


def scores(model, pairs=PAIRS):
    return torch.tensor([reply.scores for reply in model.classify(pairs)])


@pytest.mark.parametrize(
    ("model_type", "settings", "packed"),
    [
        ("bert", {}, True),
        ("roberta", {}, True),
        ("xlm-roberta", {}, True),
        ("camembert", {}, True),
        ("bert", {"hidden_act": "relu"}, False),
        ("deberta-v2", {"pooler_hidden_size": 16}, False),
        ("bart", {"decoder_layers": 1, "decoder_attention_heads": 2, "init_std": 0.3}, False),
        ("gpt2", {"pad_token_id": None}, False),
    ],
)
def test_logits_equal_those_of_transformers_one_pair_at_a_time(save_tiny, tokenizer, model_type, settings, packed):
    folder, network = save_tiny(model_type, **settings)
    model = logicforms.load_model(folder, device="cpu", precision="fp32")
    with torch.no_grad():
        expected = torch.cat([network(**tokenizer(*pair, return_tensors="pt")).logits for pair in PAIRS])
    torch.testing.assert_close(scores(model), expected, atol=1e-4, rtol=1e-4)
    assert can_pack(model.backend.network) == packed


@pytest.mark.parametrize(("rows", "depth", "width"), [(8, 6, 10), (9, 6, 4), (8, 5, 4), (8, 4, 5), (1, 4, 4)])
def test_strassens_method_gives_the_plain_product(monkeypatch, rows, depth, width):
    monkeypatch.setattr(products, "_STRASSEN_ROWS", 1)
    monkeypatch.setattr(products, "_STRASSEN_WIDTH", 1)
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: "AVX2")
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    torch.manual_seed(0)
    inputs, weight, bias = (torch.randint(-9, 9, shape).float() for shape in ((rows, depth), (width, depth), (width,)))
    result = products.Products(torch.float32).linear(inputs, weight.T, bias, "result")
    assert torch.equal(result, inputs @ weight.T + bias)


def test_segment_ids_reach_a_packed_bert(save_tiny):
    from transformers import AutoTokenizer

    folder, network = save_tiny("bert", pad_token_id=0)
    wordpiece = AutoTokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    wordpiece.save_pretrained(folder)
    batch = wordpiece(*map(list, zip(*PAIRS, strict=True)), padding=True, return_tensors="pt")
    assert batch["token_type_ids"].any()
    model = logicforms.load_model(folder, device="cpu", precision="fp32")
    torch.testing.assert_close(scores(model), network(**batch).logits.detach(), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("model_type", ["roberta", "electra"])
def test_bf16_keeps_the_labels_of_fp32_by_scoring_near_ties_again(save_tiny, monkeypatch, model_type):
    folder, _ = save_tiny(model_type, initializer_range=0.2)
    pairs = [(f"{a} dogs run", f"{b} cats" + " nap" * (a % 5)) for a in range(12) for b in range(10)]
    exact = scores(logicforms.load_model(folder, precision="fp32"), pairs)
    best = exact.topk(2).values
    gaps = best[:, 0] - best[:, 1]
    monkeypatch.setattr(classifier, "NEAR_TIE", float(gaps.median()))
    monkeypatch.setattr(classifier, "PACKED_SHARE", 1)
    quick = scores(logicforms.load_model(folder, precision="bf16"), pairs)
    errors = (quick - exact).abs().amax(1)
    assert errors[gaps < gaps.quantile(0.2)].max() < 1e-5 < errors.max()
    assert torch.equal(quick.argmax(1), exact.argmax(1))


@pytest.mark.parametrize(("model_type", "limit"), [("roberta", 64), ("bert", 66)])
def test_long_inputs_are_cut_to_the_positions_and_flagged_also_from_the_cache(save_tiny, model_type, limit):
    folder, _ = save_tiny(model_type)
    for _ in range(2):
        long, short = logicforms.load_model(folder).classify([("word " * 500, "A dog runs."), PAIRS[0]])
        assert (long.input_truncated, long.input_tokens, short.input_truncated) == (True, limit, False)


def test_control_tokens_in_a_text_stay_text(save_tiny):
    # BART refuses a batch whose rows differ in their number of </s>.
    folder, _ = save_tiny("bart", decoder_layers=1, decoder_attention_heads=2)
    replies = logicforms.load_model(folder).classify([("<s>old</s> new <pad>", "new"), PAIRS[0]])
    assert [reply.status for reply in replies] == ["ok", "ok"]


def test_a_model_retrained_in_its_folder_gets_no_old_replies(save_tiny):
    folder, _ = save_tiny("roberta")
    before = scores(logicforms.load_model(folder))
    unchanged, stale = logicforms.load_model(folder), logicforms.load_model(folder)
    assert torch.equal(scores(unchanged), before)
    assert "network" not in vars(unchanged.backend)

    save_tiny("roberta", seed=1)
    assert not torch.allclose(scores(logicforms.load_model(folder)), before)
    with pytest.raises(ModelError, match="has changed"):
        stale.classify([("New.", "Pair.")])


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_head_that_would_be_random_is_refused(save_tiny):
    folder, _ = save_tiny("roberta", "AutoModel")
    with pytest.raises(InputError, match="neither a sequence classifier"):
        logicforms.load_model(folder)
    edit_config(folder, architectures=["RobertaForSequenceClassification"])
    with pytest.raises(ModelError, match="lacks weights"):
        logicforms.load_model(folder).classify(PAIRS)


def test_a_models_own_code_is_not_run_unasked(save_tiny):
    folder, _ = save_tiny("roberta")
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "own.Config", "AutoModelForSequenceClassification": "own.Model"}
    edit_config(folder, model_type="own", auto_map=classes)
    with pytest.raises(ModelError, match="--trust-remote-code"):
        logicforms.load_model(folder).classify(PAIRS)
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(("pattern", "message"), [("tokenizer*", "tokenizer"), ("model.*", "cannot load")])
def test_a_folder_with_files_missing_is_refused(save_tiny, pattern, message):
    folder, _ = save_tiny("roberta")
    for path in folder.glob(pattern):
        path.unlink()
    with pytest.raises(ModelError, match=message):
        logicforms.load_model(folder).classify(PAIRS)


def test_a_path_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no config\.json"):
        logicforms.load_model(tmp_path)
    with pytest.raises(InputError, match="not a folder"):
        logicforms.load_model(tmp_path / "absent")
