"""The greedy search that TER and TERp share: shift blocks of words while that pays, then take the edit distance.

The limits and tie-breaks are those of sacrebleu's TER, so that unit costs give its scores. The hypothesis is held as
`order`, the original position of each word as it now stands.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numba import njit

from stslib.features.mt.costs import Costs, Phrase
from stslib.features.mt.matching import EXACT, UNRELATED

MAX_LENGTH = 10  # words in one shift
MAX_DISTANCE = 50  # between a block and the reference words that it matches
MAX_TRIES = 1000  # shifts considered for one pair, over all rounds
BAND = 25  # cells filled on each side of the table's diagonal
ROUNDING = 1e-9  # costs that differ by less are equal
NO_PHRASES = np.empty((0, len(Phrase._fields)))


class Problem(NamedTuple):
    """One pair, as arrays that numba can read."""

    relations: np.ndarray  # hypothesis word × reference word
    replacement: np.ndarray  # the cost of each relation
    insertion: float
    deletion: float
    shift: float
    stops: np.ndarray  # the hypothesis words that may not shift on their own
    phrases: np.ndarray  # rows of (start, end, reference start, reference end), sorted by end
    phrase_costs: np.ndarray
    phrase_rows: np.ndarray  # rows phrase_rows[w]:phrase_rows[w + 1] end with hypothesis word w


@njit(cache=True)
def _intact(order: np.ndarray, end: int, length: int) -> bool:
    """Whether the `length` words before `end` are still neighbours, as they were before any shift."""
    k = 1
    while k < min(length, end) and order[end - 1 - k] == order[end - 1] - k:
        k += 1
    return k == length


@njit(cache=True)
def _distance(problem: Problem, order: np.ndarray, table: np.ndarray, filled: np.ndarray) -> float:
    """The edit distance of `order`. `table` holds that of `filled`, so the rows of their common start are kept."""
    relations, replacement, insertion, deletion, _, _, phrases, phrase_costs, phrase_rows = problem
    n, m = relations.shape
    slope = m / n
    band = math.ceil(slope / 2 + BAND) if slope / 2 > BAND else BAND
    kept = 0
    while kept < n and order[kept] == filled[kept]:
        kept += 1
    for i in range(kept + 1, n + 1):
        word = filled[i - 1] = order[i - 1]
        low, high = max(0, int(i * slope) - band), min(m + 1, int(i * slope) + band)
        for j in range(low, high):
            table[i, j] = table[i - 1, j] + insertion
        for p in range(phrase_rows[word], phrase_rows[word + 1]):
            length, before, j = phrases[p, 1] - phrases[p, 0], phrases[p, 2], phrases[p, 3]
            if low <= j < high and _intact(order, i, length):
                table[i, j] = min(table[i, j], table[i - length, before] + phrase_costs[p])
        for j in range(max(low, 1), high):
            replaced = table[i - 1, j - 1] + replacement[relations[word, j - 1]]
            table[i, j] = min(table[i, j], replaced, table[i, j - 1] + deletion)
    return float(table[n, m])


@njit(cache=True)
def _trace(problem: Problem, order: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Which words of each text have an exact partner, and the hypothesis words used up by each reference prefix."""
    relations, replacement, insertion, _, _, _, phrases, phrase_costs, phrase_rows = problem
    i, j = relations.shape
    right, reference_right, reached = np.zeros(i, np.bool_), np.zeros(j, np.bool_), np.zeros(j + 1, np.int64)
    while i > 0 and j > 0:
        word, cost = order[i - 1], table[i, j] + ROUNDING
        up, back = 0, 1  # a deletion, unless one of the preferred steps explains the cost
        if table[i - 1, j - 1] + replacement[relations[word, j - 1]] <= cost:
            up = 1
            right[i - 1] = reference_right[j - 1] = relations[word, j - 1] == EXACT
        elif table[i - 1, j] + insertion <= cost:
            up, back = 1, 0
        else:
            for p in range(phrase_rows[word], phrase_rows[word + 1]):
                length, before = phrases[p, 1] - phrases[p, 0], phrases[p, 2]
                fits = phrases[p, 3] == j and _intact(order, i, length)
                if fits and table[i - length, before] + phrase_costs[p] <= cost:
                    up, back = length, j - before
        for k in range(back):
            reached[j - k] = i
        i, j = i - up, j - back
    return right, reference_right, reached


@njit(cache=True)
def _all(flags: np.ndarray, start: int, end: int) -> bool:
    while start < end and flags[start]:
        start += 1
    return start == end


