"""Replies as models write them. All are model-written and model-labelled."""

import pytest

from logicforms.predictors.letters import read_letter
from logicforms.predictors.wording import Wording
from logicforms.records import TRUTH_VALUES, BenchmarkPair, Question

OPTIONS = ("the cook", "the judge", "the baker", "a pilot and a nurse")
THREE_WAY = BenchmarkPair("1", "It rains.", "It is wet.", "neutral", ideal="N")
TWO_WAY = BenchmarkPair("1", "It rains.", "It is wet.", "not_entailment", ideal="No")
TRUE_OR_FALSE = Question("1", "It rains.", "Is it wet?", TRUTH_VALUES, "true")


def read(item, reply, *, cot=False, complete=True):
    return Wording("instruction", [item], from_file=False, cot=cot, by_text=False).read(item, reply, complete=complete)


@pytest.mark.parametrize("reasoned", [False, True])
@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("ANSWER: C", "C"),
        ("C. the baker", "C"),
        ("(C).", "C"),
        ("**C**", "C"),
        ("Answer: C", "C"),
        ("I pick (A); (B) and (D) fail.", "A"),
        ("c", "C"),
        ("C)", "C"),
        ("'C'", "C"),
        ("C the baker", "C"),
        ("Option C", "C"),
        ("Option C: the baker", "C"),
        ("The baker.", "C"),
        ("a pilot and a nurse", "D"),
        ("The answer is the baker.", "C"),
        ("The answer is a pilot and a nurse.", "D"),
        ("The answer is A.", "A"),
        ("The answer is A because the cook lied.", "A"),
        ("Answer: A the cook", "A"),
        ("The correct option is (b).", "B"),
        ("The correct answer is option **D**.", "D"),
        ("The best answer would be B.", "B"),
        ("My choice: B", "B"),
        ("**Answer:**\n\nB. the judge", "B"),
        ("### Final Answer\nB", "B"),
        ('{"answer": "B"}', "B"),
        ("$\\boxed{\\text{B}}$", "B"),
        ("<answer>B</answer>", "B"),
        ("B is correct.", "B"),
        ("Option B is the most accurate.", "B"),
        ("I think it's B.", "B"),
        ("I think B.", "B"),
        ("C. the baker\nOnly he was there.", "C"),
        ("I think B lied.", None),
        ("如果选A，则矛盾。", None),
        ("I would say B", "B"),
        ("A is wrong, so B.", "B"),
        ("Not A. The answer is D.", "D"),
        ("Answer: A. Wait, that fails.\nFinal answer: D", "D"),
        ("A. fails\nB. fails\nC. holds\nD. fails\n\nC", "C"),
        ("A careful reading shows that the answer is D.", "D"),
        ("The answer is C. Option A is not the answer.", "C"),
        ("The answer is C. If the answer is A, the cook lied.", "C"),
        ("The answer is C. A tempting answer is B, but it fails.", "C"),
        ("Answer: C\n\nI would not choose A.", "C"),
        ("Answer: C\n\nOption A: fails. Answer B is too strong.", "C"),
        ("答案：C", "C"),
        ("答案是Ｃ。", "C"),
        ("正确答案为C选项", "C"),
        ("A项错误，故选C。", "C"),
        ("C。因为面包师在场。", "C"),
        ("C选项", "C"),
        ("选项C正确", "C"),
        ("", None),
        ("E", None),
        ("A or B", None),
        ("Answer: A or B", None),
        ("Answer: A, B", None),
        ("Answer: (A)/(C)", None),
        ("Both A and B are correct.", None),
        ("Either (A) or (B).", None),
        ("Is it B?", None),
        ("The answer is not B.", None),
        ("B is incorrect.", None),
        ("A man cannot be in two places.", None),
        ("The answer is a matter of taste.", None),
        ("I don't know.", None),
        ("None of the above.", None),
        ("Vitamin C helps.", None),
        ("A. the cook\nB. the judge\nC. the baker\nD. a pilot and a nurse", None),
        ("不选A", None),
        ("答案：A或B", None),
    ],
)
def test_letters(reply, letter, reasoned):
    assert read_letter(reply, OPTIONS, reasoned=reasoned) == letter


@pytest.mark.parametrize(
    ("reply", "reasoned", "letter"),
    [
        ("B. The judge was the only one who", False, "B"),
        ("B. This option says that the judge", True, None),
        ("Take option B. Then the", False, None),
        ("So the answer is B, since the", True, "B"),
    ],
)
def test_a_reply_that_was_cut_short_counts_only_if_it_had_chosen(reply, reasoned, letter):
    assert read_letter(reply, OPTIONS, complete=False, reasoned=reasoned) == letter


def test_a_lone_letter_is_a_letter_even_where_options_are_named_by_letters():
    assert read_letter("B", ("B", "A", "D", "C")) == "B"


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("E", "entailment"),
        ("'N'", "neutral"),
        ("ANSWER: C", "contradiction"),
        ("(C).", "contradiction"),
        ("**C**", "contradiction"),
        ("C. The hypothesis is logically false.", "contradiction"),
        ("N: It is not possible to determine whether the hypothesis is true or false.", "neutral"),
        ("It is not possible to determine.", "neutral"),
        ("The answer is 'E'.", "entailment"),
        ("The correct option is N.", "neutral"),
        ("E (Entailment)", "entailment"),
        ("Yes, it follows.", "entailment"),
        ("No.", "contradiction"),
        ("Neutral", "neutral"),
        ("Answer: Don't know", "neutral"),
        ("答案：矛盾", "contradiction"),
        ("Not sure", None),
        ("No idea", None),
        ("N/A", None),
        ("E.g. it may rain.", None),
        ("E or N", None),
        ("Not entailed", None),
    ],
)
def test_three_way_labels_in_the_words_of_any_file(reply, label):
    assert read(THREE_WAY, reply) == label


@pytest.mark.parametrize("cot", [False, True])
@pytest.mark.parametrize(
    ("reply", "is_yes"),
    [
        ("Yes", True),
        ("yes.", True),
        ("True", True),
        ("Yes, it is wet.", True),
        ("**No**", False),
        ("FALSE", False),
        ("The statement is false.", False),
        ("No doubt about it. Answer: Yes", True),
        ("Rain wets things, so yes.", True),
        ("是", True),
        ("Not sure", None),
        ("I don't know", None),
        ("I cannot say that the statement is true.", None),
        ("It is unclear whether the statement is true.", None),
        ("Nothing follows", None),
        ("No one can tell.", None),
        ("Answer: no way to tell", None),
        ("Yes or no?", None),
        ("Yes and no.", None),
        ("It is not true.", None),
        ("Yesterday it rained.", None),
    ],
)
def test_yes_and_no(reply, is_yes, cot):
    assert read(TWO_WAY, reply, cot=cot) == {True: "entailment", False: "not_entailment", None: None}[is_yes]
    assert read(TRUE_OR_FALSE, reply, cot=cot) == {True: "true", False: "false", None: None}[is_yes]
