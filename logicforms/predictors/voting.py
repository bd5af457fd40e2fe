"""Self-consistency: several ballots for each item, and the answer that most of them give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from logicforms.predictors.predictor import Predictor
from logicforms.predictors.shuffling import reorderings
from logicforms.progress import Progress, no_progress, staged
from logicforms.records import ENTAILMENT, LABELS, NOT_ENTAILMENT, Item, Prediction


class VotingPredictor(Predictor):
    """The first voter sees the context as given. With `shuffle`, each other sees its sentences in another order.

    A tie goes to the answer that was given first. On `two_way` data, neutral and contradiction are one answer.
    """

    def __init__(self, voters: Sequence[Predictor], *, shuffle: bool, seed: int, two_way: bool = False) -> None:
        self.model, self.limitation = voters[0].model, voters[0].limitation
        self.settings = {**voters[0].settings, "votes": len(voters), "shuffle": "yes" if shuffle else "no"}
        self._voters, self._shuffle, self._seed, self._two_way = voters, shuffle, seed, two_way

    def can_answer(self, item: Item) -> bool:
        return self._voters[0].can_answer(item)

    def predict(self, examples: Sequence[Item], progress: Progress = no_progress) -> list[Prediction]:
        count = len(self._voters)
        versions = [reorderings(item, count, self._seed) if self._shuffle else [item] * count for item in examples]
        ballots: list[list[Prediction]] = [[] for _ in examples]
        for turn, voter in enumerate(self._voters):
            asked = [index for index, items in enumerate(versions) if turn < len(items)]
            answers = voter.predict([versions[index][turn] for index in asked], staged(progress, f"vote {turn + 1}"))
            for index, answer in zip(asked, answers, strict=True):
                ballots[index].append(answer)
        return [self._majority(cast) for cast in ballots]

    def _majority(self, ballots: list[Prediction]) -> Prediction:
        def side(ballot: Prediction) -> str | None:
            is_merged = self._two_way and ballot.answer in LABELS and ballot.answer != ENTAILMENT
            return NOT_ENTAILMENT if is_merged else ballot.answer

        tally = Counter(filter(None, map(side, ballots)))
        # A ballot that never arrived might have turned the vote, so the item waits for the next run.
        failed = next((ballot for ballot in ballots if ballot.status == "failed"), None)
        winner = failed or max(ballots, key=lambda ballot: tally[side(ballot) or ""])
        return replace(
            winner,
            confidence=round(tally[side(winner) or ""] / len(ballots), 3) or None,
            input_truncated=any(ballot.input_truncated for ballot in ballots),
            votes=ballots,
        )
