import pytest

import logicforms
from logicforms.errors import InputError
from logicforms.models.backend import Decoding
from logicforms.models.loading import load_similarity

PROMPTS = ["The sky", "One day, long ago and far away, a", "Two"]


@pytest.fixture
def causal(save_tiny):
    folder, network = save_tiny("gpt2", "AutoModelForCausalLM", eos_token_id=2, bos_token_id=0)
    return logicforms.load_model(folder, cache=False), network


def test_a_batch_gives_what_greedy_decoding_gives_alone(causal, tokenizer):
    model, network = causal
    for prompt, reply in zip(PROMPTS, model.complete(PROMPTS, Decoding(max_tokens=5)), strict=True):
        batch = tokenizer(prompt, return_tensors="pt")
        tokens = network.generate(**batch, max_new_tokens=5, do_sample=False)[0, -5:]
        assert (reply.text, reply.status) == (tokenizer.decode(tokens).strip(), "truncated")


def test_samples_depend_on_the_seed_and_not_on_the_batch(causal):
    model, _ = causal
    decoding = Decoding(max_tokens=5, temperature=1.0)
    together = model.complete(PROMPTS, decoding)
    assert model.complete(PROMPTS[2:], decoding) == together[2:]
    assert model.complete(PROMPTS, Decoding(max_tokens=5, temperature=1.0, seed=1)) != together


def test_a_long_prompt_leaves_room_for_the_reply(causal):
    model, _ = causal
    [reply] = model.complete(["word " * 200], Decoding(max_tokens=6))
    assert (reply.input_truncated, reply.input_tokens, reply.output_tokens) == (True, 60, 6)
    with pytest.raises(InputError, match="no room"):
        model.complete(["word"], Decoding(max_tokens=100))


def test_a_real_chat_model_gets_its_template():
    model = logicforms.load_model("HuggingFaceTB/SmolLM2-135M-Instruct")
    [reply] = model.complete(["What is the capital of France?"], Decoding(max_tokens=12))
    assert "Paris" in reply.text
    assert reply.status == "ok"


@pytest.mark.parametrize("measure", ["bertscore", "embedding_similarity"])
def test_similarity_ranks_a_paraphrase_between_a_copy_and_a_stranger(measure):
    model = load_similarity(measure, "sentence-transformers/all-MiniLM-L6-v2")
    others = ["A dog runs.", "A puppy is running.", "Interest rates rose again in the spring."]
    copy, paraphrase, stranger = (reply.scores[0] for reply in model.ask([("A dog runs.", x) for x in others], None))
    assert copy == pytest.approx(1, abs=1e-4)
    assert copy > paraphrase > stranger
