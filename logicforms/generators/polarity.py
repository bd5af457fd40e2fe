"""Which distractors to negate, so that the number of negations says nothing of a twin's label.

Where a premise agrees with a condition, the two have no negation or two; where it denies the condition, they have
one. A distractor that is negated whenever the argument has few negations evens that out.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from statistics import fmean

from logicforms.logic.formula import Atom, Formula, Not, subformulas
from logicforms.logic.rule import Rule

_MOST_OWN = 5
_SWEEPS = 2


def evening_masks(
    rules: Sequence[Rule], atoms: Sequence[str], own: Sequence[int], idle: Sequence[int], chance: Random
) -> dict[int, list[int]]:
    """For each way to negate the argument's own atoms, two ways to negate the idle ones.

    A mask has a bit for each of `atoms`. `own` and `idle` list the masks that can be switched by themselves. Larger
    arguments get no table: their counts spread too widely to tell anything.
    """
    if not idle or len(own) > _MOST_OWN:
        return {}
    counters = [(_Negations(rule.premises, atoms), _Negations([rule.conclusion], atoms)) for rule in rules]
    choices = _unions(idle)
    cells = {
        mask | choice: [(premises.under(mask | choice), conclusion.under(mask)) for premises, conclusion in counters]
        for mask in _unions(own)
        for choice in choices
    }
    middle = fmean(count for cell in cells.values() for count, _ in cell)

    def most_central(mask: int) -> int:
        """Where the search starts. From a random start it gets stuck."""
        spreads = (sum((count - middle) ** 2 for count, _ in cells[mask | choice]) for choice in choices)
        return min((spread, chance.random(), choice) for spread, choice in zip(spreads, choices, strict=True))[2]

    table = {mask: [most_central(mask), most_central(mask)] for mask in _unions(own)}
    tallies: defaultdict[tuple[int, int], list[int]] = defaultdict(lambda: [0] * len(rules))

    def enter(mask: int, step: int) -> None:
        for twin, cell in enumerate(cells[mask]):
            tallies[cell][twin] += step

    def excess(mask: int) -> int:
        """How far each twin already outnumbers the others at the count that it would get."""
        return sum(len(rules) * tallies[cell][twin] - sum(tallies[cell]) for twin, cell in enumerate(cells[mask]))

    places = [(mask, turn) for mask in table for turn in range(2)]
    for mask, turn in places:
        enter(mask | table[mask][turn], 1)
    for mask, turn in places * _SWEEPS:
        enter(mask | table[mask][turn], -1)
        table[mask][turn] = min((excess(mask | choice), chance.random(), choice) for choice in choices)[2]
        enter(mask | table[mask][turn], 1)
    return table


class _Negations:
    def __init__(self, formulas: Sequence[Formula], atoms: Sequence[str]) -> None:
        nodes = list(subformulas(*formulas))
        said = Counter(node.name for node in nodes if isinstance(node, Atom))
        denied = Counter(
            node.operand.name for node in nodes if isinstance(node, Not) and isinstance(node.operand, Atom)
        )
        self._as_written = denied.total()
        self._changes = [said[name] - 2 * denied[name] for name in atoms]

    def under(self, mask: int) -> int:
        return self._as_written + sum(change for place, change in enumerate(self._changes) if mask >> place & 1)


def _unions(masks: Sequence[int]) -> list[int]:
    unions = [0]
    for mask in masks:
        unions += [each | mask for each in unions]
    return unions
