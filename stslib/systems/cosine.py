"""The baselines that compare two sets of words."""

import dataclasses

import numpy as np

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

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return 5 * inputs


@dataclasses.dataclass(kw_only=True)
class Cosine(TokenCosine):
    """AbdelRahman and Blake's Run2: the same cosine, in lower case and without the final full stops."""

    name = "cosine"

    def tokens(self, text: str) -> list[str]:
        """The words of a text."""
        return text.lower().strip().rstrip(".").split()
