from itertools import product

import pytest
from hypothesis import given, settings

from logicforms import parse_rule, strategies
from logicforms.errors import InputError
from logicforms.grammar.parser import parse_formula
from logicforms.logic.formula import Atom, Compound, Connective, Not, is_true
from logicforms.realizers.connectives import Clauses, Wording, as_said, needs_inclusive_or
from logicforms.realizers.phrasings import load_phrasings
from logicforms.realizers.realizer import Realizer

ATOMS = ("p", "q", "r")
SHORT = ["A dog runs.", "The kettle boils.", "Three owls sleep."]
OPEN = ["Several dogs run.", "In May, the kettle boiled.", "A cook and a waiter sing."]


def clauses(sentences):
    realized = Realizer().realize(sentences)
    return Clauses([realized[sentence] for sentence in sentences])


@pytest.fixture(scope="module")
def bindings():
    return [clauses(SHORT), clauses(OPEN)]


def texts(formula, binding, wording=None, premise=True):
    wording = wording or Wording()
    templates = wording.templates(formula, ATOMS, premise=premise)
    return {wording.say(templates, binding, choice) for choice in range(len(templates))}


def meaning(formula):
    return tuple(is_true(formula, dict(zip(ATOMS, row, strict=True))) for row in product([False, True], repeat=3))


def small_formulas():
    literals = [Atom("p"), Not(Atom("p")), Atom("q"), Not(Atom("r"))]
    pairs = [Compound(each, operands) for each in Connective for operands in product(literals, repeat=2)]
    parts = pairs + [Not(formula) for formula in pairs + literals]
    sides = [*product(parts, literals[1:3]), *product(literals[1:3], parts)]
    return literals + parts + [Compound(each, operands) for each in Connective for operands in sides]


@pytest.fixture(scope="module")
def meanings_by_text():
    return {}


def record(formula, bindings, meanings_by_text):
    for binding in bindings:
        for text in texts(formula, binding):
            # Commas are too slight to carry a difference in meaning.
            assert meanings_by_text.setdefault(text.replace(",", ""), meaning(formula)) == meaning(formula), text


def test_no_two_small_formulas_of_different_meaning_share_a_text(bindings, meanings_by_text):
    for formula in small_formulas():
        record(formula, bindings, meanings_by_text)
    assert len(meanings_by_text) > 5000


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(formula=strategies.formulas(ATOMS, max_leaves=8))
def test_no_two_formulas_of_different_meaning_share_a_text(formula, bindings, meanings_by_text):
    record(formula, bindings, meanings_by_text)


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("~(p | q)", "it is true neither that a dog runs nor that the kettle boils"),
        ("~(p & q)", "it is not the case both that a dog runs and that the kettle boils"),
        ("~(p -> q)", "it is not the case that if a dog runs, then the kettle boils"),
        ("p -> q", "a dog runs only if the kettle boils"),
        ("~p -> q", "unless a dog runs, the kettle boils"),
        ("p <-> q", "a dog runs exactly when the kettle boils"),
        ("p ^ q", "either a dog runs, or the kettle boils, but not both"),
        ("~~p", "it is not true that no dog runs"),
    ],
)
def test_phrasings(formula, text, bindings):
    assert text in texts(parse_formula(formula), bindings[0])


def test_a_wrapped_negation_never_opens_an_unfenced_sentence(bindings):
    for formula in ("~p & q", "~p | q", "~p -> q", "q -> ~p", "~p <-> q"):
        assert not any(text.startswith("it is not the case") for text in texts(parse_formula(formula), bindings[1]))


def test_a_negation_never_opens_a_disjunction_without_either(bindings):
    for formula in ("~p | q", "~p ^ q"):
        assert not any(text.startswith("no dog") for text in texts(parse_formula(formula), bindings[0]))


def test_vice_versa_follows_only_clauses_that_it_cannot_join(bindings):
    short, long = (texts(parse_formula("p <-> q"), binding) for binding in bindings)
    assert any("vice versa" in text for text in short)
    assert not any("vice versa" in text for text in long)


def test_whenever_is_only_for_present_events_in_premises(bindings):
    def has_whenever(formula, binding, premise):
        return any("whenever" in text for text in texts(parse_formula(formula), binding, premise=premise))

    assert has_whenever("p -> r", bindings[0], premise=True)
    assert not has_whenever("p -> r", bindings[0], premise=False)
    assert not has_whenever("p -> q", bindings[1], premise=True)


@pytest.mark.parametrize(
    ("rule", "needed"),
    [("p | q, p |/- ~q", True), ("p | q, ~p |- q", False), ("p |- p | q", True), ("~p -> q, p |/- ~q", True)],
)
def test_or_both_is_needed_where_an_exclusive_reading_changes_the_label(rule, needed):
    assert needs_inclusive_or(parse_rule(rule)) is needed


def test_inclusive_wording_leaves_out_what_sounds_exclusive(bindings):
    assert all("or both" in text for text in texts(parse_formula("p | q"), bindings[0], Wording(inclusive=True)))


def test_a_conjunction_of_compounds_is_said_as_sentences():
    assert as_said(parse_rule("((p->h) & ~h) |- ~p")).show() == "p -> h, ~h |- ~p"
    assert as_said(parse_rule("p & q |- p")).show() == "p & q |- p"


def test_a_user_adds_phrasings(tmp_path, bindings):
    path = tmp_path / "mine.toml"
    path.write_text('phrasings = [{ form = "x -> y", text = "provided that {x}, {y}" }]')
    wording = Wording(load_phrasings(path))
    assert "provided that a dog runs, the kettle boils" in texts(parse_formula("p -> q"), bindings[0], wording)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('form = "a -> b", text = "so {a}"', "exactly the slots"),
        ('form = "a -> b", text = "{a.__class__} so {b}"', "exactly the slots"),
        ('form = "a -> b", text = "{a} if {b}"', "another meaning"),
        ('form = "a -> b", text = "{a} so {b}", take = "any"', "not understood"),
    ],
)
def test_a_faulty_phrasing_is_refused(tmp_path, row, message):
    path = tmp_path / "mine.toml"
    path.write_text(f"phrasings = [{{ {row} }}]")
    with pytest.raises(InputError, match=message):
        load_phrasings(path)
