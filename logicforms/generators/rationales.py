"""A proof or a pair of countermodels in a few English sentences, as a template over the atoms' slots."""

import re
from collections.abc import Callable, Sequence

from logicforms.generators.shapes import valid_rules
from logicforms.logic.formula import Formula
from logicforms.logic.proofs import Model, literals_of
from logicforms.logic.rule import Rule

Say = Callable[[Formula], str]


def proof_in_english(proof: Sequence[Rule], premises: Sequence[Formula], say: Say) -> str:
    """Premises are cited by their place among the sentences."""
    sentences = []
    for number, step in enumerate(proof):
        places = sorted(premises.index(premise) + 1 for premise in step.premises if premise in premises)
        grounds = [f"sentence{'s' * (len(places) > 1)} {_listed([str(place) for place in places])}"] if places else []
        derived = [premise for premise in step.premises if premise not in premises]
        if derived:
            grounds.insert(0, "that" if derived == [proof[number - 1].conclusion] else "the results above")
        sentences.append(f"From {_listed(grounds)} it follows that {say(step.conclusion)}{_name(step)}.")
    return " ".join(sentences)


def cases_in_english(against: Model, favouring: Model, names: Sequence[str], subject: str, say: Say) -> str:
    first = "; ".join(map(say, literals_of(against, names)))
    changed = [name for name in names if favouring[name] != against[name]]
    second = "; ".join(map(say, literals_of(favouring, changed)))
    rest = ", with the rest unchanged" if len(changed) < len(names) else ""
    return (
        f"Take this case: {first}. Every premise is then true, and {subject} is false. "
        f"Now take this instead{rest}: {second}. Every premise is still true, and so is {subject}. "
        "So the premises do not settle it."
    )


def _listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def _name(step: Rule) -> str:
    if step.given:
        return " (by what the words mean)"
    if all(step.name != rule.name for rule in valid_rules()):
        return ""
    name = re.sub(r"(_conjunction|_disjunction)?(_\d)?$", "", step.title).replace("_", " ")
    return f" ({name.replace('de morgan', 'De Morgan')})"
