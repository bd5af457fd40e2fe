"""An attack's successes as training data."""

import math
import os
from collections.abc import Sequence
from dataclasses import replace

from logicforms.attacks.engine import Result
from logicforms.corpus.dataset import Dataset
from logicforms.corpus.output import refuse_overwriting
from logicforms.corpus.squad import write_squad
from logicforms.errors import InputError
from logicforms.evaluation.run import RUN_FILES
from logicforms.paths import StrPath, as_path, can_be_folder
from logicforms.records import SpanQuestion
from logicforms.seeding import stable_hash


def check_export(
    export: StrPath | None, mix: float | None, dataset: Dataset, data: object, run: StrPath | None
) -> None:
    """Refuse before the attack what would fail after it."""
    if mix is not None and (export is None or not 0 < mix <= 1):
        raise InputError("--mix goes with --export, and is a share above 0 and up to 1, such as 0.1")
    if export is None:
        return
    if not dataset.span_questions:
        raise InputError("--export writes SQuAD, so it needs SQuAD data")
    path = as_path(export).resolve()
    if os.fspath(export) == "-" or path.is_dir() or not can_be_folder(path.parent):
        raise InputError(f"--export {export}: name a file that can be written")
    if run is not None and path in [(as_path(run) / name).resolve() for name in ("", *RUN_FILES)]:
        raise InputError(f"--export {export}: the run itself is saved there; choose another name")
    refuse_overwriting(export, [data] if isinstance(data, str | os.PathLike) else [])


def export_successes(
    results: Sequence[Result], recipe: str, dataset: Dataset, output: StrPath, mix: float | None, seed: int
) -> dict[str, object]:
    """Each keeps its gold answers, under an id of its own. With `mix`, that share of the data's size joins the data."""
    variants = (result.variant for result in results if isinstance(result.variant, SpanQuestion))
    successes = [replace(variant, id=f"{variant.id}-{recipe}") for variant in variants]
    originals = dataset.span_questions if mix else ()
    wanted = math.ceil(round(mix * len(originals), 6)) if mix else len(successes)
    if mix:
        successes = sorted(successes, key=lambda question: stable_hash(seed, "mix", question.id))[:wanted]
    write_squad([*originals, *successes], output)
    return {"file": os.fspath(output), "original": len(originals), "adversarial": len(successes), "wanted": wanted}
