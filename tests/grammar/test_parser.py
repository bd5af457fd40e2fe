import pytest

from logicforms import check, check_all, parse_rule, parse_rules
from logicforms.errors import InputError, RuleSyntaxError
from logicforms.grammar.parser import MAX_DEPTH, parse_formula


@pytest.mark.parametrize(
    "text",
    [
        "p1->h1, ~h1 |- ~p1",
        "p₁ → h₁, ¬h₁ ⊢ ¬p₁",
        "p_1 => h_1, !h_1 |- not p_1",
        r"$p_1 \to h_{1}, \neg h_1 \vdash \lnot p_1$",
        r"\left( p_1 \rightarrow h_1 \right),\; \neg h_1 \vdash \neg p_1  # pasted",
    ],
)
def test_every_spelling_is_the_same_rule(text):
    assert parse_rule(text).show() == "p1 -> h1, ~h1 |- ~p1"


@pytest.mark.parametrize(
    ("text", "bracketed"),
    [
        ("~a & b ^ c | d -> e <-> f", "((((~a & b) ^ c) | d) -> e) <-> f"),
        ("a -> b -> c", "a -> (b -> c)"),
        ("a && b || c <=> d", "((a & b) | c) <-> d"),
        ("a ∧ b ∨ c ⊕ d ↔ e", "((a & b) | (c ^ d)) <-> e"),
        (r"a \land b \lor c", "(a and b) or c"),
    ],
)
def test_precedence(text, bracketed):
    assert parse_formula(text) == parse_formula(bracketed)


def test_the_tree_is_kept_as_written():
    assert parse_rule("~~p, q & p |- (p & q) & p").show() == "~~p, q & p |- (p & q) & p"


def test_reserved_words_are_whole_words_and_sympy_names_are_atoms():
    assert parse_rule("nothing and order |- android or givens").atoms == ("nothing", "order", "android", "givens")
    assert check("E & S, N -> Q, I |- E").verdict == "entailment"


def test_a_file_has_names_comments_equivalences_and_background():
    rules = parse_rules("# mine\r\nswap: p -> h -||- ~h -> ~p\r\n\r\np |/- ~h given p -> h\r\n")
    assert list(map(str, rules)) == [
        "swap_1: p -> h |- ~h -> ~p",
        "swap_2: ~h -> ~p |- p -> h",
        "p |/- ~h given p -> h",
    ]


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("p -> |- q", 6, "an atom"),
        ("p & (q |- r", 8, r"a connective .* or \)"),
        ("p @ q |- r", 3, "a connective"),
        ("p -> q", 7, r"\|-"),
        ("p, q -||- r", 6, "a comma"),
        ("p |- and", 6, "an atom"),
    ],
)
def test_a_syntax_error_points_at_the_fault(text, column, expected):
    with pytest.raises(RuleSyntaxError, match=f"mine.rules, line 2, column {column}: expected .*{expected}") as error:
        parse_rules("p |- p\n" + text, "mine.rules")
    assert str(error.value).splitlines()[1:] == [f"  {text}", "  " + " " * (column - 1) + "^"]


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("p -> q", "a rule ends in"),
        ("p v q, ~p |- q", 'for "or"'),
        ("p > q, p |- q", "write p -> q"),
        ("if p then q, p |- q", "write p -> q"),
        ("modus_tolens", "did you mean modus_tollens"),
    ],
)
def test_a_common_slip_gets_a_hint(text, hint):
    with pytest.raises(InputError, match=hint):
        check(text)


@pytest.mark.parametrize("formula", ["~" * 5000 + "p", "(" * 5000 + "p" + ")" * 5000, " -> ".join("p" * 5000)])
def test_deep_nesting_is_refused(formula):
    with pytest.raises(InputError, match="nested too deeply"):
        parse_rule(f"{formula} |- p")


def test_nesting_at_the_limit_works():
    assert check("~" * MAX_DEPTH + "p |- p").holds


def test_a_repeated_name_is_refused():
    with pytest.raises(InputError, match="line 2: the name a is already used on line 1"):
        parse_rules("a: p |- p\na: q |- q")


def test_rules_come_from_names_text_and_files(tmp_path):
    path = tmp_path / "mine.rules"
    path.write_text("one: p ⊢ p\n", encoding="utf-8-sig")
    names = [verdict.rule.title for verdict in check_all(["transposition", path, "q |- q"])]
    assert names == ["transposition_1", "transposition_2", "one", "q |- q"]


def test_another_encoding_names_the_option(tmp_path):
    path = tmp_path / "mine.rules"
    path.write_text("p |- p\n", encoding="utf-16")
    with pytest.raises(InputError, match="--encoding"):
        check(path)
    assert check_all(path, "utf-16")[0].holds
