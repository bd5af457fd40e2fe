from collections import Counter

import pytest

from logicforms import augment, check
from logicforms.corpus.seeds import bundled_seeds
from logicforms.generators.formats import FORMATS, conversation
from logicforms.records import Question

SEEDS = bundled_seeds().pairs[:100]


def lines(n, **options):
    return augment(SEEDS, n, split=(1, 0, 0), **options).train


def test_exactly_one_option_follows_and_the_letters_are_balanced():
    questions = lines(40, format="multiple-choice", originals=False)
    assert Counter(question.answer for question in questions) == dict.fromkeys("ABCD", 10)
    for question in questions:
        verdicts = [check(formula).verdict for formula in question.formulas]
        assert sorted(verdicts) == ["contradiction", "entailment", "neutral", "neutral"]
        assert "ABCD"[verdicts.index("entailment")] == question.answer
        assert len(set(question.options)) == 4


def test_a_statement_is_true_if_it_follows():
    questions = lines(20, format="true-false", originals=False)
    assert Counter(question.answer for question in questions) == {"true": 10, "false": 10}
    assert all((check(each.formulas[0]).verdict == "entailment") == (each.answer == "true") for each in questions)


def test_a_chat_gives_its_reasons_before_its_answer_and_only_then_asks_for_them():
    for chat in lines(9, format="chat"):
        request, reply = chat.messages
        assert (request.role, reply.role) == ("user", "assistant")
        assert chat.premise in request.content and chat.hypothesis in request.content
        assert reply.content == f"{chat.rationale}\nAnswer: {chat.label}".lstrip()
        assert ("step by step" in request.content) == bool(chat.formula)


def test_any_question_becomes_a_conversation():
    request, reply = conversation(Question("1", "Ann is taller than Bo.", "Who is shorter?", ("Ann", "Bo"), "B"))
    assert "Who is shorter?\nA. Ann\nB. Bo\n" in request.content and reply.content == "Answer: B"


@pytest.mark.parametrize(("format", "parquet"), [*((name, False) for name in FORMATS), ("chat", True)])
def test_datasets_loads_the_folder_with_the_originals_in_it(format, parquet, tmp_path):
    datasets = pytest.importorskip("datasets")
    augment(SEEDS, 24, output=tmp_path / "set", format=format, parquet=parquet, depth=1, split=(2, 1, 1))
    loaded = datasets.load_dataset(str(tmp_path / "set"), cache_dir=str(tmp_path / "cache"))
    assert list(loaded) == ["train", "validation", "test"]
    assert sum(loaded.num_rows.values()) == 124
    assert loaded["train"].features == loaded["test"].features and "null" not in str(loaded["train"].features)
