"""The bundled recipes. docs/qa-attacks.md names each place where one departs from its paper."""

from collections.abc import Callable
from dataclasses import replace

from logicforms.attacks import characters as bugs
from logicforms.attacks.asides import asides
from logicforms.attacks.characters import Misspellings, visual_neighbours
from logicforms.attacks.constraints import FewChanges, Similar, keeps_protected_words
from logicforms.attacks.decoys import idle_statements
from logicforms.attacks.frugal import Frugal
from logicforms.attacks.populations import Genetic, Swarm
from logicforms.attacks.recipe import EditSource, Recipe
from logicforms.attacks.rewording import safe_synonyms, set_phrases
from logicforms.attacks.searches import (
    Greedy,
    Scattered,
    TopWords,
    deleted,
    doubt,
    one_by_one,
    unknown,
    weighted_saliency,
)
from logicforms.attacks.synonyms import MaskedWords, WordNetSynonyms
from logicforms.attacks.syntax import framings, reorderings
from logicforms.errors import InputError

DEFAULT = "faithful"

_WORDNET = WordNetSynonyms()
_TYPOS = Misspellings([bugs.swap, bugs.substitute, bugs.delete, bugs.insert])
_BUGS = Misspellings([bugs.split, bugs.delete, bugs.swap, bugs.lookalike])

RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe(
            DEFAULT,
            [safe_synonyms, set_phrases, reorderings, framings, asides],
            Frugal(),
            [keeps_protected_words],
            budget=45,
        ),
        Recipe("logic", [idle_statements], one_by_one, budget=45, changes_context=True),
        Recipe("textfooler", [_WORDNET], Greedy(deleted, doubt, together=True), [Similar(0.7)]),
        Recipe("pwws", [_WORDNET], weighted_saliency),
        Recipe("genetic", [_WORDNET], Genetic()),
        Recipe("pso", [_WORDNET], Swarm()),
        Recipe("bert-attack", [MaskedWords()], Greedy(unknown), [FewChanges(0.4)]),
        Recipe("deepwordbug", [_TYPOS], TopWords(power=5)),
        Recipe("textbugger", [_BUGS, WordNetSynonyms(most=5)], Greedy(deleted, together=True), [Similar(0.8)]),
        Recipe("viper", [visual_neighbours], Scattered(most=0.3, tries=20)),
        Recipe("paraphrase", [reorderings, framings], Frugal(most_edits=2), [keeps_protected_words]),
    )
}
_OTHER_NAMES = {"default": DEFAULT, "scpn": "paraphrase", "sememepso": "pso", "particleswarm": "pso"}


def find_recipe(name: str) -> Recipe | None:
    """Case, hyphens and underscores do not matter."""
    key = "".join(filter(str.isalnum, name.lower()))
    names = {known.replace("-", ""): known for known in RECIPES} | _OTHER_NAMES
    return RECIPES[names[key]] if key in names else None


def with_synonyms(recipe: Recipe, source: str) -> Recipe:
    """The same recipe with its synonyms from `wordnet` or `mlm`."""
    kinds: dict[str, Callable[[int], EditSource]] = {"wordnet": WordNetSynonyms, "mlm": MaskedWords}
    if source not in kinds:
        raise InputError(f"--synonyms is wordnet or mlm, not {source}")
    if not any(isinstance(each, WordNetSynonyms | MaskedWords) for each in recipe.edits):
        raise InputError(f"--synonyms does not apply to the recipe {recipe.name}")
    edits = [
        kinds[source](each.most) if isinstance(each, WordNetSynonyms | MaskedWords) else each for each in recipe.edits
    ]
    return replace(recipe, edits=edits)
