"""`augment`: the user's data and balanced logic examples, in three splits that share no sentence."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from logicforms.arguments import refuse_outside
from logicforms.errors import InputError
from logicforms.generators.curriculum import (
    DEFAULT_DEPTHS,
    MAX_DEPTH,
    MAX_DISTRACTORS,
    Syllabus,
    training_wording,
    with_held_out,
)
from logicforms.generators.folder import check_folder
from logicforms.generators.formats import FORMATS
from logicforms.generators.generate import Seeds, as_dataset
from logicforms.generators.set_plan import Voice
from logicforms.generators.splits import SPLITS
from logicforms.generators.training_set import Recipe, TrainingSet
from logicforms.grammar.catalogue import RuleSource, load_rules
from logicforms.logic.rule import Rule
from logicforms.logic.validity import require_claims
from logicforms.paths import StrPath
from logicforms.progress import Progress, no_progress
from logicforms.realizers.phrasings import load_phrasings
from logicforms.realizers.realizer import Realizer
from logicforms.records import NOT_ENTAILMENT

if TYPE_CHECKING:
    from logicforms.realizers.llm import LlmRealizer

Depths = int | str | Iterable[int]
"""`3`, `range(1, 9)`, or text such as `1-8` and `1,1,2`. A depth that is listed twice gets twice the share."""
Rules = RuleSource | Iterable[RuleSource]

MAX_EXAMPLES = 100_000_000


def augment(
    data: Seeds,
    n: int,
    *,
    output: StrPath | None = None,
    rules: Rules | None = None,
    depth: Depths | None = None,
    distractors: int | None = None,
    originals: bool = True,
    split: Sequence[float] = (80, 10, 10),
    hold_out_rules: Rules = (),
    hold_out_phrasings: str | Iterable[str] = (),
    hold_out_depths: Depths = (),
    format: str = "nli",
    two_way: bool = False,
    parquet: bool = False,
    credit: str | None = None,
    seed: int = 0,
    limit: int | None = None,
    phrasings: StrPath | None = None,
    llm: "LlmRealizer | None" = None,
    spacy_model: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
) -> TrainingSet:
    """`n` logic examples in all, built on the sentences of `data` and mixed with its rows; saved if `output` is given.

    The default is the catalogue at depths 1 and 2, mostly with one or two distractors; `rules` default to depth 1.
    What is held out occurs only in the test split, whose logic examples then consist of it. Data with two-way labels
    gets two-way examples. `credit` names the data's makers and licence in the data card. `limit` samples its rows.
    """
    refuse_outside(1, MAX_EXAMPLES, n=n)
    refuse_outside(0, MAX_DISTRACTORS, distractors=distractors)
    refuse_outside(1, limit=limit)
    if format not in FORMATS:
        raise InputError(f"there is no format {format!r}; the formats are {', '.join(FORMATS)}")
    if len(split) != len(SPLITS) or not all(0 <= share < float("inf") for share in split) or not split[0]:
        raise InputError(f"split is the shares of train, validation and test, such as 80,10,10; not {split}")
    own, held_rules = None if rules is None else _checked(rules), _checked(hold_out_rules)
    depths = _depths((1 if own else DEFAULT_DEPTHS) if depth is None else depth)
    if own == [] or not depths:
        raise InputError(f"no {'rule' if depths else 'depth'} was given")
    held_depths = _depths(hold_out_depths)
    held_phrasings = [hold_out_phrasings] if isinstance(hold_out_phrasings, str) else list(hold_out_phrasings)
    if (held_rules or held_phrasings or held_depths) and not split[2]:
        raise InputError("what is held out goes to the test split, so its share cannot be 0")
    inputs = [each for each in (data, phrasings, rules, hold_out_rules) if isinstance(each, str | os.PathLike)]
    if output is not None:
        check_folder(output, parquet, inputs)

    voice = Voice(training_wording(load_phrasings(phrasings)), subject=FORMATS[format].subject)
    syllabus = Syllabus(own, depths, distractors, voice, seed, FORMATS[format].options)
    training, test = with_held_out(syllabus, held_rules, held_phrasings, held_depths)
    dataset = as_dataset(data)
    recipe = Recipe(
        requested=n,
        seed=seed,
        limit=limit,
        output_format=format,
        two_way=two_way or FORMATS[format].always_two_way or any(p.label == NOT_ENTAILMENT for p in dataset.pairs),
        originals=originals,
        shares={name: share / sum(split) for name, share in zip(SPLITS, split, strict=True)},
        rules=[str(rule) for rule in own or ()],
        depths=depths,
        distractors=distractors,
        held_out={"rules": [str(rule) for rule in held_rules], "phrasings": held_phrasings, "depths": held_depths},
        credit=credit,
    )
    made = TrainingSet(dataset, recipe, training, test, Realizer(spacy_model, workers, llm), inputs, progress)
    if output is not None:
        made.save(output, parquet=parquet)
    return made


def _checked(sources: Rules) -> list[Rule]:
    rules = load_rules(sources)
    require_claims(rules)
    return rules


def _depths(depths: Depths) -> list[int]:
    if isinstance(depths, str):
        spans = [
            re.fullmatch(r"\s*([0-9]{1,3})\s*(?:(?:-|–|\.\.)\s*([0-9]{1,3})\s*)?", part) for part in depths.split(",")
        ]
        ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0) for span in spans]
        if not all(ranges):
            raise InputError(f"a depth is a number, a range or a list, such as 3, 1-8 or 1,2,4; not {depths!r}")
        depths = [depth for span in ranges for depth in span]
    listed = [depths] if isinstance(depths, int) else list(depths)
    for depth in listed:
        refuse_outside(1, MAX_DEPTH, depth=depth)
    return listed
