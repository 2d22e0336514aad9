"""The cosine of two bags of words."""

import math
from collections.abc import Iterable


def binary_cosine(first: Iterable[str], second: Iterable[str]) -> float:
    """The cosine of two binary bag-of-words vectors, or 0 if either is empty."""
    a, b = set(first), set(second)
    return len(a & b) / math.sqrt(len(a) * len(b)) if a and b else 0.0
