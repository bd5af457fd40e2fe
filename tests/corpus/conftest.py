import pytest

from logicforms.records import BoundAtom, Example


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes, exactly as given, and returns the path."""

    def save(content, name="data.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def examples():
    atom = BoundAtom(
        name="p",
        statement="Zoë hums",
        negation="Zoë does not hum",
        source="Zoë hums. ",
        seed_id="s1",
        method="direct",
    )
    return [
        Example(
            id=f"x{index}",
            premise='It is not the case that Zoë does not "hum".\u2028',
            hypothesis="Zoë hums.",
            label=label,
            rule="double_negation",
            formula="~~p |- p",
            group="g",
            depth=1,
            seed_id="s1",
            atoms=(atom,) * index,
        )
        for index, label in enumerate(["entailment", "neutral", "contradiction"])
    ]
