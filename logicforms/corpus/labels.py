"""What a file's labels mean. Some, such as `1` and `no`, can be told only from the others in the file."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from logicforms.corpus.rows import excerpt, listing, name_key
from logicforms.errors import InputError
from logicforms.records import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL, NOT_ENTAILMENT

_SPELLINGS = {
    ENTAILMENT: "entailment e entail entails entailed",
    NEUTRAL: "neutral n",
    CONTRADICTION: "contradiction c contradict contradicts contradictory contradicted",
    NOT_ENTAILMENT: "not_entailment non-entailment no_entailment not_entail not_entails not_entailed non-entailed",
}
_NAMES = {name_key(spelling): label for label, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_YES, _NO, _UNSURE = {"yes", "true"}, {"no", "false"}, {"unknown", "uncertain", "maybe"}
_UNLABELLED = {"", "-1", "na", "nan", "none", "null", "hidden"}
_HUB_ORDER = {str(index): label for index, label in enumerate(LABELS)}
_EXAMPLE_ORDER = "--label-order entailment,neutral,contradiction"


def label_key(value: object) -> str:
    """One key for `1`, `1.0` and `" 1"`, and one for `Not Entailment` and `not_entailment`."""
    if isinstance(value, list | dict):
        return excerpt(value)
    text = "" if value is None else unicodedata.normalize("NFKC", str(value)).replace("−", "-").strip()
    with suppress(ValueError):
        if (number := float(text.replace(",", "."))).is_integer():
            return str(int(number))
    # Other punctuation may carry the meaning: "0.1" is not "01", and "~entailment" is not "entailment".
    is_words = re.fullmatch(r"(?:[^\W\d]|[-–—\s.?/#'\"])*", text)
    return name_key(text) if is_words else text.casefold()


def parse_label_order(order: Sequence[str]) -> dict[str, str]:
    """`["entailment", "neutral"]` numbers the labels from 0; `["1=entailment", "bad=neutral"]` names each value."""
    items = order.split(",") if isinstance(order, str) else order
    meanings: dict[str, str] = {}
    for index, item in enumerate(items):
        value, named, name = item.rpartition("=")
        label, key = _NAMES.get(label_key(name)), label_key(value) if named else str(index)
        if label is None:
            raise InputError(f"--label-order: {excerpt(name)} is none of {', '.join(_SPELLINGS)}")
        if key in meanings or (not named and label in meanings.values()):
            raise InputError(f"--label-order: {excerpt(item)} repeats an earlier entry")
        meanings[key] = label
    return meanings


class LabelError(ValueError):
    """The label with this key cannot be read."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def check_spelling(value: object, given: Mapping[str, str]) -> str:
    """The key of `value`, unless no file could give it a meaning."""
    key = label_key(value)
    if not (key.isdecimal() or any(key in keys for keys in (given, _NAMES, _UNLABELLED, _YES, _NO, _UNSURE))):
        raise _unknown(key, value)
    return key


def _unknown(key: str, value: object) -> LabelError:
    return LabelError(
        key,
        f"the label is {excerpt(value)}, which is none of {', '.join(_SPELLINGS)}; "
        "correct it, or say what it means with --label-order VALUE=LABEL",
    )


def label_meanings(keys: Collection[str], given: Mapping[str, str], class_names: Sequence[str]) -> dict[str, str]:
    """The label for each of a file's keys. Keys that mark an unlabelled row are left out."""
    numbers = [key for key in keys if key.isdecimal()]
    numbered = {key: label for key, label in given.items() if key.isdecimal()}
    if numbers and not numbered:
        numbered = _declared(numbers[0], class_names) if class_names else _assumed(numbers)
    meanings = {**_words(keys), **numbered, **given}
    for key in keys:
        if key.isdecimal() and key not in meanings:
            raise LabelError(key, f"the label {key} has no name; name every label with --label-order")
        if key not in meanings and key not in _UNLABELLED:
            raise _unknown(key, key)
    return meanings


def _words(keys: Collection[str]) -> dict[str, str]:
    """Beside a neutral answer, "no" means contradiction. With two answers it means only "does not follow"."""
    if not (_YES | _NO) & set(keys):
        return _NAMES
    has_neutral = any(key in _UNSURE or _NAMES.get(key) == NEUTRAL for key in keys)
    return (
        _NAMES
        | dict.fromkeys(_YES, ENTAILMENT)
        | dict.fromkeys(_UNSURE, NEUTRAL)
        | dict.fromkeys(_NO, CONTRADICTION if has_neutral else NOT_ENTAILMENT)
    )


def _declared(first: str, class_names: Sequence[str]) -> dict[str, str]:
    keys = [label_key(name) for name in class_names]
    words = _words(keys)
    if not all(key in words or key in _UNLABELLED for key in keys):
        raise LabelError(
            first, f"the file calls its labels {listing(class_names)}; say what they mean, as in {_EXAMPLE_ORDER}"
        )
    return {str(index): words[key] for index, key in enumerate(keys) if key in words}


def _assumed(numbers: Sequence[str]) -> dict[str, str]:
    """Hugging Face's order, unless the numbers fit another common scheme just as well."""
    found = ", ".join(sorted(numbers, key=int)[:10])
    stranger = next((number for number in numbers if number not in _HUB_ORDER), None)
    if stranger or set(numbers) == {"1", "2"}:
        raise LabelError(
            stranger or numbers[0],
            f"the labels are {found}, not 0, 1, 2; say what they mean, "
            "as in --label-order 1=entailment,2=neutral,3=contradiction",
        )
    # A -1 beside them settles nothing: 1, 0, -1 also stand for entailment, neutral, contradiction.
    if "1" in numbers and "2" not in numbers:
        raise LabelError(
            numbers[0],
            f"the labels are only {found}, and data sets differ on whether 0 or 1 is entailment; "
            "name 0 and then 1, as in --label-order entailment,not_entailment",
        )
    return _HUB_ORDER
