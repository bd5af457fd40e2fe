"""Searches that keep a population of variants. Under a small budget it shrinks, so that it still evolves."""

import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass

from logicforms.attacks.edits import Edit, Edits
from logicforms.attacks.recipe import Attempt, Steps, Trial

_Genes = dict[int, Edit]


def _genes(trial: Trial) -> _Genes:
    return {edit.word: edit for edit in trial.edits}


def _fittest(trials: Iterable[Trial]) -> Trial:
    return max(trials, key=lambda trial: trial.pressure)


def _sizes(attempt: Attempt, population: int, neighbours: int) -> tuple[int, int]:
    return max(2, min(population, attempt.left // 8)), max(1, min(neighbours, attempt.left // 20))


def _mutated(
    attempt: Attempt, members: Sequence[_Genes], neighbours: int
) -> Generator[list[Edits], list[Trial | None], list[Trial]]:
    """For each member, the best of a few substitutes for one random word."""
    by_word, random = attempt.by_word(), attempt.random
    options: list[list[Edits]] = []
    for genes in members:
        word = random.choices(list(by_word), [min(len(edits), 10) for edits in by_word.values()])[0]
        edits = random.sample(by_word[word], min(neighbours, len(by_word[word])))
        options.append([tuple((genes | {word: edit}).values()) for edit in edits])
    trials = iter((yield [edits for own in options for edits in own]))
    return [_fittest([trial for _ in own if (trial := next(trials))] or [attempt.original]) for own in options]


@dataclass(frozen=True)
class Genetic:
    """Alzantot and others (2018): the fittest survives, and the rest are mutated children of fit parents."""

    population: int = 20
    generations: int = 20
    neighbours: int = 4

    def __call__(self, attempt: Attempt) -> Steps:
        if not attempt.edits:
            return
        size, neighbours = _sizes(attempt, self.population, self.neighbours)
        members = yield from _mutated(attempt, [{}] * size, neighbours)
        for _ in range(self.generations):
            elite = _fittest(members)
            weights = [math.exp(member.pressure - elite.pressure) for member in members]
            children = [self._child(attempt, *attempt.random.choices(members, weights, k=2)) for _ in range(size - 1)]
            members = [elite, *(yield from _mutated(attempt, children, neighbours))]

    def _child(self, attempt: Attempt, *parents: Trial) -> _Genes:
        genes = list(map(_genes, parents))
        return {word: edit for word in attempt.by_word() if (edit := attempt.random.choice(genes).get(word))}


@dataclass(frozen=True)
class Swarm:
    """Zang and others (2020): each particle takes words from its own best position and from the swarm's."""

    population: int = 20
    steps: int = 20
    neighbours: int = 4

    def __call__(self, attempt: Attempt) -> Steps:
        if not attempt.edits:
            return
        size, neighbours = _sizes(attempt, self.population, self.neighbours)
        steps, random = max(1, min(self.steps, attempt.left // size)), attempt.random
        positions = yield from _mutated(attempt, [{}] * size, neighbours)
        bests = list(positions)
        velocities = [{word: random.uniform(-3, 3) for word in attempt.by_word()} for _ in positions]
        for step in range(self.steps):
            # Early on a particle keeps its speed and follows itself; later it follows the swarm.
            inertia = 0.8 - 0.6 * min(step / steps, 1)
            moved = [
                self._moved(attempt, _genes(position), velocity, (_genes(best), _genes(_fittest(bests))), inertia)
                for position, velocity, best in zip(positions, velocities, bests, strict=True)
            ]
            mutating = [random.random() < 1 - 2 * len(genes) / len(attempt.target.tokens) for genes in moved]
            mutants = iter(
                (yield from _mutated(attempt, [g for g, m in zip(moved, mutating, strict=True) if m], neighbours))
            )
            others = iter((yield [tuple(g.values()) for g, m in zip(moved, mutating, strict=True) if not m]))
            positions = [next(mutants if mutates else others) or attempt.original for mutates in mutating]
            bests = list(map(_fittest, zip(bests, positions, strict=True)))

    def _moved(
        self, attempt: Attempt, genes: _Genes, velocity: dict[int, float], guides: tuple[_Genes, _Genes], inertia: float
    ) -> _Genes:
        for word in velocity:
            pull = sum(-1 if guide.get(word) == genes.get(word) else 1 for guide in guides)
            velocity[word] = inertia * velocity[word] + (1 - inertia) * pull
        for guide, chance in zip(guides, (inertia, 1 - inertia), strict=True):
            if attempt.random.random() < chance:
                taken = {
                    word for word, speed in velocity.items() if attempt.random.random() < 1 / (1 + math.exp(-speed))
                }
                genes = {word: edit for word in velocity if (edit := (guide if word in taken else genes).get(word))}
        return genes
