"""How items are put to a model that writes text: in our words, or in their file's."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from typing import Any

from logicforms.corpus.labels import label_key
from logicforms.models.backend import Chat
from logicforms.predictors.answers import AnswerReader
from logicforms.predictors.letters import read_letter
from logicforms.records import (
    CONTRADICTION,
    ENTAILMENT,
    LETTERS,
    NOT_ENTAILMENT,
    TRUTH_VALUES,
    BenchmarkPair,
    BenchmarkQuestion,
    Item,
    Message,
    Pair,
    Question,
    gold_of,
    has_letters,
)
from logicforms.seeding import stable_id

PROMPTS = tomllib.loads(files(__package__).joinpath("prompts.toml").read_text(encoding="utf-8"))
_CUE = re.compile(r"\s*(?:Answer:|(?P<chinese>答案[:：]))\s*\Z")


def own_prompt(item: Item) -> tuple[Message, ...]:
    return item.prompt if isinstance(item, BenchmarkPair | BenchmarkQuestion) else ()


class Wording:
    """For one file's `data`. With `by_text`, an option is asked for by its text and not by its letter."""

    def __init__(self, family: str, data: Sequence[Item], *, from_file: bool, cot: bool, by_text: bool) -> None:
        pairs = [item for item in data if isinstance(item, BenchmarkPair)]
        self.two_way = any(pair.label == NOT_ENTAILMENT for pair in pairs)
        self.from_file = from_file and bool(data) and all(map(own_prompt, data))
        self._family, self._cot, self._by_text, self._is_benchmark = family, cot, by_text, bool(pairs)
        written = {label_key(pair.ideal.strip("()[]")) for pair in pairs}
        fitting = (words for words in PROMPTS["file"]["words"] if written <= set(map(label_key, words.values())))
        used = {pair.label: pair.ideal for pair in pairs if pair.label}
        self._file_words: Mapping[str, str] = next(fitting, {}) | used

    def digest(self, item: Item) -> str:
        """Of all our words in the item's prompt."""
        return stable_id(PROMPTS["file"] if self.from_file else self._style(item), self._cot)

    def prompt(self, item: Item, shots: Sequence[Item]) -> Chat:
        if self.from_file:
            return self._from_file(item, shots)
        style = self._style(item)
        mode = style["reasoned" if self._cot else "direct"]
        worked = [self._worked(shot, mode["cue"]) for shot in shots]
        return "\n\n".join(filter(None, [style["opening"] + mode["request"], *worked, self._shown(item) + mode["cue"]]))

    def answers(self, item: Item) -> dict[str, str]:
        """Each possible answer, as the prompt wants it written."""
        if isinstance(item, Question) and has_letters(item):
            form = "{letter}" if self.from_file else self._style(item)["answer"]
            options = zip(LETTERS, map(_one_line, item.options), strict=False)
            return {letter: text if self._by_text else form.format(letter=letter) for letter, text in options}
        words = {answer: ways[0] for answer, ways in self._style(item)["words"].items()}
        if not self.from_file:
            return words
        written = {NOT_ENTAILMENT: self._file_words.get(CONTRADICTION, NOT_ENTAILMENT), **self._file_words}
        return {answer: written.get(answer, answer) for answer in words}

    def read(self, item: Item, reply: str, *, complete: bool) -> str | None:
        if isinstance(item, Question) and has_letters(item):
            return read_letter(reply, item.options, complete=complete, reasoned=self._cot)
        reader = _reader(self._family, self._kind(item), self._is_benchmark or isinstance(item, Question))
        return reader.read(reply, complete=complete, reasoned=self._cot)

    def _kind(self, item: Item) -> str:
        if isinstance(item, Pair):
            return "two_way" if self.two_way else "three_way"
        return "truth" if not has_letters(item) else "choice_by_text" if self._by_text else "choice"

    def _style(self, item: Item) -> Any:
        return PROMPTS[self._family][self._kind(item)]

    def _shown(self, item: Item) -> str:
        """Each text is put on one line, so that none can pass for a part of the prompt."""
        style = self._style(item)
        if isinstance(item, Pair):
            return f"Premise: {_one_line(item.premise)}\nHypothesis: {_one_line(item.hypothesis)}\n{style['question']}"
        texts = {"Passage": item.context, "Question": item.question}
        options = zip(LETTERS, item.options if has_letters(item) else (), strict=False)
        return "".join(
            [
                *(f"{name}: {_one_line(text)}\n" for name, text in texts.items() if text),
                style["question"],
                *(style["option"].format(letter=letter, text=_one_line(text)) for letter, text in options),
            ]
        )

    def _gold(self, shot: Item) -> str:
        answers = self.answers(shot)
        return answers.get(gold_of(shot) or "") or answers[NOT_ENTAILMENT]

    def _worked(self, shot: Item, cue: str) -> str:
        rationale = _one_line(getattr(shot, "rationale", ""))
        reasoning = f"{cue} {rationale}\n" if self._cot and rationale else ""
        return f"{self._shown(shot)}{reasoning}Answer: {self._gold(shot)}"

    def _from_file(self, item: Item, shots: Sequence[Item]) -> Chat:
        """The file's messages, unchanged. Worked examples are earlier turns of the conversation."""
        *earlier, last = own_prompt(item)
        for shot in shots:
            asked = own_prompt(shot)[-1].content if own_prompt(shot) else f"{self._shown(shot)}Answer:"
            earlier += [Message("user", asked), Message("assistant", self._gold(shot))]
        if self._cot:
            cue = _CUE.search(last.content)
            request = PROMPTS["file"]["reasoned"]["chinese" if cue and cue["chinese"] else "english"]
            last = Message(last.role, f"{last.content[: cue.start() if cue else None]}\n{request}")
        return [asdict(message) for message in (*earlier, last)]


def _one_line(text: str) -> str:
    return " ".join(text.split())


@cache
def _reader(family: str, kind: str, is_benchmark: bool) -> AnswerReader:
    """On a benchmark, a reply may use the words of any of its files."""
    style = PROMPTS[family][kind]
    if not is_benchmark:
        return AnswerReader(style["words"], words_are_common=style["words_are_common"])
    yes, no = TRUTH_VALUES if kind == "truth" else (ENTAILMENT, NOT_ENTAILMENT if kind == "two_way" else CONTRADICTION)
    names = PROMPTS["instruction"]["three_way"]["words"] | {NOT_ENTAILMENT: PROMPTS["replies"]["not_entailed"]}
    common = {yes: PROMPTS["replies"]["yes"], no: PROMPTS["replies"]["no"]}
    if kind == "truth":
        return AnswerReader({yes: ["the statement is true"], no: ["the statement is false"]}, common=common)
    for label, words in PROMPTS["replies"]["labels"].items():
        common[label] = [*common.get(label, ()), *words]
    # On three-way data, "not entailed" would pass for either of two labels.
    return AnswerReader({name: ways for name, ways in names.items() if name in (no, *common)}, common=common)
