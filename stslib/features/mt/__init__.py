"""SimiHawk's six machine-translation metrics. docs/mt-metrics.md says what each one is here.

Each `*_score` takes a hypothesis and a reference. A string is lower-cased and tokenised; a list is taken as tokens.
"""

import numpy as np

from stslib.features.mt.badger import badger_score
from stslib.features.mt.bleu import bleu_score
from stslib.features.mt.meteor import meteor_score
from stslib.features.mt.nist import nist_score
from stslib.features.mt.ter import ter_score
from stslib.features.mt.terp import terp_score
from stslib.features.mt.tokens import tokens

__all__ = [
    "METRICS",
    "badger_score",
    "bleu_score",
    "meteor_score",
    "mt_scores",
    "nist_score",
    "ter_score",
    "terp_score",
]

METRICS = ("bleu", "nist", "meteor", "badger", "ter", "terp")


def mt_scores(first: str, second: str) -> np.ndarray:
    """The `METRICS`, each in [0, 1]. Row 0 has `first` as the hypothesis, and row 1 has it as the reference.

    TER and TERp are error rates, so equal texts get 0 from them and 1 from the rest.
    """
    a, b = tokens(first), tokens(second)
    badger = badger_score(a, b)  # the same in both directions
    rows = [
        [bleu_score(h, r), nist_score(h, r), meteor_score(h, r), badger, ter_score(h, r), terp_score(h, r)]
        for h, r in ((a, b), (b, a))
    ]
    return np.minimum(rows, 1.0)
