"""Rows in pieces of about equal work."""

import numpy as np


def runs(rows: np.ndarray, lengths: np.ndarray, limit: int) -> list[np.ndarray]:
    """`rows` in consecutive pieces whose lengths add up to about `limit`."""
    return np.split(rows, 1 + np.flatnonzero(np.diff(np.cumsum(lengths[rows]) // limit)))
