"""Smith-Waterman local alignment of two strings, with Gotoh's affine gaps."""

import numpy as np
from numba import njit

MATCH, SIMILAR, MISMATCH = 5, 3, -3
GAP_OPEN, GAP_EXTEND = 5, 1  # a gap of k characters costs 5 + (k − 1)
SIMILAR_GROUPS = ("dt", "gj", "lr", "mn", "bpv", "aeiou", ",.")

_TO_GROUP = str.maketrans({character: group[0] for group in SIMILAR_GROUPS for character in group})


def _codes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


@njit(cache=True)
def _best_stretch(a: np.ndarray, a_groups: np.ndarray, b: np.ndarray, b_groups: np.ndarray) -> int:
    scores = np.zeros(len(b), np.int64)  # one row of the table: the best alignment that ends at each character of b
    gaps_down = np.zeros(len(b), np.int64)  # the same, for those that end by skipping characters of a
    best = 0
    for i in range(len(a)):
        diagonal = left = gap_across = 0
        for j in range(len(b)):
            pair = MATCH if a[i] == b[j] else SIMILAR if a_groups[i] == b_groups[j] else MISMATCH
            gaps_down[j] = max(gaps_down[j] - GAP_EXTEND, scores[j] - GAP_OPEN)
            gap_across = max(gap_across - GAP_EXTEND, left - GAP_OPEN)
            left = max(0, diagonal + pair, gaps_down[j], gap_across)
            diagonal, scores[j] = scores[j], left
            best = max(best, left)
    return best


def local_similarity(a: str, b: str) -> float:
    """The score of the best-aligned stretch, as a share of a perfect match of the shorter string."""
    if not a or not b:
        return 0.0
    best = _best_stretch(_codes(a), _codes(a.translate(_TO_GROUP)), _codes(b), _codes(b.translate(_TO_GROUP)))
    return best / (MATCH * min(len(a), len(b)))
