"""Paraphrases by syntax alone: the same words in another order or frame."""

from collections.abc import Callable, Iterator, Sequence

from logicforms.attacks.distances import words_of
from logicforms.attacks.edits import Edit, Splice, Target, Token, removal
from logicforms.attacks.questions import body_of, unfronted
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import (
    AUXILIARIES,
    QUESTION_WORDS,
    is_name,
    is_negation,
    is_protected,
    lemma_of,
    listed,
    wording,
)
from logicforms.realizers.lexicon import inflect
from logicforms.records import SpanQuestion

_SETTINGS = {"in", "on", "at", "during", "after", "before", "since", "according", "by", "under", "for", "as", "besides"}
_SOURCES = {"passage", "text", "article", "paragraph", "stated", "account"}
_TIMES = {"during", "after", "before", "since", "according"}


def reorderings(targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
    return [[edit for rule in _RULES for edit in rule(target)] if body_of(target) else [] for target in targets]


def framings(targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
    """ "According to the passage, who …?" """
    return [list(_framings(target)) if body_of(target) else [] for target in targets]


def _framings(target: Target) -> Iterator[Edit]:
    end = body_of(target)[-1].end
    for frame in wording()["frames"]["question" if isinstance(target.example, SpanQuestion) else "statement"]:
        lead, _, closing = frame.partition("{}")
        if "according to" not in target.text.lower() or not _SOURCES & set(words_of(frame)):
            yield (Edit("opening", (opening(target, lead),)) if lead else Edit("closing", (Splice(end, end, closing),)))


def opening(target: Target, words: str) -> Splice:
    """Puts words before the text."""
    first = target.tokens[0]
    return Splice(first.start, first.start + 1, words + _inside(first)[0])


def _inside(token: Token) -> str:
    """As it is written in the middle of a sentence."""
    keeps_capital = token.text == "I" or (is_name(token) and token.lower not in QUESTION_WORDS)
    return token.text if keeps_capital else token.text[0].lower() + token.text[1:]


def _in_place(target: Target) -> Iterator[Edit]:
    """ "What did Ann buy?" to "Ann bought what?" """
    found = unfronted(target) if isinstance(target.example, SpanQuestion) else None
    if found and found.is_moved and found.asked not in ("why", "how"):
        needs_preposition = found.implied and " " in found.asked and not found.preposition
        yield found.filled(
            f"{found.implied} {found.asked}" if needs_preposition else found.asked, "question word in place"
        )


def _postposed(target: Target) -> Iterator[Edit]:
    """ "In 1990, who won?" to "Who won in 1990?" """
    tokens = body_of(target)
    commas = [token for token in tokens[:-1] if token.text == ","]
    if tokens[0].lower not in _SETTINGS or len(commas) != 1 or _has_scope(tokens):
        return
    phrase = tokens[: commas[0].index]
    if not any(token.lower in QUESTION_WORDS for token in phrase):
        moved = _inside(phrase[0]) + target.text[phrase[0].end : phrase[-1].end]
        cut = Splice(tokens[0].start, tokens[commas[0].index + 1].start, "")
        yield Edit("phrase moved back", (cut, Splice(tokens[-1].end, tokens[-1].end, f", {moved}")))


def _fronted(target: Target) -> Iterator[Edit]:
    """ "Who won in 1990?" to "In 1990, who won?" Only a phrase of the main verb moves."""
    tokens = body_of(target)
    for token in tokens[2:]:
        verb = target.tokens[token.head]
        if token.lower in _SETTINGS and token.dep == "prep" and verb.dep == "ROOT" and _is_full_verb(verb):
            phrase = target.subtree(token)
            is_free = token.lower in _TIMES or (
                token.lower in ("in", "at", "on")
                and all(is_protected(target, each) or each.lower == "the" for each in phrase[1:])
            )
            is_whole = phrase[0] is token and phrase[-1] is tokens[-1] and len(phrase) == len(tokens) - token.index > 1
            is_plain = not any(
                each.lower in QUESTION_WORDS or each.text == "," for each in (*phrase, tokens[token.index - 1])
            )
            if is_free and is_whole and is_plain and not _has_scope(tokens):
                moved = opening(target, f"{target.between(token, phrase[-1])}, ")
                yield Edit("phrase moved forward", (moved, removal(target, token, phrase[-1])))


def _is_full_verb(token: Token) -> bool:
    return token.tag.startswith("VB") and token.lower not in AUXILIARIES


def _has_scope(tokens: Sequence[Token]) -> bool:
    return any(is_negation(token.lower) or token.lower in ("only", "every", "each", "or") for token in tokens)


def _prepositions(target: Target) -> Iterator[Edit]:
    """ "What is it made of?" to "Of what is it made?", and back."""
    tokens = body_of(target)
    first, last = tokens[0], tokens[-1]
    is_stranded = last.tag in ("IN", "TO") and last.dep in ("prep", "agent") and last.lower not in ("as", "like")
    if first.lower in ("what", "which", "whom") and is_stranded:
        yield Edit("preposition moved", (opening(target, f"{last.text} "), removal(target, last, last)))
    elif len(tokens) > 3 and first.lower in ("in", "to", "from", "with", "on", "for", "at"):
        found = unfronted(target)
        if found and found.preposition and found.is_moved and last.tag.startswith("VB"):
            yield Edit(
                "preposition moved", (removal(target, first, first), Splice(last.end, last.end, f" {first.lower}"))
            )


def _possessives(target: Target) -> Iterator[Edit]:
    """ "Ann's father" to "the father of Ann"."""
    marks = [token for token in target.tokens if token.tag == "POS"]
    for mark in marks:
        owner = target.tokens[mark.head]
        if len(marks) > 1 or owner.dep != "poss":
            continue
        noun, owners = target.tokens[owner.head], target.subtree(owner)
        owned = target.tokens[mark.index + 1 : noun.index + 1]
        is_simple = owned and len(owners) > 1 and owners[-1] is mark and target.subtree(noun)[-1] is noun
        if is_simple and not is_name(noun) and not any(each.lower in QUESTION_WORDS for each in owners):
            whose = _inside(owners[0]) + target.text[owners[0].end : owners[-2].end]
            after = Splice(noun.end, noun.end, f" of {whose}")
            yield Edit("possessive", (Splice(owners[0].start, mark.end, "the"), after))


def _genitives(target: Target) -> Iterator[Edit]:
    """ "the father of Ann" to "Ann's father", where the owner is a name that ends its phrase."""
    for of in target.tokens:
        noun, owner = target.tokens[of.head], target.subtree(of)[1:]
        if of.lower != "of" or noun.index != of.index - 1 or not owner or noun.lower in listed("not_owned"):
            continue
        phrase = target.subtree(noun)
        is_plain = (
            phrase[0].lower == "the" and phrase[-1] is owner[-1] and not any(map(is_name, phrase[1 : -len(owner)]))
        )
        if is_plain and all(each.tag == "NNP" or each.lower == "the" for each in owner):
            whose = Splice(phrase[0].start, phrase[0].end, f"{target.between(owner[0], owner[-1])}'s")
            yield Edit("possessive", (whose, removal(target, of, owner[-1])))


def _subject_question(target: Target) -> tuple[Splice, Token] | None:
    """The wh-phrase and the verb after it, as in "Which king built …?"."""
    found = unfronted(target) if isinstance(target.example, SpanQuestion) else None
    if found is None or found.is_moved or found.gap.start:
        return None
    verb = next((token for token in target.tokens if token.start >= found.gap.end), None)
    return (found.gap, verb) if verb and verb.tag in ("VBD", "VBZ", "VBP") else None


def _cleft(target: Target) -> Iterator[Edit]:
    """ "Who won?" to "Who was it that won?" """
    if (found := _subject_question(target)) and target.tokens[0].lower != "how":
        phrase, verb = found
        yield Edit("cleft", (Splice(phrase.end, phrase.end, f" {'was' if verb.tag == 'VBD' else 'is'} it that"),))


def _passive(target: Target) -> Iterator[Edit]:
    """ "Who built the mill?" to "Who was the mill built by?" """
    found = _subject_question(target)
    if found is None or found[1].lower in AUXILIARIES or _has_scope(target.tokens):
        return
    verb, last = found[1], body_of(target)[-1]
    lemma = lemma_of(verb.lower, verb.tag)
    done = (
        inflect(lemma, "VBN")
        if lemma not in listed("no_passive") and (lemma != verb.lower or verb.tag != "VBD")
        else None
    )
    for thing in target.children(verb):
        words = target.subtree(thing)
        is_all = (
            words[0].index == verb.index + 1
            and words[-1] is last
            and not any(each.tag[:2] in ("VB", "PR") for each in words)
        )
        if done and thing.dep == "dobj" and is_all:
            be = {"VBD": ("was", "were")}.get(verb.tag, ("is", "are"))[thing.tag.endswith("S")]
            yield Edit("passive", (Splice(verb.start, verb.end, be), Splice(last.end, last.end, f" {done} by")))


def _emphasis(target: Target) -> Iterator[Edit]:
    """ "Who exactly won?", "Exactly how many came?" """
    first, *rest = target.tokens
    if (
        first.lower in QUESTION_WORDS
        and rest
        and not {"about", "approximately", "roughly"} & set(words_of(target.text))
    ):
        if rest[0].tag.startswith("VB"):
            yield Edit("emphasis", (Splice(first.end, first.end, " precisely"),))
        else:
            yield Edit("emphasis", (opening(target, "precisely "),))


_RULES: tuple[Callable[[Target], Iterator[Edit]], ...] = (
    *(_in_place, _postposed, _fronted, _prepositions, _passive),
    *(_possessives, _genitives, _cleft, _emphasis),
)
