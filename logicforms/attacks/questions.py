"""A wh-question in the word order of its answer: "What did Ann buy?" becomes "Ann bought …"."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from logicforms.attacks.edits import Edit, Splice, Target, Token, applied
from logicforms.attacks.vocabulary import QUESTION_WORDS, is_negation, listed
from logicforms.realizers.lexicon import inflect, verb_lemma
from logicforms.realizers.words import BE, DO, FINITE_TAGS, HAVE

_TENSES = {"did": "VBD", "does": "VBZ", "do": "VB"}
_CLAUSES = {"relcl", "advcl", "ccomp", "xcomp", "conj", "acl", "pcomp", "csubj"}
_ADVERBS = {"when": "in", "where": "in", "why": "because of", "how": "by"}


@dataclass(frozen=True, slots=True)
class Unfronted:
    asked: str
    """The wh-phrase, such as "how many points"."""
    preposition: str
    """One that the question has before its wh-phrase."""
    implied: str
    """One that an answer needs, though the question does without."""
    splices: tuple[Splice, ...]
    gap: Splice
    """Where the answer goes; its text is what comes before it."""

    @property
    def is_moved(self) -> bool:
        return bool(self.splices)

    def filled(self, filler: str, kind: str = "") -> Edit:
        words = " ".join(filter(None, (self.preposition, filler)))
        return Edit(kind, (*self.splices, self.gap._replace(text=self.gap.text + words)))


def body_of(target: Target) -> Sequence[Token]:
    """The tokens before the closing mark."""
    tokens = list(target.tokens)
    while tokens and tokens[-1].text in ("?", ".", "!"):
        tokens.pop()
    return tokens


def unfronted(target: Target) -> Unfronted | None:
    """None where the place of the answer is not certain."""
    tokens = body_of(target)
    asking = [token for token in tokens if token.lower in QUESTION_WORDS]
    if len(asking) != 1:
        return None
    wh = asking[0]
    first = tokens[wh.index - 1] if wh.index and tokens[wh.index - 1].tag in ("IN", "TO") else wh
    is_fronted = first.index == 0 or tokens[first.index - 1].text == ","
    verb = next((token for token in tokens[wh.index :] if token.tag in FINITE_TAGS), None)
    if not is_fronted:
        last = tokens[-1] if verb is None and len(tokens) - wh.index <= 3 else wh
        is_whole = last is tokens[-1] or wh.lower in ("who", "whom")
        return Unfronted(target.between(wh, last), "", "", (), Splice(wh.start, last.end, "")) if is_whole else None
    if verb is None or verb.index == wh.index or verb is tokens[-1] or not verb.text.isalpha():
        return None
    phrase, rest = tokens[wh.index : verb.index], tokens[verb.index + 1 :]
    while len(phrase) > 1 and phrase[-1].tag == "RB" and wh.lower != "how":
        phrase = phrase[:-1]
    if len(phrase) > 1 and wh.lower in ("when", "where", "why"):
        return None
    asked = wh.lower + target.text[wh.end : phrase[-1].end]
    is_auxiliary = verb.lower in BE | DO | HAVE or verb.tag == "MD"
    if not _is_inverted(verb, rest, is_auxiliary):
        is_subject = first is wh and not _implied(phrase)
        return Unfronted(asked, "", "", (), Splice(wh.start, phrase[-1].end, "")) if is_subject else None
    preposition = first.lower if first is not wh else ""
    return _uninverted(target, first, verb, rest, Unfronted(asked, preposition, _implied(phrase), (), Splice(0, 0, "")))


def _is_inverted(verb: Token, rest: Sequence[Token], is_auxiliary: bool) -> bool:
    following = next((token for token in rest if token.tag != "RB"), rest[-1])
    if verb.lower in DO:
        return not is_negation(rest[0].lower)
    if not is_auxiliary or following.tag.startswith("VB") or following.tag in ("IN", "TO") or rest[0].lower == "also":
        return False
    if verb.lower in BE:
        opening = [token.tag[:2] for token in rest[:3]]
        return following.tag != "JJ" or ("NN" in opening and not {"IN", "TO"} & set(opening[: opening.index("NN")]))
    return any(token.tag.startswith("VB") for token in rest)


def _implied(phrase: Sequence[Token]) -> str:
    if len(phrase) == 1:
        return _ADVERBS.get(phrase[0].lower, "")
    if phrase[0].lower == "how":
        return ""
    return "in" if phrase[-1].lower in listed("times") else "on" if phrase[-1].lower in listed("dates") else ""


def _uninverted(
    target: Target, first: Token, helper: Token, rest: Sequence[Token], found: Unfronted
) -> Unfronted | None:
    if any(is_negation(token.lower) for token in rest):
        return None
    main = _main_verb(helper, rest)
    splices = [Splice(first.start, rest[0].start, "")]
    if main is None:
        # "What is the capital of Peru?" Any other verb may be a main one that the parser has missed.
        is_plain = helper.lower in BE and not any(token.tag.startswith("VB") for token in rest)
        is_plain = is_plain and not any({one.tag, other.tag} <= {"IN", "TO"} for one, other in pairwise(rest))
        if not is_plain or rest[-1].tag in ("IN", "TO", "JJ", "RB", "RP") or rest[0].lower == "there":
            return None
        gap = Splice(rest[-1].end, rest[-1].end, f" {helper.lower} ")
        return Unfronted(found.asked, found.preposition, found.implied, tuple(splices), gap)
    if helper.lower in DO:
        form = inflect(main.lower, _TENSES[helper.lower]) if verb_lemma(main.lower) else None
        if form is None or main.lower == "do":
            return None
        splices.append(Splice(main.start, main.end, form))
    else:
        opening = next(
            token for token in reversed(rest[: main.index - helper.index - 1]) if token.tag != "RB" or token is rest[0]
        )
        splices.append(Splice(opening.end, opening.end, f" {helper.lower}"))
    before_gap = _gap(helper, main, rest, bool(found.preposition or found.implied))
    if before_gap is None:
        return None
    implied = "" if before_gap.tag in ("IN", "TO") else found.implied
    return Unfronted(
        found.asked, found.preposition, implied, tuple(splices), Splice(before_gap.end, before_gap.end, " ")
    )


def _main_verb(helper: Token, rest: Sequence[Token]) -> Token | None:
    """The parser is weak on questions, so its choice is needed only where several words could be the verb."""
    wanted = ("VBN", "VBG", "VBD") if helper.lower in BE | HAVE else ("VB", "VBP")
    pairs = [(before, token) for before, token in pairwise(rest) if before.tag not in ("TO", "DT", "IN", "POS", "PRP$")]
    verbs = [token for _, token in pairs if token.tag in wanted and token.dep not in ("amod", "compound")]
    if helper.lower in DO and not verbs:
        verbs = [token for _, token in pairs if token.text == verb_lemma(token.lower)]
    if len(verbs) == 1 and (helper.lower not in BE or verbs[0].index >= rest[-1].index - 1):
        return verbs[0]
    return next((token for token in verbs if token.index == helper.head), None)


def _gap(helper: Token, main: Token, rest: Sequence[Token], is_adverbial: bool) -> Token | None:
    """The token that the answer follows."""
    after = [token for token in rest if token.index > main.index]
    if after and after[-1].tag in ("IN", "TO"):
        return after[-1]
    if is_adverbial:
        return rest[-1]
    if len(after) == 2 and after[0].tag == "TO":
        return after[1]
    is_passive = main.tag in ("VBN", "VBD") and helper.lower in BE
    if is_passive:
        return main if main.lower in listed("naming") else None
    if not after or after[0].tag == "RP":
        return after[0] if after else main
    is_followed_by_phrase = (
        after[0].tag == "IN" and (len(after) < 2 or after[1].tag != "IN") and after[0].lower != "for"
    )
    return main if is_followed_by_phrase and not any(token.dep in _CLAUSES for token in after) else None


def statement(target: Target, answer: str) -> str | None:
    """The question with an answer in its place, as a sentence."""
    found = unfronted(target)
    if found is None:
        return None
    counted = found.asked.split()[2:] if found.asked.startswith(("how many ", "how much ")) else []
    words = [answer] if not counted or counted[-1].lower() in answer.lower() else [answer, *counted]
    needs_preposition = not found.preposition and answer.split()[0].lower() not in listed("stop") - {"the", "a", "an"}
    filler = " ".join([found.implied, *words] if found.implied and needs_preposition else words)
    return applied(target.text, [found.filled(filler)]).rstrip("?.! ") + "."
