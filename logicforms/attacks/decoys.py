"""Sentences that mention a wrong answer and claim nothing: each is true by logic alone, or follows from the context.

With `d` for "the answer is the decoy" and `c` for a sentence of the context, "If d, then c" follows from `c` and
leaves `d` open. A reader learns nothing from it, so the question keeps its answer.
"""

import re
from collections.abc import Iterator, Sequence

from logicforms.attacks.edits import Edit, Splice, Target
from logicforms.attacks.questions import statement
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import is_number, is_stop_word
from logicforms.grammar.parser import parse_rule
from logicforms.predictors.answer_scores import answer_f1, answer_words
from logicforms.realizers.connectives import Clauses, Wording
from logicforms.realizers.discourse import Profile
from logicforms.realizers.propositions import Proposition, wrapped
from logicforms.realizers.realizer import Realizer
from logicforms.realizers.words import as_sentence
from logicforms.records import SpanQuestion

IDLE_FORMS = {
    "excluded middle": "c |- d | ~d",
    "true consequent": "c |- d -> c",
    "identity": "c |- d -> d",
    "true disjunct": "c |- c | d",
    "non-contradiction": "c |- ~(d & ~d)",
}
_SHORT_FORMS = ("excluded middle", "identity")
"""These add the fewest words, so every decoy is tried in them first."""
_DECOYS = 6
_LONGEST_DECOY = 6
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.!?])\s+(?=[A-Z])")
_NAME_OR_NUMBER = re.compile(r"\d+(?:[.,]\d+)*|(?<=[a-z,] )[A-Z]\w+(?: [A-Z]\w+)*")
_LEANS_ON_CONTEXT = re.compile(r"\b(?:he|she|it|they|his|her|its|their|them|this|these|those|such|also|then)\b", re.I)


def idle_statements(targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
    """Appended to the context, so that every answer keeps its offset."""
    claims = [[_claim(target, decoy) for decoy in _decoys(target)] for target in targets]
    facts = list(map(_facts, targets))
    sentences = [sentence for lists in (claims, facts) for own in lists for sentence in own]
    realized = Realizer(tools.spacy_model, workers=1).realize(sentences, with_profiles=False)
    found = []
    for target, own_claims, own_facts in zip(targets, claims, facts, strict=True):
        fact = next((realized[each] for each in own_facts if _is_verbatim(realized[each], each)), None)
        decoys = [realized[each] if _is_verbatim(realized[each], each) else _as_it_is(each) for each in own_claims]
        edits = [edit for decoy in decoys for edit in _appended(target, decoy, fact)]
        found.append(sorted(edits, key=lambda edit: edit.kind not in _SHORT_FORMS))
    return found


def _decoys(target: Target) -> list[str]:
    """The model's own runners-up, then the context's names and numbers. Those that look like its answer come first."""
    assert isinstance(target.example, SpanQuestion)
    taken = set(answer_words(target.text))
    decoys = []
    found = [*(guess.answer for guess in target.prediction.guesses), *_NAME_OR_NUMBER.findall(target.passage)]
    for text in map(_trimmed, found):
        words = set(answer_words(text))
        is_phrase = 0 < len(text.split()) <= _LONGEST_DECOY and not re.search(r"[.,;:] |[()\[\]\"“”]", text)
        is_whole = re.search(rf"(?<!\w){re.escape(text)}(?!\w)", target.passage)
        if is_phrase and is_whole and not words <= taken and answer_f1(target.example, text) == 0:
            decoys.append(text)
            taken |= words
    shape = _shape(_trimmed(target.prediction.answer or ""))
    return sorted(decoys, key=lambda decoy: _shape(decoy) != shape)[:_DECOYS]


def _trimmed(text: str) -> str:
    """Without marks and stop words at either end."""
    words = text.strip(".,;: ").split()
    kept = [index for index, word in enumerate(words) if is_number(word.lower()) or not is_stop_word(word.lower())]
    return " ".join(words[kept[0] : kept[-1] + 1]) if kept else ""


def _shape(text: str) -> str:
    if re.fullmatch(r"\d{4}", text):
        return "year"
    return "number" if any(map(is_number, text.lower().split())) else "name" if text[:1].isupper() else "words"


def _claim(target: Target, decoy: str) -> str:
    return statement(target, decoy) or f'The answer to "{" ".join(target.text.split())}" is {decoy}.'


def _facts(target: Target) -> list[str]:
    """The shortest sentences that mean the same wherever they stand."""
    sentences = [each.strip() for each in _SENTENCE_END.split(target.passage)]
    whole = [each for each in sentences if each.endswith(".") and not _LEANS_ON_CONTEXT.search(each)]
    return sorted(whole, key=len)[:2]


def _is_verbatim(proposition: Proposition, sentence: str) -> bool:
    """The realizer mends what it takes for a caption, which here would change what is said."""
    return proposition.method != "skip" and answer_words(proposition.statement) == answer_words(sentence)


def _as_it_is(claim: str) -> Proposition:
    first, _, rest = claim[:-1].partition(" ")
    return wrapped(f"{first.lower() if is_stop_word(first.lower()) else first} {rest}", Profile(), "not analysed")


def _appended(target: Target, decoy: Proposition, fact: Proposition | None) -> Iterator[Edit]:
    wording, end = Wording(plain=True), len(target.passage)
    joint = (
        " " if target.passage.rstrip("\"”’')] \n").endswith((".", "!", "?")) or target.passage.endswith("]") else ". "
    )
    clauses = Clauses([decoy, fact or decoy])
    for name, text in IDLE_FORMS.items():
        if fact or "c" not in text.partition("|-")[2]:
            # "Either c or d" would deny d to a reader who hears "but not both".
            own = Wording(plain=True, inclusive=True) if name == "true disjunct" else wording
            said = own.say(own.templates(parse_rule(text).conclusion, ("d", "c"), premise=False), clauses, 0)
            yield Edit(name, (Splice(end, end, joint + as_sentence(said)),))
