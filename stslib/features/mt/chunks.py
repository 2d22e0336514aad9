"""METEOR's beam search for a one-to-one word alignment with many matches in few chunks."""

import numpy as np
from numba import njit

from stslib.features.mt.matching import EXACT, UNRELATED

BEAM = 40
WORK = 10_000_000  # the beam narrows for long texts, so that beam × rows × columns stays near this

# One integer ranks alignments by matches, then chunks, then distance: each unit outweighs any sum of the next.
MATCH, CHUNK = 1 << 42, 1 << 26


@njit(cache=True)
def _offer(merits: np.ndarray, moves: np.ndarray, size: int, merit: int, parent: int, column: int) -> int:
    """Put a move in its place in a beam that is sorted best first, and return the beam's new size."""
    if size == len(merits) and merit <= merits[-1]:
        return size
    k = min(size, len(merits) - 1)
    while k > 0 and merits[k - 1] < merit:
        merits[k], moves[k, 0], moves[k, 1] = merits[k - 1], moves[k - 1, 0], moves[k - 1, 1]
        k -= 1
    merits[k], moves[k, 0], moves[k, 1] = merit, parent, column
    return min(size + 1, len(merits))


@njit(cache=True)
def align(relations: np.ndarray) -> np.ndarray:
    """The column matched to each row, or -1.

    The best alignment has the most matches, an exact one counting double; then the fewest chunks, which are runs
    that are adjacent in both texts; then the least distance between matched positions.
    """
    rows, columns = relations.shape
    width = max(1, min(BEAM, WORK // (rows * columns + 1)))
    moves = np.empty((rows, width, 2), np.int64)  # for each row and place in the beam: the parent and the column
    merits, new_merits = np.zeros(width, np.int64), np.zeros(width, np.int64)
    taken, new_taken = np.zeros((width, columns), np.bool_), np.zeros((width, columns), np.bool_)
    size = np.int64(1)
    for i in range(rows):
        row_moves, new_size = moves[i], np.int64(0)
        for j in range(columns):
            if relations[i, j] == UNRELATED:
                continue
            gain = (2 if relations[i, j] == EXACT else 1) * MATCH - abs(i - j)
            for k in range(size):
                if not taken[k, j]:
                    continues = i > 0 and j > 0 and moves[i - 1, k, 1] == j - 1
                    new_size = _offer(new_merits, row_moves, new_size, merits[k] + gain - CHUNK * (not continues), k, j)
        for k in range(size):
            new_size = _offer(new_merits, row_moves, new_size, merits[k], k, np.int64(-1))
        for k in range(new_size):
            for j in range(columns):
                new_taken[k, j] = taken[row_moves[k, 0], j] or j == row_moves[k, 1]
        merits, new_merits, taken, new_taken, size = new_merits, merits, new_taken, taken, new_size

    matched, k = np.empty(rows, np.int64), 0
    for i in range(rows - 1, -1, -1):
        k, matched[i] = moves[i, k, 0], moves[i, k, 1]
    return matched
