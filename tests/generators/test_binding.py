"""One test for each way in which English can spoil a right verdict."""

import pytest

from logicforms import Pair, generate
from logicforms.errors import InputError

OTHERS = [
    ("A baker is kneading rye dough.", "A baker is kneading dough."),
    ("The ferry docked at a stone pier.", "The ferry docked."),
    ("Ines collects rare stamps.", "Ines collects stamps."),
]
NAP = ("A man naps on a sofa.", "A man is resting.")


def around(pair, rule, **options):
    """The examples of one rule that are built around `pair`, and the corpus with its counts."""
    corpus = generate([Pair("it", *pair, "entailment"), *OTHERS], rule, only={"it"}, **options)
    return list(corpus), corpus


def sources(example):
    return [atom.source for atom in example.atoms]


def test_p_and_h_are_one_seed_pair():
    (example,), _ = around(NAP, "((p->h) & ~h) |- ~p", preset="logicattack")
    assert example.premise == "If a man naps on a sofa, then a man is resting. No man is resting."
    assert (example.hypothesis, example.label) == ("No man naps on a sofa.", "entailment")
    assert (example.formula, example.seed_id, sources(example)) == ("p -> h, ~h |- ~p", "it", list(NAP))


@pytest.mark.parametrize("rule", ["affirming_consequent", "~h |/- ~p", "p |/- h", "p & ~h |- p", "p | h |/- h"])
def test_a_pair_is_not_bound_where_its_link_could_change_the_verdict(rule):
    (example,), _ = around(NAP, rule)
    assert NAP[0] in sources(example)
    assert NAP[1] not in sources(example)


def test_background_is_used_only_where_the_seeds_guarantee_it():
    (example,), _ = around(NAP, "negate_hypothesis")
    assert (example.premise, example.hypothesis, example.label) == (NAP[0], "No man is resting.", "contradiction")
    for rule in ("p |- q given p -> q", "h |- p given h -> p"):
        examples, corpus = around(NAP, rule)
        assert not examples
        assert corpus.skipped == {"seed pairs do not guarantee the rule's background (given)": 1}
    with pytest.raises(InputError, match="background"):
        list(generate(["A dog runs.", "The ferry docked."], "negate_hypothesis"))


@pytest.mark.parametrize("label", ["contradiction", "neutral", "not_entailment", None])
def test_other_seed_labels_are_never_taken_as_logic(label):
    rows = [Pair("it", "A tailor sleeps in a loft.", "A goat eats clover.", label), *OTHERS]
    for example in generate(rows, ["negate_hypothesis", "modus_tollens", "modus_ponens"]):
        assert [atom.seed_id for atom in example.atoms].count("it") <= 1


@pytest.mark.parametrize(
    "sentences",
    [
        ["A man is fixing a tap.", "A guy is painting a fence."],
        ["A nurse is jogging in a tunnel.", "A pilot is running on a roof."],
        ["A boy hugs a woman.", "The lady is carrying a lamp."],
        ["A girl feeds a goat.", "The person is carrying a lamp."],
        ["A welder is fixing a gate.", "People are outside."],
    ],
)
def test_related_or_very_general_sentences_are_not_unrelated_atoms(sentences):
    with pytest.raises(InputError, match="too few unrelated sentences"):
        list(generate(sentences, "p |/- q"))


@pytest.mark.parametrize(
    ("pair", "statement"),
    [
        (("A man naps on a sofa.", "The man is resting."), "a man is resting"),
        (("A child naps on a sofa.", "The kid is on the sofa."), "a kid is on a sofa"),
        (("Two owls sit on a barn.", "The owls are perching."), "some owls are perching"),
        (("A cook in an old apron is frying eggs.", "The cook's apron is old."), "a cook's apron is old"),
        (("A dog swims in the lake at noon.", "A dog is in the lake."), "a dog is in the lake"),
    ],
)
def test_a_definite_that_points_back_becomes_indefinite(pair, statement):
    (example,), _ = around(pair, "modus_tollens")
    assert (example.atoms[1].statement, example.atoms[1].source) == (statement, pair[1])


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        (("A man trips on a step.", "He falls."), "pronoun that a neighbour could capture"),
        (("A man drops a vase.", "It is falling."), "pronoun that a neighbour could capture"),
        (("A man hugs a nurse.", "A man touches her."), "pronoun that a neighbour could capture"),
        (("Two men race on a track.", "The tallest man is running."), "definite that points back to the premise"),
        (
            (
                "Clubs raised more money than in a typical year.",
                "This year, clubs raised more than in the previous year.",
            ),
            "definite that points back to the premise",
        ),
        (("The man in the red hat is jogging.", "The man wears a hat."), "premise presupposes the hypothesis"),
        (("The dog is barking.", "There is a dog."), "premise presupposes the hypothesis"),
        (("Ana knows that the shop closed.", "The shop closed."), "premise presupposes the hypothesis"),
        (("A boy drums and a girl claps.", "A boy drums."), "sentence with connectives of its own"),
        (("A dog running.", "A dog is running."), "premise and hypothesis say the same"),
        (("Is a dog running?", "A dog moves."), "question"),
    ],
)
def test_a_hazardous_pair_is_skipped_and_counted(pair, reason):
    examples, corpus = around(pair, "modus_tollens")
    assert not examples
    assert corpus.skipped == {reason: 1}


def test_a_pronoun_bound_in_its_own_sentence_is_safe():
    assert around(("A barber trims his own beard.", "A barber trims a beard."), "modus_tollens")[0]


def test_a_premises_definite_does_not_follow_a_supposed_hypothesis():
    pair = ("The dog runs towards a gate.", "A dog runs.")
    assert around(pair, "transposition")[0]
    assert around(pair, "h -> p, ~p |- ~h")[1].skipped == {"definite that points back to the hypothesis": 1}


def test_or_both_is_said_where_it_matters_except_in_the_papers_nine():
    for seed in range(5):
        (example,), _ = around(NAP, "affirming_disjunct", seed=seed, preset="logicattack" if seed else None)
        assert "or both" in example.premise
    (dilemma,), _ = around(NAP, "constructive_dilemma", preset="logicattack")
    assert "both" not in dilemma.premise
    assert ". And if " in dilemma.premise
    assert ". But either " in dilemma.premise
