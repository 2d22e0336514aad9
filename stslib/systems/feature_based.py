"""SimiHawk's feature-based system (section 2.1)."""

import dataclasses

import numpy as np

from stslib.features.table import feature_table
from stslib.systems.dense import Dense
from stslib.systems.words import UsesVectors


@dataclasses.dataclass(kw_only=True)
class FeatureBased(UsesVectors, Dense):
    """Nine features into two layers of 40 units."""

    name = "features"

    def encode(self, firsts: list[str], seconds: list[str]) -> np.ndarray:
        return feature_table(firsts, seconds, str(self.vectors) if self.vectors else None).to_numpy()
