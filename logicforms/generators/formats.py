"""The kinds of line that a training set can have, made from sets of twins and from the user's own rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

from logicforms.records import (
    CONTRADICTION,
    ENTAILMENT,
    LABELS,
    LETTERS,
    NEUTRAL,
    NOT_ENTAILMENT,
    Chat,
    ExplainedExample,
    LogicQuestion,
    Message,
    Pair,
    Question,
)
from logicforms.seeding import stable_id

Line = ExplainedExample | LogicQuestion
ORIGINAL = "original"

_STANDINGS = {
    ENTAILMENT: "It must be true.",
    NEUTRAL: "It may be true or false.",
    CONTRADICTION: "It must be false.",
    NOT_ENTAILMENT: "It need not be true.",
}
_TWO_WAY = (ENTAILMENT, NOT_ENTAILMENT)


def as_original(pair: Pair) -> ExplainedExample:
    assert pair.label is not None
    group = stable_id(pair.premise.strip())
    return ExplainedExample(
        pair.id, pair.premise, pair.hypothesis, pair.label, ORIGINAL, "", group, 0, pair.id, (), "", 0, "", (), (), ""
    )


def as_two_way(example: ExplainedExample) -> ExplainedExample:
    return example if example.label == ENTAILMENT else replace(example, label=NOT_ENTAILMENT)


def conversation(item: Pair | Question, *, two_way: bool = False) -> tuple[Message, Message]:
    """The request and the reply. An item with a rationale asks for reasoning, and every reply ends in "Answer: …"."""
    if isinstance(item, Question):
        lettered = item.answer in LETTERS
        options = [f"{letter}. {option}" for letter, option in zip(LETTERS, item.options, strict=False) if lettered]
        task = "\n".join([item.context, "", item.question, *options])
        wanted, answer = "the letter of the right option" if lettered else " or ".join(item.options), item.answer
    else:
        *others, last = _TWO_WAY if two_way else LABELS
        task = f"Premise: {item.premise}\nHypothesis: {item.hypothesis}\n\nHow does the premise bear on the hypothesis?"
        wanted, answer = f"{', '.join(others)} or {last}", item.label or ""
    rationale = getattr(item, "rationale", "")
    request = f'{"Reason step by step. Then end" if rationale else "Reply"} with "Answer:" and {wanted}.'
    return Message("user", f"{task}\n{request}"), Message("assistant", f"{rationale}\nAnswer: {answer}".lstrip())


def _as_chat(example: ExplainedExample, two_way: bool) -> Chat:
    values = [getattr(example, field.name) for field in fields(example)]
    return Chat(*values, conversation(example, two_way=two_way))  # type: ignore[call-arg]


def _true_or_false(example: ExplainedExample, two_way: bool) -> LogicQuestion:
    question = f"True or false: this statement follows from the context. {example.hypothesis}"
    return _question([example], example, question, ("true", "false"), str(example.label == ENTAILMENT).lower())


def _which_label(original: ExplainedExample, two_way: bool) -> LogicQuestion:
    """A pair of the user's has no wrong options to offer but the other labels."""
    labels: tuple[str, ...] = _TWO_WAY if two_way else LABELS
    question = f"Given the context, what can be said of this statement? {original.hypothesis}"
    options = tuple(_STANDINGS[label] for label in labels)
    return _question([original], original, question, options, LETTERS[labels.index(original.label)])


def which_follows(examples: Sequence[ExplainedExample], turn: int) -> LogicQuestion:
    """The first example is the entailed one. It takes each place in turn, and the others are shuffled."""
    right, *options = examples
    options.sort(key=lambda example: example.id)
    options.insert(turn % len(examples), right)
    texts = tuple(example.hypothesis for example in options)
    return _question(options, right, "Which of these follows from the context?", texts, LETTERS[turn % len(examples)])


def _question(
    examples: Sequence[ExplainedExample], main: ExplainedExample, question: str, options: tuple[str, ...], answer: str
) -> LogicQuestion:
    return LogicQuestion(
        main.id,
        main.premise,
        question,
        options,
        answer,
        main.rationale,
        rule=main.rule,
        formulas=tuple(example.formula for example in examples if example.formula),
        group=main.group,
        depth=main.depth,
        held_out=main.held_out,
        atoms=tuple(dict.fromkeys(atom for example in examples for atom in example.atoms)),
    )


@dataclass(frozen=True, slots=True)
class Format:
    subject: str
    """What rationales call the conclusion."""
    line: Callable[[ExplainedExample, bool], Line]
    always_two_way: bool = False
    options: bool = False
    """A set becomes one question, by `which_follows`."""


FORMATS = {
    "nli": Format("the hypothesis", lambda example, _: example),
    "chat": Format("the hypothesis", _as_chat),
    "true-false": Format("the statement", _true_or_false, always_two_way=True),
    "multiple-choice": Format("the option that says this", _which_label, options=True),
}
