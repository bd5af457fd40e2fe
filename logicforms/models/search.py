"""Greedy and beam search over a `T5Decoder`. A prompt leaves the batch as soon as its reply is settled."""

from collections.abc import Sequence
from heapq import nlargest

import torch

from logicforms.models.t5 import T5Decoder


def greedy_search(decoder: T5Decoder, count: int, start: int, endings: Sequence[int], most: int) -> list[list[int]]:
    """The tokens written for each of `count` prompts, with the ending if one was reached."""
    written: list[list[int]] = [[] for _ in range(count)]
    running, tokens = torch.arange(count), torch.full((count, 1), start)
    for _ in range(most):
        tokens = decoder.logits(decoder.advance(tokens)).argmax(-1)
        for row, [token] in zip(running.tolist(), tokens.tolist(), strict=True):
            written[row].append(token)
        rows = torch.isin(tokens[:, 0], torch.tensor(endings), invert=True).nonzero()[:, 0]
        if not len(rows):
            break
        running, tokens = running[rows], tokens[rows]
        decoder.keep(rows, torch.zeros_like(tokens))
    return written


def beam_search(
    decoder: T5Decoder, count: int, start: int, endings: Sequence[int], most: int, beams: int
) -> list[list[int]]:
    """With transformers' defaults: replies are ranked by their mean log-probability, and a search ends when its best
    open beam ranks below `beams` finished ones.
    """
    finished: list[list[tuple[float, list[int]]]] = [[] for _ in range(count)]
    running, scores, paths = torch.arange(count), torch.zeros(count, 1), torch.full((count, 1, 1), start)
    for length in range(1, most + 1):
        totals = decoder.logits(decoder.advance(paths[..., -1])).log_softmax(-1).add_(scores[..., None])
        best, places = totals.flatten(1).topk(beams * (1 + len(endings)))
        parents, tokens = places // totals.shape[-1], places % totals.shape[-1]
        paths = torch.cat([paths.take_along_dim(parents[..., None], 1), tokens[..., None]], -1)
        has_ended = torch.isin(tokens, torch.tensor(endings)) | (length == most)
        for row, rank in has_ended[:, :beams].nonzero().tolist():
            done = finished[int(running[row])]
            done[:] = nlargest(beams, [*done, (float(best[row, rank]) / length, paths[row, rank, 1:].tolist())])
        scores, chosen = best.masked_fill(has_ended, -torch.inf).topk(beams)
        to_beat = [finished[row][-1][0] if len(finished[row]) == beams else -torch.inf for row in running.tolist()]
        rows = (scores[:, 0] / length > torch.tensor(to_beat)).nonzero()[:, 0]
        if not len(rows):
            break
        decoder.keep(rows, parents.gather(1, chosen)[rows])
        running, scores, paths = running[rows], scores[rows], paths.take_along_dim(chosen[..., None], 1)[rows]
    return [done[0][1] if done else [] for done in finished]
