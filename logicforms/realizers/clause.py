"""The parts of a sentence that negation works on."""

from dataclasses import dataclass

from logicforms.realizers.finite_verbs import FiniteVerb
from logicforms.realizers.noun_phrases import NounPhrase
from logicforms.realizers.words import BE, DO, HAVE, Word, after_adverbs, at


@dataclass(frozen=True, slots=True)
class Clause:
    """ "In May, | the mill | often | has | not been in use" is front, subject, adverbs, verb and rest."""

    words: list[Word]
    subject_start: int
    subject_end: int
    verb_index: int
    subject: NounPhrase
    """After "there is", the phrase that follows it."""
    pivot: int | None
    """After "there is", the position of that phrase."""
    coordinated: bool
    others: tuple[FiniteVerb, ...]
    """The finite verbs besides the main one."""

    @property
    def front(self) -> list[Word]:
        return self.words[: self.subject_start]

    @property
    def subject_words(self) -> list[Word]:
        return self.words[self.subject_start : self.subject_end]

    @property
    def adverbs(self) -> list[Word]:
        return self.words[self.subject_end : self.verb_index]

    @property
    def verb(self) -> Word:
        return self.words[self.verb_index]

    @property
    def rest(self) -> list[Word]:
        return self.words[self.verb_index + 1 :]

    @property
    def next_verb(self) -> Word:
        """The first word after the finite verb and its adverbs."""
        return at(self.words, after_adverbs(self.words, self.verb_index + 1))

    @property
    def has_auxiliary(self) -> bool:
        """Whether "not" can follow the finite verb, with no "do"."""
        verb = self.verb.lower
        if verb in HAVE:
            return self.next_verb.tag in ("VBN", "VBD") and self.next_verb.dep != "amod"
        if verb in DO:
            return at(self.words, self.verb_index + 1).lower == "not" or self.next_verb.tag == "VB"
        return verb in BE or verb.startswith("'") or self.verb.tag == "MD"

    @property
    def finite_positions(self) -> list[int]:
        return [self.verb_index, *(other.index for other in self.others)]

    @property
    def own_end(self) -> int:
        """Where the main clause's own words end and a later clause begins."""
        return min((verb.start for verb in self.others if verb.index > self.verb_index), default=len(self.words))
