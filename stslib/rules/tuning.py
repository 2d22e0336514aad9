"""Fitting the score card: the paper's future work on its thresholds and its choice of WordNet measure."""

import itertools

import numpy as np

from stslib.rules.card import Card, Evidence, Thresholds, amounts
from stslib.rules.measures import Measure

# For each measure, the candidates for `unrelated` and for `strong`. Both include the paper's 0.3 and 0.85.
CANDIDATES: dict[Measure, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "path": ((0.1, 0.2, 0.25, 0.3), (0.5, 0.7, 0.85, 1.0)),
    "wup": ((0.3, 0.6, 0.7, 0.8), (0.85, 0.95, 1.0)),
}
PARAPHRASE_CREDITS = (0.8, 0.9, 1.0)  # less than 0.8 does worse on a held-out training domain


def fit_costs(words: Evidence, thresholds: Thresholds, gold: np.ndarray) -> Card:
    """The costs by least squares. None may be negative, and each is rounded to a tenth of a point."""
    from scipy.optimize import nnls

    return Card(thresholds, nnls(amounts(words, thresholds), 5 - gold)[0].round(1))


def fit_card(evidence: dict[Measure, Evidence], gold: np.ndarray, paraphrases: bool = True) -> Card:
    """Of all the measures and candidate thresholds, the card with the least squared error."""
    cards = [
        fit_costs(words, Thresholds(measure, *values), gold)
        for measure, words in evidence.items()
        for values in itertools.product(*CANDIDATES[measure], PARAPHRASE_CREDITS if paraphrases else [0.0])
    ]

    def error(card: Card) -> float:
        return float(np.square(card.running_scores(evidence[card.thresholds.measure])[:, -1] - gold).sum())

    return min(cards, key=error)
