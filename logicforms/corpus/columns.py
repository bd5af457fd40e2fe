"""Which column holds what."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from logicforms.corpus.fields import required_fields
from logicforms.corpus.rows import excerpt, listing, name_key
from logicforms.records import Example

# In each list, an earlier name wins: GLUE has both `pairID` and `index`, and some exports `label_text` and `label`.
_PREMISE = ("premise", "sentence1", "sentence_A", "sent1", "s1", "text1", "text_a", "context", "p")
HYPOTHESIS = (
    *("hypothesis", "sentence2", "sentence_B", "sent2", "s2", "text2", "text_b", "text_pair", "conclusion", "h"),
    *("hypotheses", "claim"),
)
_LABEL = (
    *("gold_label", "label_text", "label_name", "label", "labels", "gold", "entailment_judgment", "entailment_label"),
    *("nli_label", "judgment", "verdict", "relation", "class", "target", "entailment"),
)
ID = ("id", "uid", "pairID", "guid", "example_id", "sentence_id", "idx", "index")
_SENTENCE = ("sentence", "sentences", "caption", "statement", "text")
_ALIASES = {"premise": (*_PREMISE, "premises", "text"), "hypothesis": HYPOTHESIS, "label": _LABEL, "id": ID}


@dataclass(frozen=True)
class Columns:
    """Column names by role. In a row of plain sentences, `premise` holds the sentence and `hypothesis` is None."""

    premise: str | None = None
    hypothesis: str | None = None
    label: str | None = None
    id: str | None = None

    def hoped_for(self) -> list[str]:
        """Every name that could take a role, given that these were asked for."""
        asked = [name for name in vars(self).values() if name]
        return [*asked, *_SENTENCE, *(alias for aliases in _ALIASES.values() for alias in aliases)]


def is_corpus_row(names: Collection[str]) -> bool:
    return required_fields(Example).issubset(names)


def find_columns(names: Collection[str], asked: Columns, optional: Collection[str] = ()) -> Columns:
    """The roles of a row's keys. Raises ValueError if they hold neither a pair nor a sentence.

    A column that was asked for must be there, unless its role is `optional`.
    """
    roles = {}
    for role, wanted in vars(asked).items():
        if wanted is not None:
            roles[role] = wanted if wanted in names else first_named([wanted], names)
            if roles[role] is None and role not in optional:
                raise ValueError(f"no column is named {excerpt(wanted)} (--{role}-column); found {listing(names)}")
    for role, aliases in _ALIASES.items():
        roles.setdefault(role, first_named(aliases, [name for name in names if name not in roles.values()]))
    found = Columns(**roles)
    if found.premise is not None and found.hypothesis is not None:
        return found
    if found.hypothesis is None and found.label is None and (sentence := _sentence_column(names, found, asked)):
        return Columns(premise=sentence, id=found.id)
    missing = [role for role in ("premise", "hypothesis") if roles[role] is None]
    raise ValueError(
        f"no {' or '.join(missing)} column among {listing(names) or 'no keys'}; "
        f"name {'them' if len(missing) > 1 else 'it'} with {' and '.join(f'--{role}-column' for role in missing)}, "
        "or add a header if there is none"
    )


def first_named(aliases: Iterable[str], names: Collection[str]) -> str | None:
    keys = {name_key(name): name for name in reversed(list(names))}
    return next((keys[key] for key in map(name_key, aliases) if key in keys), None)


def _sentence_column(names: Collection[str], found: Columns, asked: Columns) -> str | None:
    """A lone `premise` is half of a pair, and `text` beside unknown columns may be; neither is a list of sentences."""
    others = [name for name in names if name and name != found.id]
    if len(others) == 1 and (asked.premise or not first_named(_PREMISE, others)):
        return others[0]
    return None if found.premise else first_named(_SENTENCE, others)
