"""GLoRE's twelve sets, with the zero-shot accuracies in Table 2 of Liu, Teng, Ning, Liu, Zhou and Zhang (2023)."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from logicforms.corpus.dataset import MULTIPLE_CHOICE, NLI, TRUE_FALSE, Dataset

SYSTEMS = ("human", "human ceiling", "RoBERTa", "LLaMA", "Falcon", "ChatGPT", "GPT-4")
_SPLIT_OR_SIZE = re.compile(r"(?:[\W_]+(?:test|dev|val|validation|train|sample|glore|\d+k))+$|^glore[\W_]+")


@dataclass(frozen=True, slots=True)
class PublishedSet:
    name: str
    task: str
    stems: str
    """A pattern for its files' names, without punctuation."""
    scores: tuple[float, ...]
    """In per cent, for each of `SYSTEMS`."""


SETS = {
    name: PublishedSet(name, task, stems, scores)
    for name, task, stems, scores in (
        ("LogiQA 2.0", MULTIPLE_CHOICE, "logiqa(20?)?(new)?", (86, 95, 48.76, 19.31, 23.21, 52.37, 72.25)),
        ("LogiQA 2.0 zh", MULTIPLE_CHOICE, "logiqa(20?)?zh", (88, 96, 35.64, 26.35, 19.77, 53.18, 70.56)),
        ("ReClor", MULTIPLE_CHOICE, "reclor", (63, 100, 55.01, 17.81, 26.77, 57.38, 87.20)),
        ("AR-LSAT", MULTIPLE_CHOICE, "arlsat", (56, 91, 30.90, 17.98, 12.70, 51.49, 73.12)),
        ("LogiQA22", MULTIPLE_CHOICE, "logiqa(ood|22)", (83, 99, 33.22, 18.41, 17.33, 38.44, 58.49)),
        ("ConTRoL", NLI, "control", (87, 94, 48.76, 24.10, 16.13, 58.45, 56.40)),
        ("HELP", NLI, "help", (81, 95, 39.47, 32.26, 28.49, 42.13, 46.01)),
        ("TaxiNLI", NLI, "taxi(nli)?", (97, 100, 49.91, 41.91, 44.66, 57.30, 60.08)),
        ("NaN-NLI", NLI, "nannli", (94, 100, 90.02, 47.29, 53.31, 56.59, 76.74)),
        ("FraCaS", TRUE_FALSE, "fracas", (92, 97, 32.01, 40.00, 35.57, 49.13, 75.35)),
        ("RuleTaker", TRUE_FALSE, "ruletaker", (84, 95, 53.50, 48.89, 56.11, 54.74, 60.19)),
        ("ProofWriter", TRUE_FALSE, "proofwriter", (82, 93, 55.92, 53.78, 53.33, 53.95, 59.66)),
    )
}


def set_of(dataset: Dataset) -> PublishedSet | None:
    """By the file's name, if its kind of question fits too."""
    stem = PurePath(dataset.origin.lower().removesuffix(".gz")).stem
    key = re.sub(r"[\W_]+", "", _SPLIT_OR_SIZE.sub("", stem))
    fitting = (each for each in SETS.values() if (each.task == MULTIPLE_CHOICE) == (dataset.task == MULTIPLE_CHOICE))
    return next((each for each in fitting if re.fullmatch(each.stems, key)), None)
