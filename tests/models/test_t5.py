"""The packed T5 and the first-token readings give what plain transformers gives."""

import numpy as np
import pytest
import torch

import logicforms
from logicforms.models.backend import BeamDecoding, Decoding, Probing, messages_of
from logicforms.models.first_token import FirstTokens
from logicforms.progress import no_progress

PROMPTS = ["The sky", "One day, long ago and far away, a", "Two", "Six", "A dog runs. " * 40, "It is late"]
WORDS = ["yes", "no", "no idea at all", "no way", "entailment"]
SEQ2SEQ = {"decoder_start_token_id": 1, "eos_token_id": 2}
T5 = SEQ2SEQ | {"d_model": 16, "d_kv": 6, "d_ff": 32, "num_layers": 2, "num_heads": 2, "max_position_embeddings": 512}
GATED = T5 | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}
BART = SEQ2SEQ | {"decoder_layers": 1, "decoder_attention_heads": 2, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}


def plainly(network, tokenizer, prompt, **options):
    tokens = network.generate(**tokenizer(prompt, return_tensors="pt"), do_sample=False, **options)[0]
    start = 1 if network.config.is_encoder_decoder else len(tokenizer(prompt)["input_ids"])
    return tokenizer.decode(tokens[start:], skip_special_tokens=True).strip()


@pytest.mark.parametrize("beams", [1, 3])
@pytest.mark.parametrize(("kind", "settings"), [("t5", GATED), ("gpt2", SEQ2SEQ)], ids=["gated t5", "causal"])
def test_search_on_random_weights(save_tiny, tokenizer, kind, settings, beams):
    folder, network = save_tiny(kind, f"AutoModelFor{'Causal' if kind == 'gpt2' else 'Seq2Seq'}LM", **settings)
    prompts = PROMPTS[:4]
    decoding = BeamDecoding(18, beams=beams) if beams > 1 else Decoding(18)
    replies = logicforms.load_model(folder).complete(prompts, decoding)
    expected = [plainly(network, tokenizer, prompt, max_new_tokens=18, num_beams=beams) for prompt in prompts]
    assert [reply.text for reply in replies] == expected


def test_search_on_the_real_t5_whose_replies_end_at_different_steps():
    model = logicforms.load_model("google-t5/t5-small")
    prompts = [
        "mnli hypothesis: An animal moves. premise: A dog runs.",
        "mnli hypothesis: No dog runs. premise: A dog runs.",
        "mnli hypothesis: The dog is old. premise: A dog runs across the wide green field behind the school.",
        "stsb sentence1: A dog runs. sentence2: A dog is running.",
        "translate English to German: The small house by the river is very old and very cold.",
    ]
    network, tokenizer = model.backend.network, model.backend.tokenizer
    for beams, decoding in ((1, Decoding(6)), (2, BeamDecoding(6, beams=2))):
        replies = model.complete(prompts, decoding)
        output = network.generate(
            **tokenizer(prompts, return_tensors="pt", padding=True), max_new_tokens=6, num_beams=beams
        )
        assert [reply.text for reply in replies] == tokenizer.batch_decode(output, skip_special_tokens=True)
        assert [reply.status for reply in replies] == ["ok"] * 4 + ["truncated"]


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("t5", T5),
        ("t5", GATED),
        ("bart", BART),
        ("gpt2", {}),
        ("gemma2", {"num_key_value_heads": 1, "head_dim": 8, "final_logit_softcapping": 1.0}),
    ],
    ids=["t5", "gated t5", "bart", "gpt2", "capped logits"],
)
def test_first_tokens_give_the_likelihoods_of_a_plain_forward_pass(save_tiny, kind, settings):
    is_seq2seq = kind in ("t5", "bart")
    folder, network = save_tiny(kind, f"AutoModelFor{'Seq2Seq' if is_seq2seq else 'Causal'}LM", **settings)
    model = logicforms.load_model(folder)
    prompts = PROMPTS if kind == "t5" else PROMPTS[:3]
    read = FirstTokens(model, prompts, WORDS, no_progress)
    logits = np.concatenate(list(read.logits()))
    for row, prompt in enumerate(prompts):
        [prepared] = model.backend.prepare([messages_of(prompt)], Probing(("a",)))
        opening = prepared.payload[0]
        for word in WORDS:
            tokens = list(read.tokens[word])
            inputs = {"input_ids": opening + tokens[:-1]}
            if is_seq2seq:
                inputs = {"input_ids": opening, "decoder_input_ids": [1, *tokens[:-1]]}
            with torch.no_grad():
                steps = network(**{name: torch.tensor([ids]) for name, ids in inputs.items()}).logits[0, -len(tokens) :]
            expected = steps.log_softmax(-1)[range(len(tokens)), tokens].sum().item()
            assert read.word_scores(word)[row] == pytest.approx(expected, abs=2e-3)
        np.testing.assert_allclose(logits[row], steps[0], atol=2e-3)


def test_other_words_of_one_token_come_from_the_cache(save_tiny):
    folder, _ = save_tiny("gpt2", "AutoModelForCausalLM")
    first = FirstTokens(logicforms.load_model(folder), PROMPTS[:3], ["yes", "no"], no_progress)
    model = logicforms.load_model(folder)
    second = FirstTokens(model, PROMPTS[:3], ["true", "no", "entailment"], no_progress)
    assert model.usage.computed == 0
    assert list(second.word_scores("no")) == list(first.word_scores("no"))
