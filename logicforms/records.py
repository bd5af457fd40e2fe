"""Frozen records that pass between the layers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

ENTAILMENT: Final = "entailment"
NEUTRAL: Final = "neutral"
CONTRADICTION: Final = "contradiction"
NOT_ENTAILMENT: Final = "not_entailment"
LABELS: Final = (ENTAILMENT, NEUTRAL, CONTRADICTION)
LETTERS: Final = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TRUTH_VALUES: Final = ("true", "false")

Method = Literal["direct", "wrap", "llm", "skip"]


@dataclass(frozen=True, slots=True)
class Sentence:
    """A seed sentence with no partner."""

    id: str
    text: str


@dataclass(frozen=True, slots=True)
class Pair:
    """A premise and a hypothesis. `label` is one of `LABELS`, `not_entailment`, or None in a file without labels."""

    id: str
    premise: str
    hypothesis: str
    label: str | None


@dataclass(frozen=True, slots=True)
class BoundAtom:
    """What one atom of a formula stands for in an example."""

    name: str
    statement: str
    negation: str
    source: str
    """The seed sentence as given."""
    seed_id: str
    """The id of the row that `source` came from."""
    method: Method
    """How the negation was made."""


@dataclass(frozen=True, slots=True)
class Example(Pair):
    """A pair made from a rule. One line of a corpus has exactly these keys."""

    label: str
    rule: str
    formula: str
    group: str
    depth: int
    seed_id: str
    """The id of the seed row that the example was built around."""
    atoms: tuple[BoundAtom, ...]


@dataclass(frozen=True, slots=True)
class ExplainedExample(Example):
    """One line of a training set. A row of the user's own has `rule` "original", `depth` 0 and empty evidence."""

    edits: str
    """How this twin differs from the rule."""
    distractors: int
    held_out: str
    """What sets it apart from the training split: `rule`, `phrasing`, `depth` or nothing."""
    proof: tuple[str, ...]
    """Named valid rules that lead from the premises to the hypothesis, or to its denial."""
    countermodels: tuple[str, ...]
    """Two cases in which the premises hold: the hypothesis is false in the first, and true in the second."""
    rationale: str


@dataclass(frozen=True, slots=True)
class Message:
    role: str
    content: str


@dataclass(frozen=True, slots=True)
class Chat(ExplainedExample):
    """A pair with the conversation that teaches it."""

    messages: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class Question:
    """A question with exactly one right option. `answer` is its letter, or `true` or `false`."""

    id: str
    context: str
    question: str
    options: tuple[str, ...]
    answer: str
    rationale: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class LogicQuestion(Question):
    """A question of a training set. The other keys are those of `ExplainedExample`."""

    rule: str
    formulas: tuple[str, ...]
    """One for each option of a multiple-choice question; one in all for a true/false one."""
    group: str
    depth: int
    held_out: str
    atoms: tuple[BoundAtom, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ChatQuestion(Question):
    """A question with the conversation that teaches it."""

    messages: tuple[Message, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class BenchmarkQuestion(Question):
    prompt: tuple[Message, ...] = ()
    """The file's own messages, if it has any. The last one asks the question."""
    types: tuple[str, ...] = ()
    """The kinds of reasoning that the file says it needs."""


@dataclass(frozen=True, slots=True, kw_only=True)
class BenchmarkPair(Pair):
    """`prompt` and `types` are as in a `BenchmarkQuestion`."""

    prompt: tuple[Message, ...] = ()
    types: tuple[str, ...] = ()
    ideal: str = ""
    """The label as the file writes it."""


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    start: int
    """The offset of its first character in the context."""


@dataclass(frozen=True, slots=True)
class SpanQuestion:
    """A question whose answer is a span of its context. Without `answers`, the context holds none."""

    id: str
    context: str
    question: str
    answers: tuple[Span, ...]
    title: str = ""
    may_abstain: bool = False
    """Whether "no answer" is a possible reply, as in SQuAD 2.0."""


Item = Pair | Question
Record = Item | Sentence | SpanQuestion


def has_letters(item: Item) -> bool:
    """Whether it is a multiple-choice question."""
    return isinstance(item, Question) and item.options != TRUTH_VALUES


def gold_of(item: Item | SpanQuestion) -> str | None:
    if isinstance(item, SpanQuestion):
        return item.answers[0].text if item.answers else ""
    return item.answer if isinstance(item, Question) else item.label


def context_of(item: Item) -> str:
    return item.context if isinstance(item, Question) else item.premise


def texts_of(item: Item | SpanQuestion) -> dict[str, str]:
    """All that a model is shown, by name. Options go by their letters."""
    if isinstance(item, Pair):
        return {"premise": item.premise, "hypothesis": item.hypothesis}
    if isinstance(item, SpanQuestion):
        return {"question": item.question, "context": item.context}
    options = dict(zip(LETTERS, item.options, strict=False)) if has_letters(item) else {}
    return {"context": item.context, "question": item.question, **options}


AnswerStatus = Literal["ok", "unparsed", "refused", "truncated", "failed"]


@dataclass(frozen=True, slots=True)
class Guess:
    """An answer that a model weighed."""

    answer: str
    log_probability: float
    start: int = -1
    """For a span: its offset, and the log-probability that the answer starts there."""
    start_log_probability: float = 0.0


@dataclass(frozen=True, slots=True)
class Prediction:
    """What a model made of one example. `answer` is None unless `status` is `ok`."""

    answer: str | None
    status: AnswerStatus = "ok"
    reply: str = ""
    """The model's own words, or the error of a failed request."""
    confidence: float | None = None
    input_truncated: bool = False
    votes: Sequence["Prediction"] = ()
    """The ballots of a vote, in order."""
    guesses: Sequence[Guess] = ()
    """The likeliest answers, where the model gives scores. They guide attacks."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """One line of a run's `outcomes.jsonl`. Every metric derives from these."""

    id: str
    group: str
    source_id: str
    """Outcomes with one source are not independent, and intervals allow for that."""
    gold: str
    prediction: str | None
    correct: bool | None
    """None for an outcome that is not scored."""
    f1: float | None = None
    """For an extractive answer."""
    answer_status: AnswerStatus = "ok"
    reply: str = ""
    confidence: float | None = None
    input_truncated: bool = False
    input: Mapping[str, str]
    """The texts that the model was given, such as `premise` and `hypothesis`."""
    types: Sequence[str] = field(default_factory=list)
    """The kinds of reasoning, where the data names them."""
    votes: Sequence[Mapping[str, str | None]] = field(default_factory=list)
    """For each ballot of a vote: its `prediction`, `answer_status` and `reply`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AttackOutcome(Outcome):
    """`gold` and `prediction` are the variant's; with no variant, the original's."""

    status: Literal["succeeded", "failed", "skipped"]
    reason: str = ""
    """Why the attack was skipped."""
    queries: int
    original: Mapping[str, str]
    variant: Mapping[str, str] | None
    measures: Mapping[str, float]
    """Numbers to be averaged by group, such as the word overlap of original and variant."""
    traits: Mapping[str, str]
    """What success is split by, such as the form of the negations."""
