"""Tidies a text, and refuses what is plainly not one statement."""

import re

from logicforms.realizers.lexicon import article, is_animate, is_plural, lemmas, word_class
from logicforms.realizers.words import FINITE_TAGS, NOUN_TAGS, Unusable, Word, at, mentions, phrase_at

MAX_SENTENCE_LENGTH = 1_000

_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "`": "'", "“": '"', "”": '"', "\u200b": None, "\ufeff": None})
_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[,.;:!?](?: |$)|(?:n't|'s)\b)")
_MISSING_SPACE = re.compile(r"(?<=[a-z]{2}),(?=[a-z])")
_MISSING_APOSTROPHE = re.compile(r"\b(is|are|was|were|has|have|had|do|does|did|could|would|should)nt\b")
_ENCLOSED = re.compile(r'"([^"]*)"\.?|\(([^()]*)\)\.?|\'([^\']*)\'\.?')
_STRAY_APOSTROPHE = re.compile(r"^'(?!.*'(?!\w))|(?<=[.!])'$")
_FOOTNOTE_NUMBER = re.compile(
    r"^\d+\.\d+ (?=[A-Z][a-z])|^\d{1,3} ?(?=(?:An?|The|This|These|That|In|For|If|It|We|As|However|[A-Z][a-z]+ly)[ ,])"
)
_BROKEN_OFF = re.compile(r"\.\.|…|--|—|–(?!\d)|- |-$| -[A-Za-z]| ' ")
_MARKUP = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd<>{}\[\]|*=_\\]|https?:|www\.")
_DANGLING = frozenset({"a", "an", "the", "and", "or", "but", "my", "your", "their", "our", "its", "because", "if", ","})
_SELF_REPEATING = frozenset({"had", "that", "very", "really", "many", "so", "her"})


def tidy(text: str) -> str:
    """The text as it goes to the parser. Raises Unusable for what its characters alone rule out."""
    if len(text) > MAX_SENTENCE_LENGTH:
        raise Unusable("too long")
    text = _SPACE_BEFORE_PUNCTUATION.sub("", " ".join(text.translate(_TYPOGRAPHY).split()))
    if enclosed := _ENCLOSED.fullmatch(text):
        text = next(filter(None, enclosed.groups()), "").strip()
    text = _without_stray_quote(text)
    text = _FOOTNOTE_NUMBER.sub("", text)
    if not re.search(r"[A-Za-z]", text):
        raise Unusable("no English words")
    if "?" in text:
        raise Unusable("question")
    if _MARKUP.search(text):
        raise Unusable("markup or symbols")
    if (
        _BROKEN_OFF.search(text if text.endswith("...") else text.removesuffix(".."))
        or text.count('"') % 2
        or text.count("(") != text.count(")")
    ):
        raise Unusable("interrupted or incomplete")
    if ";" in text or re.search(r":(?!\d)", text):
        raise Unusable("several clauses or a heading")
    text = _MISSING_APOSTROPHE.sub(r"\1n't", _MISSING_SPACE.sub(", ", text))
    text = re.sub(r'[.,!]"$', '"', text).rstrip(" .!,")
    if text.isupper():
        text = text.lower()
    elif re.match(r"(?:[A-Z]{4,} ){3}", text):
        raise Unusable("several clauses or a heading")
    # The tagger was trained on whole sentences, and finds more verbs when the text looks like one.
    return text + "."


def _without_stray_quote(text: str) -> str:
    """A sentence cut out of a longer quotation keeps one of its marks."""
    if text.count('"') == 1:
        return text.strip('" ')
    return _STRAY_APOSTROPHE.sub("", text)


def screen(words: list[Word]) -> list[Word]:
    """The words of one statement, without its full stop or opening connective, and in mid-sentence case."""
    if words[-1].text == ".":
        words = words[:-1]
    elif not _is_abbreviation(words[-1]):
        words[-1].respell(words[-1].text.removesuffix("."))
    words = _without_markers(words)
    if len(words) < 2:
        raise Unusable("not a clause")
    if mentions(words, word_class("fillers")) and not _plain_you_know(words):
        raise Unusable("disfluent speech")
    for index, word in enumerate(words):
        if word.text in (".", "!") or re.search(r"[a-z]{2}\.[A-Z][a-z]", word.text):
            raise Unusable("several sentences")
        if word.lower == at(words, index + 1).lower and word.lower not in _SELF_REPEATING and word.text.isalpha():
            raise Unusable("disfluent speech")
        if word.text.isalpha() and _repeats(words, index):
            raise Unusable("disfluent speech")
        if word.lower in ("a", "an", "the") and at(words, index + 1).lower in ("a", "an", "the", "with", "of", "is"):
            raise Unusable("interrupted or incomplete")
        if word.text == "i":
            word.respell("I", "PRP")
    if words[-1].lower in _DANGLING and words[-1].text != "A":
        raise Unusable("interrupted or incomplete")
    _lower_first_word(words)
    _mend_articles(words)
    return words


