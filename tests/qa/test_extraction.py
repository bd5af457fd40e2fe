import numpy as np
import pytest
import torch

import logicforms
from logicforms.errors import InputError
from logicforms.models.extractive import padded
from logicforms.models.packed import PackedEncoder
from logicforms.models.spans import best_spans
from logicforms.models.windows import Window, cut_windows
from logicforms.training.extraction import answer_positions


def decoded(starts, ends):
    """Position 0 is "no answer", 1 is the question, and the rest are the context's words."""
    context = "a b c d"
    window = Window({}, 2, [(index, index + 1) for index in range(0, 8, 2)], 0, 0)
    _, (start, end, *_), *_ = best_spans(context, [window], [np.array([starts, ends], np.float32).T])
    return context[start:end]


def test_the_best_span_is_joint_and_inside_the_context():
    assert decoded([0, 0, 0, 9, 0, 0], [0, 0, 0, 9, 0, 0]) == "b"
    assert decoded([0, 0, 0, 5, 0, 6], [0, 0, 7, 0, 6, 0]) == "b c"
    assert decoded([9, 9, 0, 0, 1, 0], [9, 9, 0, 0, 0, 1]) == "c d"


def test_answers_are_cut_from_the_context(reader, questions):
    run = logicforms.evaluate(questions, reader)
    assert [outcome.prediction for outcome in run.outcomes] == ["Ada Brook", "1901", "24–10"]
    assert (run.overall.score, run.summary["f1"]) == (1, 1)
    assert "Exact match" in str(logicforms.report(run))


def test_an_answer_beyond_the_first_window(reader, ask):
    context = "The weather stayed calm [SEP] all week. " * 40 + "Zoë Müller painted the bridge."
    question = ask("Who painted the bridge?", "Zoë Müller", context)
    (outcome,) = logicforms.evaluate([question], reader).outcomes
    assert outcome.prediction == "Zoë Müller" and not outcome.input_truncated

    tokenizer = reader.backend.tokenizer
    ((windows, _),) = cut_windows(tokenizer, [(question.question, context)], 384)
    assert [window.fields["input_ids"].count(tokenizer.sep_token_id) for window in windows] == [2, 2]
    assert answer_positions(question, windows[0]) == (0, 0)
    first, last = answer_positions(question, windows[1])
    assert tokenizer.decode(windows[1].fields["input_ids"][first : last + 1]) == "Zoë Müller"


@torch.inference_mode()
def test_packed_states_are_those_of_transformers(reader, questions):
    cut = cut_windows(reader.backend.tokenizer, [(each.question, each.context) for each in questions], 384)
    batch, network = padded([windows[0] for windows, _ in cut], 0), reader.backend.network
    stock = network.base_model(**batch).last_hidden_state[batch["attention_mask"].bool()]
    assert torch.allclose(PackedEncoder(network, torch.float32).states(batch), stock, atol=1e-3)


def test_abstaining_is_scored_apart(ask):
    data = [ask("Who built it?", "Ada Brook", may_abstain=True), ask("Who burnt it down?", "", may_abstain=True)]
    run = logicforms.evaluate(data, lambda question, context: {"answer": "", "score": 0.9})
    assert [(kind["name"], kind["score"]) for kind in run.summary["by_answerability"]] == [
        ("with an answer", 0),
        ("without an answer", 1),
    ]


def test_a_model_and_data_that_do_not_match_are_refused(reader, questions):
    with pytest.raises(InputError, match="needs SQuAD data"):
        logicforms.evaluate([logicforms.Pair("1", "A dog runs.", "A dog moves.", "entailment")], reader)
    with pytest.raises(InputError, match="needs an extractive model"):
        logicforms.evaluate(questions, logicforms.load_model(lambda prompt: "", prompted=True))
    with pytest.raises(InputError, match="--shots does not apply"):
        logicforms.evaluate(questions, reader, shots=2)


def test_training_teaches_a_tiny_model_its_answers(reader, questions, tmp_path):
    from transformers import DistilBertConfig, DistilBertForQuestionAnswering

    torch.manual_seed(0)
    tokenizer = reader.backend.tokenizer
    config = DistilBertConfig(vocab_size=len(tokenizer), dim=32, hidden_dim=32, n_layers=1, n_heads=2)
    for part in (DistilBertForQuestionAnswering(config), tokenizer):
        part.save_pretrained(tmp_path / "tiny")
    settings = {"epochs": 60, "learning_rate": 0.01, "dropout": False, "precision": "fp32"}
    trained = logicforms.train(questions[:1], tmp_path / "tiny", tmp_path / "out", **settings)
    assert logicforms.evaluate(questions[:1], trained).outcomes[0].prediction == "Ada Brook"
