"""The same question with the sentences of its context in other orders."""

import re
from dataclasses import replace
from random import Random

from logicforms.records import BenchmarkPair, BenchmarkQuestion, Item, Question, context_of
from logicforms.seeding import stable_hash

_CLOSERS = "\"'”’)）]」』"
_HAN = re.compile("[\\u4e00-\\u9fff]")
# Chinese text may have Latin stops too, and puts no space after them.
_STOP = re.compile(
    rf"[。！？][。！？{re.escape(_CLOSERS)}]*|[.!?][{re.escape(_CLOSERS)}]*(?=\s+[^\sa-z])|\n"
    rf"|(?<={_HAN.pattern})[.!?](?![.!?])[{re.escape(_CLOSERS)}]*"
)
_ABBREVIATION = re.compile(r"(?:^\(?\d+|\b(?:Mr|Mrs|Ms|Dr|Prof|St|No|vs|Inc|Ltd|Co|Jr|Fig|al)|\b[A-Za-z]\.[A-Za-z])\.$")
_INITIAL = re.compile(r"\b[A-Z]\.$")
# After "… before K." these open a sentence, where "Smith" would go on with a name.
_OPENER = re.compile(
    r"\s+(?:The|If|No|Each|Every|All|Some|It|There|This|Either|Neither|Exactly|At|In|Only|When|[A-Z] |[^A-Za-z])\b"
)
_TRIES = 20


def sentences_of(text: str) -> list[str]:
    """A doubtful stop is passed over: two sentences that move together do no harm.

    >>> sentences_of("Dr. Lee left. 他走了。Why?")
    ['Dr. Lee left.', '他走了。', 'Why?']
    """
    sentences, start = [], 0
    for stop in _STOP.finditer(text):
        ending = text[max(start, stop.end() - 12) : stop.end()].lstrip()
        is_numbering = ending[:-1].lstrip("(").isdecimal() and stop.end() - start > len(ending) + 1
        is_initial = _INITIAL.search(ending) and not _OPENER.match(text, stop.end())
        if is_initial or (_ABBREVIATION.search(ending) and not is_numbering):
            continue
        sentences.append(text[start : stop.end()].strip())
        start = stop.end()
    return [sentence for sentence in (*sentences, text[start:].strip()) if sentence]


def reorderings(item: Item, count: int, seed: int) -> list[Item]:
    """The item, then others up to `count`, all different. A short context has fewer orders than that."""
    context = context_of(item)
    sentences = sentences_of(context)
    has_lines = "\n" in context
    # An unfinished last sentence leads into the question, and would run into any that came after it.
    is_open = sentences and not has_lines and not sentences[-1].rstrip(_CLOSERS).endswith(tuple(".!?。！？"))
    fixed = [sentences.pop()] if is_open else []
    joint = "\n" if has_lines else "" if "。" in context or _HAN.match(context) else " "
    chance = Random(stable_hash(seed, "shuffle", context))
    orders = {tuple(sentences): item}
    for _ in range(count * _TRIES):
        if len(orders) == count or len(sentences) < 2:
            break
        order = tuple(chance.sample(sentences, len(sentences)))
        if order not in orders:
            orders[order] = _with_context(item, joint.join([*order, *fixed]))
    return list(orders.values())


def _with_context(item: Item, context: str) -> Item:
    if isinstance(item, BenchmarkPair | BenchmarkQuestion) and item.prompt:
        *earlier, last = item.prompt
        item = replace(
            item, prompt=(*earlier, replace(last, content=last.content.replace(context_of(item), context, 1)))
        )
    return replace(item, context=context) if isinstance(item, Question) else replace(item, premise=context)
