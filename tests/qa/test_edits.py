import zipfile
from dataclasses import replace

import pytest

from logicforms import check
from logicforms.attacks.asides import asides
from logicforms.attacks.constraints import keeps_protected_words
from logicforms.attacks.decoys import IDLE_FORMS, idle_statements
from logicforms.attacks.edits import applied
from logicforms.attacks.quality import grammatical_errors
from logicforms.attacks.questions import statement
from logicforms.attacks.recipe import Variant
from logicforms.attacks.rewording import safe_synonyms, set_phrases, thesaurus
from logicforms.attacks.synonyms import MaskedWords, WordNetSynonyms
from logicforms.attacks.syntax import framings, reorderings
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import is_negation, is_number
from logicforms.attacks.wordnet import find_wordnet
from logicforms.records import Guess, Prediction


@pytest.fixture(scope="module")
def tools():
    return Tools(cache=False)


@pytest.fixture
def variants(target, tools):
    def made(source, text):
        aimed = target(text)
        return [applied(text, [edit]) for edit in source([aimed], tools)[0]]

    return made


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Who built the mill?", "Tom", "Tom built the mill."),
        ("What did Ann buy in Rome?", "a hat", "Ann bought a hat in Rome."),
        ("When did Ann leave the town?", "1901", "Ann left the town in 1901."),
        ("In what year was the mill closed?", "1960", "The mill was closed in 1960."),
        ("How many goals did the team score?", "three", "The team scored three goals."),
        ("What is the capital of Peru?", "Quito", "The capital of Peru is Quito."),
        ("What is the roof made of?", "tin", "The roof is made of tin."),
        ("The mill was sold to whom?", "Tom", "The mill was sold to Tom."),
        ("Who said where the mill is?", "Tom", None),
        ("Name a river.", "Nile", None),
    ],
)
def test_questions_as_statements(target, question, answer, expected):
    assert statement(target(question), answer) == expected


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (reorderings, "What did Ann buy?", "Ann bought what?"),
        (reorderings, "In 1990, who won the cup?", "Who won the cup, in 1990?"),
        (reorderings, "Who won the cup in 1990?", "In 1990, who won the cup?"),
        (reorderings, "What is the roof made of?", "Of what is the roof made?"),
        (reorderings, "Who was Ann's father?", "Who was the father of Ann?"),
        (reorderings, "Who built the mill?", "Who was the mill built by?"),
        (reorderings, "Who won the cup?", "Who was it that won the cup?"),
        (reorderings, "What is the capital of Peru?", "What is Peru's capital?"),
        (framings, "Who won?", "According to the passage, who won?"),
        (set_phrases, "Who ruled prior to the war?", "Who ruled before the war?"),
        (safe_synonyms, "Who began the wars?", "Who started the wars?"),
        (safe_synonyms, "What is an example of a mill?", "What is an instance of a mill?"),
        (safe_synonyms, "What was a goal of the plan?", "What was an aim of the plan?"),
        (MaskedWords(), "Who built the mill?", "Who constructed the mill?"),
    ],
)
def test_edits(variants, source, text, expected):
    assert expected in variants(source, text)


def test_names_quotations_and_terms_keep_their_words(variants):
    assert variants(safe_synonyms, 'Who did Big Company "help" when the village team gave up?') == []


def test_no_listed_synonym_is_a_negation_or_a_number():
    words = {word for part in ("NOUN", "VERB", "ADJ", "ADV") for own in thesaurus(part).values() for word in own}
    assert not [word for word in words if is_negation(word) or is_number(word)]


@pytest.mark.parametrize(
    ("changed", "is_kept"),
    [
        ("Why didn't Ann sell two mills?", True),
        ("Why did Ann buy two mills?", False),
        ("How didn't Ann buy two mills?", False),
        ("Why didn't Eve buy two mills?", False),
        ("Why didn't Ann buy some mills?", False),
        ("Why didn't Ann never buy two mills?", False),
    ],
)
def test_protected_words(target, tools, changed, is_kept):
    assert keeps_protected_words([Variant(target("Why didn't Ann buy two mills?"), (), changed)], tools) == [is_kept]


def test_wordnet_synonyms_are_inflected(variants, wordnet):
    assert {"Who purchased the cars?", "Who bought the automobiles?"} <= set(
        variants(WordNetSynonyms(), "Who bought the cars?")
    )


def test_wordnet_in_the_zip_file_of_nltk(tmp_path):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora" / "wordnet.zip", "w") as archive:
        for part in ("noun", "verb", "adj", "adv"):
            archive.writestr(f"wordnet/index.{part}", "big a 1 0 1 0 00000000\n")
            archive.writestr(f"wordnet/data.{part}", "00000000 00 a 02 big 0 large(a) 0 000 | of size\n")
    assert find_wordnet(tmp_path).synonyms("big", "ADJ") == ["large"]


@pytest.mark.parametrize("form", IDLE_FORMS.values())
def test_idle_forms_are_true_and_leave_the_decoy_open(form):
    assert check(form).verdict == "entailment"
    assert check(f"c, {form.partition('|-')[2]} |/- d").verdict == "neutral"


def test_idle_statements_avoid_the_gold_answer(ask, target, tools):
    aimed = replace(target("Who built the old mill?"), example=ask("Who built the old mill?", "Ada Brook"))
    added = [edit.splices[0].text for edit in idle_statements([aimed], tools)[0]]
    assert " Either Rosa Finch built the old mill or Rosa Finch did not build the old mill." in added
    assert " If Rosa Finch built the old mill, then Ada Brook built the old mill in 1842." in added


def test_measures_of_language(tools):
    assert grammatical_errors(["Who built the mill?", "Who built an mill?"]) == [0, 1]
    fluent, garbled = (
        reply.scores[0] for reply in tools.fluency.ask(["Who built the mill?", "Mill the who built?"], None)
    )
    assert 1 < fluent < garbled


def test_an_aside_names_nouns_next_to_a_rival_answer(ask, target, tools):
    context = "Ada Brook built the mill. After a poor harvest, Tom Vale sold three horses."
    guesses = [Guess("Ada Brook", -0.1, 0), Guess("Tom Vale", -3, context.index("Tom"))]
    question = "Who built the mill?"
    aimed = replace(
        target(question),
        example=ask(question, "Ada Brook", context),
        prediction=Prediction("Ada Brook", guesses=guesses),
    )
    assert [applied(question, [edit]) for edit in asides([aimed], tools)[0]] == [
        "The text also mentions a poor harvest and horses, but who built the mill?",
        "The text also mentions a poor harvest, but who built the mill?",
    ]
