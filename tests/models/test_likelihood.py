import pytest
import torch

import logicforms
from logicforms.errors import InputError
from logicforms.records import TRUTH_VALUES, Pair, Question

OPTIONS = ["yes", "the old baker did it", "no one"]
# They share an opening, then all but their ends, then nothing but the first token.
PROMPTS = ["Read this and say who did it: a cook?", "Read this and say who did it: a", "Read this and say", "Who?"]
SEQ2SEQ = {"decoder_start_token_id": 2, "initializer_factor": 0.5}


def one_at_a_time(network, tokenizer, prompt, option):
    if network.config.is_encoder_decoder:
        ending = tokenizer(option, add_special_tokens=False).input_ids
        logits = network(**tokenizer(prompt, return_tensors="pt"), labels=torch.tensor([ending])).logits[0]
    else:
        ending = tokenizer(f" {option}", add_special_tokens=False).input_ids
        logits = network(torch.tensor([tokenizer(prompt).input_ids[:-1] + ending[:-1]])).logits[0, -len(ending) :]
    return logits.log_softmax(-1)[range(len(ending)), ending].sum().item()


@pytest.mark.parametrize(
    ("model_type", "auto_class", "settings"),
    [
        ("gpt2", "AutoModelForCausalLM", {}),
        ("llama", "AutoModelForCausalLM", {}),
        ("mistral", "AutoModelForCausalLM", {"sliding_window": 4, "num_key_value_heads": 2}),
        ("mamba", "AutoModelForCausalLM", {}),
        ("t5", "AutoModelForSeq2SeqLM", SEQ2SEQ | {"d_ff": 32, "d_kv": 8, "num_decoder_layers": 2}),
    ],
)
def test_sharing_a_prompt_changes_no_likelihood(save_tiny, tokenizer, model_type, auto_class, settings):
    folder, network = save_tiny(model_type, auto_class, **settings)
    replies = logicforms.load_model(folder, cache=False).score((prompt, OPTIONS) for prompt in PROMPTS)
    for prompt, reply in zip(PROMPTS, replies, strict=True):
        expected = [one_at_a_time(network, tokenizer, prompt, option) for option in OPTIONS]
        assert reply.scores == pytest.approx(expected, abs=2e-3)


def test_a_passage_is_read_once_and_a_shared_opening_once_in_all(save_tiny):
    model = logicforms.load_model(save_tiny("llama", "AutoModelForCausalLM")[0], cache=False)
    read = []
    model.backend.network.get_input_embeddings().register_forward_hook(lambda _, ids, __: read.append(ids[0].numel()))
    model.score([("word " * 40 + ending, ["a", "b", "c", "d"]) for ending in ("one", "two")])
    assert read == [42, 1]


def test_a_prompt_that_is_too_long_is_cut_and_counted(save_tiny):
    model = logicforms.load_model(save_tiny("gpt2", "AutoModelForCausalLM")[0], cache=False)
    [reply] = model.score([("word " * 200, ["a b c", "long " * 100])])
    assert (reply.status, reply.input_truncated, len(reply.scores)) == ("ok", True, 2)


@pytest.mark.parametrize("scheme", ["likelihood", "likelihood-per-character", "letter"])
def test_each_scheme_answers_questions_and_pairs(save_tiny, scheme):
    folder, _ = save_tiny("llama", "AutoModelForCausalLM", max_position_embeddings=256)
    data = [[Question("q", "Ann bakes.", "Who?", tuple(OPTIONS), "B")], [Pair("p", "A.", "B.", "neutral")]]
    run = logicforms.evaluate(data, folder, scheme=scheme)
    for outcome in run.outcomes:
        scores = {name: float(score) for name, score in map(str.split, outcome.reply.split(", "))}
        assert (len(scores), outcome.prediction) == (3, max(scores, key=scores.get))
    assert f"scheme:{scheme}" in run.signature


def test_a_multiple_choice_head_gives_what_transformers_gives(save_tiny, tokenizer):
    folder, network = save_tiny("roberta", "AutoModelForMultipleChoice")
    questions = [
        Question("1", "Ann bakes bread.", "Who bakes?", tuple(OPTIONS), "B"),
        Question("2", "It rains.", "Is it wet?", TRUTH_VALUES, "true"),
    ]
    model = logicforms.load_model(folder, precision="fp32")
    run = logicforms.evaluate([questions, [Pair("3", "A.", "B.", "neutral")]], model)
    for question, answers, outcome in zip(questions, ("ABC", TRUTH_VALUES), run.outcomes, strict=True):
        pairs = [(question.context, f"{question.question} {option}") for option in question.options]
        batch = tokenizer(*map(list, zip(*pairs, strict=True)), padding=True, return_tensors="pt")
        shares = network(**{name: rows[None] for name, rows in batch.items()}).logits[0].softmax(-1)
        assert outcome.prediction == answers[shares.argmax()]
        assert outcome.confidence == pytest.approx(shares.max().item(), abs=1e-3)
    assert list(run.summary["skipped"].values()) == [1]
    with pytest.raises(InputError, match="cannot label pairs"):
        logicforms.evaluate([Pair("3", "A.", "B.", "neutral")], model)