@njit(cache=True)
def _blocks(problem: Problem, order: np.ndarray, start: int) -> list[tuple[int, int, int]]:
    """(end, reference start, reference end) for each block of words from `start` that matches part of the reference."""
    relations, _, _, _, _, stops, phrases, _, phrase_rows = problem
    n, m = relations.shape
    blocks = []
    for j in range(max(0, start - MAX_DISTANCE), min(m, start + MAX_DISTANCE + 1)):
        only_stops = True
        for k in range(min(MAX_LENGTH, n - start, m - j)):
            if relations[order[start + k], j + k] == UNRELATED:
                break
            only_stops = only_stops and stops[order[start + k]]
            if not only_stops:
                blocks.append((start + k + 1, j, j + k + 1))
    for end in range(start + 1, min(n, start + MAX_LENGTH) + 1):
        for p in range(phrase_rows[order[end - 1]], phrase_rows[order[end - 1] + 1]):
            whole = phrases[p, 0] == order[start] and phrases[p, 1] - phrases[p, 0] == end - start
            if whole and _intact(order, end, end - start) and not _all(stops, phrases[p, 0], phrases[p, 1]):
                blocks.append((end, phrases[p, 2], phrases[p, 3]))
    return blocks


@njit(cache=True)
def _candidates(problem: Problem, order: np.ndarray, table: np.ndarray) -> list[tuple[int, int, int]]:
    """(start, end, target) for each shift that takes misplaced words to unexplained reference words that they match."""
    right, reference_right, reached = _trace(problem, order, table)
    shifts = []
    for start in range(len(order)):
        for end, first, last in _blocks(problem, order, start):
            if _all(right, start, end) or _all(reference_right, first, last) or start < reached[first + 1] <= end:
                continue
            for j in range(first, last + 1):
                if j == first or reached[j] != reached[j - 1]:
                    shifts.append((start, end, reached[j]))
        if len(shifts) >= MAX_TRIES:
            break
    return shifts


@njit(cache=True)
def _shifted(order: np.ndarray, start: int, end: int, target: int) -> np.ndarray:
    """The order with words `start:end` put before word `target`. A target inside the block moves it that far right."""
    length = end - start
    new_start = target - length if target > end else min(target, len(order) - length)
    shifted = np.empty(len(order), np.int64)
    for i in range(len(order)):
        if new_start <= i < new_start + length:
            shifted[i] = order[start + i - new_start]
        else:
            rank = i if i < new_start else i - length  # among the words outside the block
            shifted[i] = order[rank if rank < start else rank + length]
    return shifted


@njit(cache=True)
def _search(problem: Problem, order: np.ndarray, table: np.ndarray, filled: np.ndarray) -> float:
    for j in range(table.shape[1]):
        table[0, j] = j * problem.deletion
    spent, tries = 0.0, 0
    while True:
        distance = _distance(problem, order, table, filled)
        candidates = _candidates(problem, order, table)
        tries += len(candidates)
        if tries >= MAX_TRIES:
            return spent + distance
        best, best_gain, best_rank = order, -1.0, -1
        for start, end, target in candidates:
            shifted = _shifted(order, start, end, target)
            gain = distance - _distance(problem, shifted, table, filled)
            rank = ((end - start) << 40) - (start << 20) - target  # the longest, then the earliest
            if gain > best_gain + ROUNDING or (gain > best_gain - ROUNDING and rank > best_rank):
                best, best_gain, best_rank = shifted, gain, rank
        if best_gain < problem.shift - ROUNDING:
            return spent + distance
        order, spent = best, spent + problem.shift


@njit(cache=True)
def _solve(relations: np.ndarray, stops: np.ndarray, phrases: np.ndarray, costs: np.ndarray) -> float:
    """Takes plain arrays, since handing numba a `Problem` costs more than a short pair's search."""
    (n, m), spans = relations.shape, phrases[:, :4].astype(np.int64)
    phrase_rows = np.searchsorted(spans[:, 1], np.arange(1, n + 2))
    insertion, deletion, shift = costs[:3]
    problem = Problem(relations, costs[3:], insertion, deletion, shift, stops, spans, phrases[:, 4].copy(), phrase_rows)
    return _search(problem, np.arange(n), np.full((n + 1, m + 1), np.inf), np.full(n, -1))


@cache
def _cost_array(costs: Costs) -> np.ndarray:
    return np.array([costs.insertion, costs.deletion, costs.shift, *costs.replacement], np.float64)


def edit_cost(relations: np.ndarray, costs: Costs, stops: Sequence[bool], phrases: Sequence[Phrase] = ()) -> float:
    """The cost of the shifts and other edits that turn a hypothesis (rows) into a reference (columns).

    Related words may shift, but not a block made only of words that are marked in `stops`.
    """
    n, m = relations.shape
    if not n or not m:
        return n * costs.insertion + m * costs.deletion
    rows = np.array(sorted(phrases, key=lambda phrase: phrase.end), np.float64) if phrases else NO_PHRASES
    return _solve(relations, np.array(stops, np.bool_), rows, _cost_array(costs))
