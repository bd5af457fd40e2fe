"""A pattern: text with a place for the premise and one for the hypothesis."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from logicforms.corpus.rows import excerpt
from logicforms.errors import InputError
from logicforms.predictors.patterns.verbalizer import Verbalizer
from logicforms.records import Pair

FIELDS = ("premise", "hypothesis")
MAX_FIELDS = 20
MAX_LENGTH = 20_000
# Other braces, such as those of a JSON example, are text.
_BRACES = re.compile(r"(\{\{|\}\}|\{ *(?:\w[\w.!:<>^\[\]]*)? *\})")
_ESCAPES = {"\\\\": "\\", "\\n": "\n", "\\t": "\t"}


@dataclass(frozen=True, slots=True)
class Pattern:
    """`literals` stand before, between and after the `fields`."""

    name: str
    literals: tuple[str, ...]
    fields: tuple[str, ...]
    verbalizers: tuple[Verbalizer, ...] = ()
    schemes: tuple[str, ...] = ()
    paraphrase: bool = False
    """Whether it asks if the two sentences mean the same, and its first verbalizer has entailment for yes."""
    variation: str = ""
    """The kind of change that made it from the pattern named `origin`."""
    origin: str = ""

    @property
    def text(self) -> str:
        """On one line, as `--pattern` takes it."""
        return pattern_line(self.literals, self.fields)

    def fill(self, pair: Pair) -> str:
        """A sentence is put on one line, so that it cannot pass for a part of the pattern."""
        sentences = (" ".join(getattr(pair, field).split()) for field in self.fields)
        # Tokenizers join a space to the word after it, so a prompt that ends in one throws a model off.
        return _woven(self.literals, list(sentences)).rstrip(" ")


def parse_pattern(text: str, name: str | None = None) -> Pattern:
    """
    >>> parse_pattern("{{x}} {premise}?").literals
    ('{x} ', '?')
    """
    if len(text) > MAX_LENGTH:
        raise InputError(f"the pattern {excerpt(text)} is longer than the limit of {MAX_LENGTH:,} characters")
    first, *rest = _BRACES.split(text)
    literals, fields = [first], []
    for braces, following in zip(rest[::2], rest[1::2], strict=True):
        if braces in ("{{", "}}"):
            literals[-1] += braces[0] + following
        elif (field := braces.strip("{ }").lower()) in FIELDS:
            fields.append(field)
            literals.append(following)
        else:
            raise InputError(
                f"the pattern {excerpt(text)} has {braces}, which is neither {{premise}} nor {{hypothesis}}; "
                "double the braces to keep them as text"
            )
    if not fields:
        raise InputError(f"the pattern {excerpt(text)} has neither {{premise}} nor {{hypothesis}}")
    if len(fields) > MAX_FIELDS:
        raise InputError(f"the pattern {excerpt(text)} has more than {MAX_FIELDS} places for sentences")
    return Pattern(name or pattern_line(literals, fields), tuple(literals), tuple(fields))


def parse_line(line: str) -> Pattern:
    r"""As typed in a shell or a text file, where `\n` is a line break. Its name is the line."""
    return parse_pattern(re.sub(r"\\[\\nt]", lambda escape: _ESCAPES[escape[0]], line), line)


def pattern_line(literals: Sequence[str], fields: Sequence[str]) -> str:
    escapes = str.maketrans({"{": "{{", "}": "}}"} | {character: escape for escape, character in _ESCAPES.items()})
    return _woven([literal.translate(escapes) for literal in literals], [f"{{{field}}}" for field in fields])


def _woven(literals: Sequence[str], fillings: Sequence[str]) -> str:
    return "".join(literal + filling for literal, filling in zip_longest(literals, fillings, fillvalue=""))
