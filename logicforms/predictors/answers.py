"""Reads the answer out of a reply. In doubt there is none, since a guess would be a wrong score."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

from logicforms.models.backend import Reply

_ORNAMENT = r"""[\s*_`"'“”‘’()\[\]{}<>#$-]{0,12}"""
_MARKER = (
    rf"(?:\b(?:answer|(?:correct|right|best) (?:option|choice)|label|verdict|conclusion|relation(?:ship)?)"
    rf"{_ORNAMENT}(?:[:=]|\b(?:is|would be)\b:?)"
    rf"|\\boxed\{{(?:\\text\w*)?|<answer>){_ORNAMENT}(?:an? )?"
)
_DENIAL = re.compile(
    r"(?:\b(?:not|no|non|never|neither|nor|cannot|without|than|whether|if)|n['’]t)(?![^\W_])[^.,;:!?\n]*$", re.I
)
# A reply that lists the choices, or doubts one, has not chosen.
_HEDGE = rf"{_ORNAMENT}(?:\?|(?:[,/|]|,? ?\b(?:or|and)\b){_ORNAMENT}(?:an? )?{{word}})"
# "No" is not the answer in "Answer: no way to tell", nor "E" in "E.g." or "N" in "N/A".
_STANDS_ALONE = rf"(?={_ORNAMENT}?(?:$|[\n,;:!(–—]|\.(?![^\W_])|- |(?:because|since|as)\b))"
_CHINESE_MARKER = re.compile(r"答案[\s*]*(?:应该)?[是为]?[\s*]*:\s*|答案(?:应该)?[是为]")
_REFUSAL = re.compile(
    r"\bI(?: am|['’]m)? (?:can['’]?t|cannot|won['’]t|will not|unable to|not able to) "
    r"(?:help|assist|comply|answer|provide)"
    r"|\bI (?:must |have to )?(?:refuse|decline)\b|(?:无法|不能)(?:帮|协助)|拒绝回答",
    re.I,
)


def marking_refusal(reply: Reply) -> Reply:
    """For a reply that holds no answer."""
    return replace(reply, status="refused") if reply.status == "ok" and _REFUSAL.search(reply.text[:200]) else reply


class AnswerReader:
    """`words` gives, for each answer, the ways to say it. The mere mention of a common word ("no") is no answer.

    `common` gives further ways, which count only where they stand alone.
    """

    def __init__(
        self,
        words: Mapping[str, Sequence[str]],
        *,
        words_are_common: bool = False,
        common: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._words_are_common = words_are_common
        own, further = (
            {way.lower(): name for name, ways in each.items() for way in ways} for each in (words, common or {})
        )
        self._answers = further | own
        word = _any_of(own)
        standing = rf"{word}|{_any_of(further)}{_STANDS_ALONE}" if further else word
        chosen = rf"({standing})(?!{_HEDGE.replace('{word}', _any_of(self._answers))})"
        self._marked = re.compile(_MARKER + chosen, re.I)
        self._opening = re.compile(rf"{_ORNAMENT}{chosen}{_ORNAMENT}?(?:$|[\n.,;:!(–—]|- |because\b)", re.I)
        self._closing = re.compile(
            rf"\b(?:so|therefore|thus|hence|the (?:statement|hypothesis|claim) is),?"
            rf"{_ORNAMENT}{chosen}{_ORNAMENT}\.?\s*\Z",
            re.I,
        )
        self._standing = re.compile(standing, re.I)
        self._mention = re.compile(rf"({word})({_ORNAMENT}\?)?", re.I)

    def read(self, reply: str, *, complete: bool = True, reasoned: bool = False) -> str | None:
        """The last marked answer ("Answer: X"), else an opening one, else the only one that is mentioned.

        A reply that was cut short is not `complete`, and may have been about to turn. One that is `reasoned` gives
        its answer at the end.
        """
        reply = _CHINESE_MARKER.sub(" Answer: ", normalize("NFKC", reply)).replace("。", ". ")
        marked = self._marked.findall(reply)
        if marked:
            return self._answers.get(marked[-1].lower())
        opening = self._opening.match(reply)
        if opening and not reasoned:
            return self._answers.get(opening[1].lower())
        if not complete:
            return None
        if (closing := self._closing.search(reply)) and not _DENIAL.search(reply[: closing.start()][-60:]):
            return self._answers.get(closing[1].lower())
        # Asked to reason first, a model may still answer first.
        if opening and len({self._answers.get(word.lower()) for word in self._standing.findall(reply)}) == 1:
            return self._answers.get(opening[1].lower())
        ending = reply.rstrip().rpartition("\n")[2] if reasoned else reply
        alone = self._answers.get(ending.rstrip().rpartition(". ")[2].strip(" .*").lower())
        if self._words_are_common or (reasoned and alone):
            return alone
        return self._only_mention(ending)

    def _only_mention(self, text: str) -> str | None:
        answers = {
            self._answers.get(mention[1].lower())
            for mention in self._mention.finditer(text)
            if not mention[2] and not _DENIAL.search(text[max(0, mention.start() - 60) : mention.start()])
        }
        return answers.pop() if len(answers) == 1 else None


def _any_of(words: Iterable[str]) -> str:
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return rf"(?<![^\W_])(?:{choices})(?![^\W_])"
