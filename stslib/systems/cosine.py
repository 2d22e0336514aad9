"""The baselines that compare two sets of words."""

import dataclasses

import numpy as np
import pandas as pd

from stslib.features.overlap import binary_cosine
from stslib.systems.base import System


@dataclasses.dataclass(kw_only=True)
class TokenCosine(System):
    """The organisers' baseline: five times the cosine over whitespace tokens, with case and punctuation kept."""

    name = "token-cosine"

    def tokens(self, text: str) -> list[str]:
        """The words of a text."""
        return text.split()

    def encode(self, firsts: list[str], seconds: list[str]) -> np.ndarray:
        return np.array([binary_cosine(self.tokens(a), self.tokens(b)) for a, b in zip(firsts, seconds, strict=True)])

    def reasons(self, pair: pd.DataFrame) -> list[str]:
        first, second = (dict.fromkeys(self.tokens(text)) for text in pair.iloc[0])
        shared = [word for word in first if word in second]
        return [
            f"In both: {' '.join(shared)}",
            f"Only in 1: {' '.join(word for word in first if word not in second)}",
            f"Only in 2: {' '.join(word for word in second if word not in first)}",
            f"5 × {len(shared)} / √({len(first)} × {len(second)})",
        ]

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return 5 * inputs


@dataclasses.dataclass(kw_only=True)
class Cosine(TokenCosine):
    """AbdelRahman and Blake's Run2: the same cosine, in lower case and without the final full stops."""

    name = "cosine"

    def tokens(self, text: str) -> list[str]:
        """The words of a text."""
        return text.lower().strip().rstrip(".").split()
