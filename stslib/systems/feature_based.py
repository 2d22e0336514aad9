"""SimiHawk's feature-based system (section 2.1)."""

import dataclasses

import numpy as np
import pandas as pd

from stslib.features.aligner import links
from stslib.features.table import FEATURES, feature_table
from stslib.language.analysis import analyse
from stslib.systems.dense import Dense
from stslib.systems.words import UsesVectors


@dataclasses.dataclass(kw_only=True)
class FeatureBased(UsesVectors, Dense):
    """Nine features into two layers of 40 units."""

    name = "features"
    parses = True
    encodes_by = ("vectors",)

    def encode(self, firsts: list[str], seconds: list[str]) -> np.ndarray:
        return feature_table(firsts, seconds, str(self.vectors) if self.vectors else None).to_numpy()

    def reasons(self, pair: pd.DataFrame) -> list[str]:
        first, second = analyse(pair.iloc[0])
        return [
            "Aligned words, and the stage that linked them:",
            *(f"  {first[i].text} = {second[j].text}  ({stage})" for i, j, stage in links(first, second)),
            "Features, from 0 to 1. TER and TERp count errors:",
            *(f"  {value:.3f}  {name}" for name, value in zip(FEATURES, self.inputs(pair)[0], strict=True)),
            *super().reasons(pair),
        ]
