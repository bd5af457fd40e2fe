import json
from dataclasses import replace
from random import Random

import pytest
import torch
import transformers

from logicforms import evaluate
from logicforms.corpus.dataset import Dataset
from logicforms.errors import InputError
from logicforms.models.checkpoint import find_checkpoint
from logicforms.progress import no_progress
from logicforms.records import ChatQuestion, Example, Message, Question
from logicforms.training.classification import Classification
from logicforms.training.instruction import IGNORED, Instruction
from logicforms.training.packed import packed_logits
from logicforms.training.settings import Settings
from logicforms.training.training import train

QUICK = {"epochs": 12, "learning_rate": 1e-2, "dropout": False, "precision": "fp32", "train_embeddings": True}
TEMPLATE = (
    "{% for m in messages %}{{ 'user' if m.role == 'user' else 'bot' }} {{ m.content }} </s> {% endfor %}"
    "{% if add_generation_prompt %}bot {% endif %}"
)


def labels_of(folder):
    return list(transformers.AutoConfig.from_pretrained(folder).id2label.values())


def accuracy(data, model, **options):
    return evaluate(data, model, cache=False, **options).overall.score


@pytest.mark.parametrize("model_type", ["roberta", "distilbert"])
def test_a_classifier_learns_and_keeps_its_label_order(tiny, pairs, tmp_path, model_type):
    order = ["CONTRADICTION", "ENTAILMENT", "NEUTRAL"]
    model = tiny(model_type, labels=order)
    trained = train(pairs, model, tmp_path / "out", validation=pairs[:9], **QUICK)
    assert accuracy(pairs, model) < 0.5 and accuracy(pairs, trained) == 1
    assert labels_of(trained) == order
    assert [scores["epoch"] for scores in trained.record["validation"]] == list(range(1, 13))
    assert trained.record["validation"][-1]["accuracy"] == 1
    plain = transformers.pipeline("text-classification", str(trained))
    assert plain({"text": "cat runs", "text_pair": "dog blue"})["label"] == "CONTRADICTION"


