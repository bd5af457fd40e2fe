"""An audit as lines to read."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logicforms.generators.audit import Audit

# The best of thousands of words reaches a z of 3 by luck.
_BEYOND_CHANCE = 4
_SHORTCUT = 0.15


def described(found: "Audit") -> Iterator[str]:
    yield f"{found.rows:,} rows: {_shares(found.labels)}"
    if len(found.splits) > 1:
        yield from (f"  {name}: {_shares(labels)}" for name, labels in found.splits.items())
    yield from (f"Skipped: {count:,} {reason}" for reason, count in found.skipped.items())
    yield f"Duplicates: {found.duplicates:,} rows; {found.conflicts:,} pairs have more than one label"

    if not found.leaks:
        yield "Leaks: none" if len(found.splits) > 1 else "Leaks: none found; name other splits to compare with them"
    for leak in found.leaks:
        yield f"LEAK: {' and '.join(leak.splits)} share {leak.sentences:,} sentences and {leak.pairs:,} pairs"
        yield from (f"  {text}" for text in leak.examples)

    if found.verified:
        yield f"Labels: {found.verified:,} checked against their formulas, {found.wrong_labels:,} wrong"
    else:
        yield "Labels: not checked, as the rows have no formulas"
    if found.unknown_wording:
        yield f"  {found.unknown_wording:,} use phrasings that are not bundled, so their English was not compared"
    yield from (f"WRONG: {each.split}, id {each.id}: {each.reason}" for each in found.wrong)

    if found.baselines:
        rows = "logic examples" if found.verified else "rows"
        yield from _table(f"Baselines, cross-validated on {found.baseline_rows:,} {rows}:", found.baselines)
        telling = [cue for cue in found.cues if cue.z >= _BEYOND_CHANCE]
        yield "\nMost telling cues:" if telling else "\nNo single word or count tells more than chance would"
        for cue in telling:
            yield f"  {cue.share:6.1%} {cue.label:14} of {cue.rows:6,} rows where {cue.cue} (z = {cue.z})"
    else:
        yield "Baselines: too few labelled rows to cross-validate"
    if found.original_baselines:
        yield from _table("Baselines on the original rows:", found.original_baselines)
    yield ""
    if found.baselines and (best := max(found.baselines.values())) > found.baselines["majority"] + _SHORTCUT:
        remedy = "; for training, augment's default mix has no such shortcut" * bool(found.verified)
        yield f"Shortcut: a learner that sees no logic gets {best:.1%} right{remedy}"
    yield f"Passed: no leak{' and no wrong label' * bool(found.verified)}" if found else "FAILED"


def _shares(labels: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {label} ({count / sum(labels.values()):.1%})" for label, count in labels.items())


def _table(title: str, scores: Mapping[str, float]) -> list[str]:
    return [f"\n{title}", *(f"  {score:6.1%}  {name}" for name, score in scores.items())]
