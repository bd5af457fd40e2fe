"""Attacks: LogicAttack, and recipes that search. These are the pieces that a recipe of your own can be made of."""

from logicforms.attacks.asides import asides
from logicforms.attacks.characters import Misspellings, visual_neighbours
from logicforms.attacks.constraints import FewChanges, Similar, keeps_protected_words
from logicforms.attacks.decoys import idle_statements
from logicforms.attacks.edits import Edit, Splice, substitution
from logicforms.attacks.frugal import Frugal
from logicforms.attacks.goals import AnswerGoal, Goal, LabelGoal
from logicforms.attacks.populations import Genetic, Swarm
from logicforms.attacks.recipe import Recipe
from logicforms.attacks.recipes import RECIPES
from logicforms.attacks.rewording import safe_synonyms, set_phrases
from logicforms.attacks.searches import Greedy, Scattered, TopWords, deleted, one_by_one, unknown, weighted_saliency
from logicforms.attacks.synonyms import EachWord, MaskedWords, WordNetSynonyms
from logicforms.attacks.syntax import framings, reorderings

__all__ = [
    "RECIPES",
    "AnswerGoal",
    "EachWord",
    "Edit",
    "FewChanges",
    "Frugal",
    "Genetic",
    "Goal",
    "Greedy",
    "LabelGoal",
    "MaskedWords",
    "Misspellings",
    "Recipe",
    "Scattered",
    "Similar",
    "Splice",
    "Swarm",
    "TopWords",
    "WordNetSynonyms",
    "asides",
    "deleted",
    "framings",
    "idle_statements",
    "keeps_protected_words",
    "one_by_one",
    "reorderings",
    "safe_synonyms",
    "set_phrases",
    "substitution",
    "unknown",
    "visual_neighbours",
    "weighted_saliency",
]
