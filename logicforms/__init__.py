"""From a one-line logical rule to a verified English corpus.

>>> import logicforms
>>> logicforms.check("p -> h, ~h |- ~p").verdict
'entailment'
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Each name is imported on first use, so that `logicforms check` never pays for spaCy or torch.
_HOMES = {
    "LogicFormsError": "errors",
    "Dataset": "corpus.dataset",
    "read": "corpus.reading",
    "write": "corpus.writing",
    "Example": "records",
    "Pair": "records",
    "Rule": "logic.rule",
    "Verdict": "logic.validity",
    "catalogue": "grammar.catalogue",
    "check": "grammar.catalogue",
    "check_all": "grammar.catalogue",
    "parse_rule": "grammar.parser",
    "parse_rules": "grammar.parser",
    "Corpus": "generators.generate",
    "generate": "generators.generate",
    "audit": "generators.audit",
    "augment": "generators.augment",
    "TrainingSet": "generators.training_set",
    "LlmRealizer": "realizers.llm",
    "Negation": "realizers.realizer",
    "negate": "realizers.realizer",
    "Sentence": "records",
    "ReadOptions": "corpus.reading",
    "attack": "evaluation.attacking",
    "discover": "evaluation.discovering",
    "evaluate": "evaluation.evaluating",
    "gate_failures": "evaluation.gate",
    "report": "evaluation.reporting",
    "Run": "evaluation.run",
    "load_run": "evaluation.run",
    "load_model": "models.loading",
    "convert": "evaluation.converting",
    "export_prompts": "evaluation.evaluating",
    "judge": "evaluation.judging",
    "load_replies": "models.manual",
    "cot_confusion": "evaluation.benchmark_tables",
    "Question": "records",
    "train": "training.training",
    "Span": "records",
    "SpanQuestion": "records",
    "Recipe": "attacks.recipe",
    "write_squad": "corpus.squad",
    "on_ray": "ray_cluster",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from logicforms.attacks.recipe import Recipe as Recipe
    from logicforms.corpus.dataset import Dataset as Dataset
    from logicforms.corpus.reading import ReadOptions as ReadOptions
    from logicforms.corpus.reading import read as read
    from logicforms.corpus.squad import write_squad as write_squad
    from logicforms.corpus.writing import write as write
    from logicforms.errors import LogicFormsError as LogicFormsError
    from logicforms.evaluation.attacking import attack as attack
    from logicforms.evaluation.benchmark_tables import cot_confusion as cot_confusion
    from logicforms.evaluation.converting import convert as convert
    from logicforms.evaluation.discovering import discover as discover
    from logicforms.evaluation.evaluating import evaluate as evaluate
    from logicforms.evaluation.evaluating import export_prompts as export_prompts
    from logicforms.evaluation.gate import gate_failures as gate_failures
    from logicforms.evaluation.judging import judge as judge
    from logicforms.evaluation.reporting import report as report
    from logicforms.evaluation.run import Run as Run
    from logicforms.evaluation.run import load_run as load_run
    from logicforms.generators.audit import audit as audit
    from logicforms.generators.augment import augment as augment
    from logicforms.generators.generate import Corpus as Corpus
    from logicforms.generators.generate import generate as generate
    from logicforms.generators.training_set import TrainingSet as TrainingSet
    from logicforms.grammar.catalogue import catalogue as catalogue
    from logicforms.grammar.catalogue import check as check
    from logicforms.grammar.catalogue import check_all as check_all
    from logicforms.grammar.parser import parse_rule as parse_rule
    from logicforms.grammar.parser import parse_rules as parse_rules
    from logicforms.logic.rule import Rule as Rule
    from logicforms.logic.validity import Verdict as Verdict
    from logicforms.models.loading import load_model as load_model
    from logicforms.models.manual import load_replies as load_replies
    from logicforms.ray_cluster import on_ray as on_ray
    from logicforms.realizers.llm import LlmRealizer as LlmRealizer
    from logicforms.realizers.realizer import Negation as Negation
    from logicforms.realizers.realizer import negate as negate
    from logicforms.records import Example as Example
    from logicforms.records import Pair as Pair
    from logicforms.records import Question as Question
    from logicforms.records import Sentence as Sentence
    from logicforms.records import Span as Span
    from logicforms.records import SpanQuestion as SpanQuestion
    from logicforms.training.training import train as train
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'logicforms' has no attribute {name!r}")
        return getattr(import_module(f"logicforms.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
