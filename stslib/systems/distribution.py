"""A score as a distribution over the six classes 0 to 5, and back (Tai et al. 2015)."""

import numpy as np
from numpy.typing import ArrayLike

CLASSES = np.arange(6)


def to_distribution(gold: ArrayLike) -> np.ndarray:
    """Each score's weight is shared by the two classes around it, so that the expectation is the score."""
    return np.maximum(0, 1 - np.abs(np.asarray(gold, dtype=float)[:, None] - CLASSES))


def expectation(distributions: np.ndarray) -> np.ndarray:
    """ŷ = rᵀp, with r = [0 1 2 3 4 5]."""
    return np.asarray(distributions @ CLASSES)