def _mend_articles(words: list[Word]) -> None:
    """ "a apple". After a noun, "an" is more likely a slip for "and"."""
    for index, word in enumerate(words[:-1]):
        following = words[index + 1].text
        is_article = word.text == "a" or (word.text == "an" and at(words, index - 1).tag[:2] in ("", "IN", "VB"))
        if is_article and following.islower() and following[0] not in "hu" and lemmas(following):
            word.respell(article(following))


def _repeats(words: list[Word], index: int) -> bool:
    """A false start: "the really the really big ones"."""
    texts = [word.lower for word in words[index : index + 6]]
    return texts[:2] == texts[2:4] or texts[:3] == texts[3:6]


def _is_abbreviation(word: Word) -> bool:
    return word.text.count(".") > 1 or word.lower in ("inc.", "jr.", "co.", "corp.", "ltd.", "st.", "etc.")


def _plain_you_know(words: list[Word]) -> bool:
    """ "You know the way" is a statement; every other use counts as a filler."""
    opens = words[0].lower == "you" and at(words, 2).tag in ("DT", "PRP$", "WRB", "WP")
    return (
        opens
        and sum(word.tag in FINITE_TAGS for word in words) < 3
        and words[0].text == "You"
        and not mentions(words[1:], word_class("fillers"))
    )


def _without_markers(words: list[Word]) -> list[Word]:
    """Drop "but", "however," and ", of course,". They tie the sentence to another, and claim nothing."""
    markers = word_class("discourse_markers")
    while marker := phrase_at(words, 0, markers):
        length = len(marker.split())
        has_comma = at(words, length).text == ","
        modifies_next = marker in ("so", "well", "yet") and at(words, 1).tag in ("JJ", "RB", "VBN", "VBD", "IN")
        starts_clause = marker in ("no", "however") and (
            at(words, 1).tag in ("PRP", "DT", "EX") or at(words, 1).lower in ("nobody", "nothing")
        )
        if not (has_comma or starts_clause) and (marker not in word_class("openers") or modifies_next):
            break
        words = words[length + has_comma :]
    for index, word in enumerate(words):
        marker = phrase_at(words, index + 1, markers) if word.text == "," else None
        if marker in word_class("asides") and at(words, end := index + 1 + len(marker.split())).text in (",", ""):
            return words[:index] + words[end + 1 :]
    return words


def _lower_first_word(words: list[Word]) -> None:
    """Names, nationalities, acronyms and "I" keep their capital."""
    first, second = words[0], words[1]
    first.glued = False
    if first.tag in ("UH", "VB") and first.lower in word_class("male"):
        first.tag = "NN"
    stem = first.lower.partition("-")[0]
    is_letter = len(first.text) == 1 and (second.tag == "CC" or second.text == "&")
    if is_letter or re.match(r"[A-Z]+\d", first.text):
        return
    if first.tag not in NOUN_TAGS and first.tag not in ("JJ", "FW") and first.lower not in word_class("names"):
        if first.tag in ("DT", "CD", "PRP", "EX", "IN") or lemmas(stem) or not first.text.isupper():
            first.respell(first.lower)
        return
    common = stem in word_class("animate") | word_class("colours") and stem not in ("asian", "american", "indian")
    if first.tag in ("NNP", "NNPS"):
        common = (
            common
            or (stem.endswith(("man", "woman")) and bool(lemmas(stem)) and stem != "german")
            or (is_plural(stem) and bool(lemmas(stem)) and (is_animate(stem) or second.tag == "VBP"))
        )
        is_name = (second.text[:1].isupper() and second.tag in NOUN_TAGS) or not common
    else:
        opens_name = (
            second.tag == "NNP"
            and second.text.istitle()
            and not is_animate(second.lower)
            and stem not in word_class("general")
        )
        is_name = opens_name or not (
            common or lemmas(stem) or stem.endswith(("ers", "ists", "thing", "yone", "meone", "body"))
        )
    if not is_name and first.lower not in word_class("names") and (common or first.text[1:] == first.lower[1:]):
        first.respell(
            first.lower, first.tag if first.tag not in ("NNP", "NNPS") else "NNS" if is_plural(stem) else "NN"
        )