@pytest.mark.parametrize("model_type", ["bert", "roberta"])
def test_the_packed_pass_has_the_gradients_of_the_stock_one(tiny, tokenizer, pairs, model_type):
    network = transformers.AutoModelForSequenceClassification.from_pretrained(tiny(model_type, initializer_range=0.3))
    texts = [pair.premise for pair in pairs[:7]], [pair.hypothesis for pair in pairs[:7]]
    batch = tokenizer(*texts, padding=True, return_tensors="pt")
    stock, packed = network(**batch).logits, packed_logits(network, batch)
    torch.testing.assert_close(packed, stock, atol=1e-4, rtol=1e-4)
    gradients = [torch.autograd.grad(logits.square().sum(), list(network.parameters())) for logits in (stock, packed)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(("model_type", "head"), [("bert", "ForMaskedLM"), ("gpt2", "ForCausalLM")])
def test_a_pretrained_model_gets_a_head(tiny, pairs, tmp_path, model_type, head):
    trained = train(pairs, tiny(model_type, head), tmp_path / "out", task="classification", **QUICK)
    assert labels_of(trained) == ["entailment", "neutral", "contradiction"]
    assert accuracy(pairs, trained) == 1


def test_two_way_data_suits_a_three_way_head_and_shapes_a_new_one(tiny, pairs, tmp_path):
    two_way = [pair if pair.label == "entailment" else replace(pair, label="not_entailment") for pair in pairs]
    kept = train(two_way, tiny(), tmp_path / "kept", **QUICK)
    new = train(two_way, tiny(), tmp_path / "new", new_head=True, **QUICK)
    assert (len(labels_of(kept)), labels_of(new)) == (3, ["entailment", "not_entailment"])
    assert accuracy(two_way, kept) == accuracy(two_way, new) == 1


def test_unnamed_outputs_are_refused_until_they_are_named(tiny, pairs, tmp_path):
    model = tiny(labels=["LABEL_0", "LABEL_1", "LABEL_2"])
    with pytest.raises(InputError, match=r"--labels.*--new-head"):
        train(pairs, model, tmp_path / "out")
    trained = train(pairs, model, tmp_path / "out", labels="neutral,contradiction,entailment", epochs=0.1)
    assert labels_of(trained) == ["neutral", "contradiction", "entailment"] and not trained.record["new_head"]


def test_a_label_that_the_head_lacks_is_refused(tiny, pairs, tmp_path):
    with pytest.raises(InputError, match="the label neutral, which the model lacks"):
        train(pairs, tiny(labels=["entailment", "contradiction"]), tmp_path / "out")


def test_an_encoder_learns_questions_with_different_numbers_of_options(tiny, pairs, tmp_path):
    chance, questions = Random(0), []
    for pair in pairs:
        options = chance.sample(["red", "green", "blue"][: chance.choice((2, 3))], 2)
        options = [*options, "red"] if "red" not in options else options
        questions.append(Question(pair.id, pair.premise, "dog", tuple(options), "ABC"[options.index("red")]))
    trained = train(questions, tiny("roberta", "ForMaskedLM"), tmp_path / "out", **QUICK)
    assert {len(question.options) for question in questions} == {2, 3}
    assert accuracy(questions, trained) == 1
    assert transformers.AutoConfig.from_pretrained(trained).architectures == ["RobertaForMultipleChoice"]


@pytest.mark.parametrize(("model_type", "head"), [("t5", "ForSeq2SeqLM"), ("llama", "ForCausalLM")])
def test_a_writer_learns_to_answer_as_evaluate_asks_and_to_stop(tiny, pairs, tmp_path, model_type, head):
    data = [replace(pair, premise="cat") for pair in pairs if pair.label != "neutral"]
    options = QUICK | {"epochs": 12, "batch_size": 4, "learning_rate": 1e-2 if model_type == "t5" else 5e-3}
    run = evaluate(data, train(data, tiny(model_type, head), tmp_path / "out", **options), cache=False)
    assert run.overall.score == 1
    assert all(len(outcome.reply.split()) == 1 for outcome in run.outcomes)


def test_only_the_last_reply_of_a_chat_counts(tiny, tokenizer):
    model = tiny("llama", "ForCausalLM")
    (model / "chat_template.jinja").write_text(TEMPLATE)
    turns = [("user", "dog runs"), ("assistant", "no"), ("user", "cat"), ("assistant", "red Answer : A")]
    chats = [
        ChatQuestion("1", "", "", ("x", "y"), "A", messages=tuple(Message(*turn) for turn in turns[start:]))
        for start in (0, 2)
    ]
    task = Instruction(find_checkpoint(str(model)), [], Settings(precision="fp32"))
    batch = task.collate(task.examples(Dataset(questions=tuple(chats))))
    ids, labels = batch["input_ids"][0], batch["labels"][0]
    assert tokenizer.decode(ids) == "user dog runs </s> bot no </s> user cat </s> bot red Answer : A"
    assert tokenizer.decode(labels[labels != IGNORED]) == "red Answer : A </s>"
    whole = torch.cat([ids, labels[-1:]])[None]
    stock = task.network(whole, labels=torch.cat([torch.tensor([IGNORED]), labels])[None]).loss
    torch.testing.assert_close(task.judge(batch)[0][0], stock)


@pytest.mark.parametrize(
    ("model_type", "head"), [("roberta", "ForSequenceClassification"), ("t5", "ForSeq2SeqLM"), ("gpt2", "ForCausalLM")]
)
def test_lora_is_merged_into_a_plain_model(tiny, pairs, tmp_path, model_type, head):
    model = tiny(model_type, head)
    trained = train(pairs, model, tmp_path / "out", lora=2, epochs=1, learning_rate=1e-2)
    before, after = (getattr(transformers, f"AutoModel{head}").from_pretrained(each) for each in (model, trained))
    changes = {name: after.state_dict()[name] - old for name, old in before.state_dict().items()}
    ranks = {
        name: int(torch.linalg.matrix_rank(change, atol=1e-5)) for name, change in changes.items() if change.ndim == 2
    }
    assert {rank for name, rank in ranks.items() if "classifier" not in name} <= {0, 1, 2} and 2 in ranks.values()
    assert not any(change.any() for name, change in changes.items() if "norm" in name.lower())
    assert all(change.any() for name, change in changes.items() if "classifier" in name)
    assert not list(trained.folder.glob("adapter*"))
    assert json.loads((trained.folder / "training.json").read_text())["settings"]["lora"] == 2


def as_logic(pair):
    return Example(pair.id, pair.premise, pair.hypothesis, pair.label, "rule", "a |- a", pair.id, 1, pair.id, ())


def test_beside_logic_a_classifier_is_held_to_the_rows_that_it_knows_and_learns_those_that_it_does_not(
    tiny, pairs, tmp_path
):
    learned = train([*pairs[3:], *map(as_logic, pairs[:3])], tiny(), tmp_path / "learned", **QUICK)
    assert learned.record["rehearsed"] == 0 and accuracy(pairs, learned) == 1

    task = Classification(find_checkpoint(str(learned)), [], Settings(precision="fp32", way_back=0.25))
    mislabelled = replace(pairs[0], label="neutral")
    examples = task.begin(task.examples(Dataset((mislabelled, *pairs, as_logic(mislabelled)))), no_progress)
    losses = task.judge(task.collate(examples))[0]
    assert task.rehearsed == 61 and losses[:-1].max() < 1e-4 and losses[-1] > 1

    bias = task.network.classifier.out_proj.bias
    first = bias.detach().clone()
    bias.data += 1
    task.end()
    torch.testing.assert_close(bias.detach(), first + 0.75)
