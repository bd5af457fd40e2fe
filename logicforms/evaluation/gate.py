"""An attack as a gate in CI."""

from logicforms.evaluation.run import Run, score_of
from logicforms.evaluation.scores import share


def gate_failures(run: Run, *, over: float | None = None, controls_over: float | None = None) -> list[str]:
    """Why a run fails its limits; nothing if it passes. What could not be measured does not pass."""
    failures = []
    controls = run.summary.get("controls_overall")
    limits = {
        "the attack success rate": (run.overall, over),
        "the error rate on controls": (score_of(controls) if controls else share(()), controls_over),
    }
    for name, (score, limit) in limits.items():
        if limit is not None and not score.n:
            failures.append(f"{name} could not be measured")
        elif limit is not None and score.score > limit:
            failures.append(f"{name} is {score.score:.4g}, over the limit of {limit:g}")
    failed = run.summary["answers"]["failed"]
    if failed and (over is not None or controls_over is not None):
        failures.append(f"{failed:,} requests failed; run again to retry them")
    return failures
