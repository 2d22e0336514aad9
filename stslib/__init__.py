"""Semantic textual similarity: score two sentences from 0 to 5 for sameness of meaning."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from stslib.errors import StsError

if TYPE_CHECKING:
    import numpy as np

__all__ = ["DEFAULT_SYSTEM", "StsError", "align", "score"]

DEFAULT_SYSTEM = "ensemble"


def score(
    firsts: str | Iterable[str], seconds: str | Iterable[str], system: str | Path = DEFAULT_SYSTEM
) -> "np.ndarray":
    """One score in [0, 5] for each pair, or NaN where a sentence is missing.

    `system` is a system's name, or a folder written by its `save`.
    """
    from stslib.corpora.pairs import make_pairs
    from stslib.systems import load

    pairs = make_pairs(firsts, seconds)
    return load(system).predict(pairs)


def align(first: Sequence[str], second: Sequence[str]) -> list[tuple[int, int]]:
    """Zero-based index pairs of the words that correspond, for two lists of tokens kept as given."""
    from stslib.features.aligner import align_sentences
    from stslib.language.analysis import analyse_tokens

    return align_sentences(analyse_tokens(first), analyse_tokens(second))
