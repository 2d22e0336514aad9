"""The organisers' measures of agreement between predictions and gold scores."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from stslib.errors import StsError


def pearson(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r, or NaN where it is undefined because one side is constant."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    return float(np.corrcoef(x, y)[0, 1]) if np.ptp(x) > 0 and np.ptp(y) > 0 else np.nan


def least_squares(predicted: pd.Series, gold: pd.Series) -> np.ndarray:
    """The predictions, shifted and stretched to lie nearest to the gold scores."""
    design = np.column_stack([predicted, np.ones(len(predicted))])
    return design @ np.linalg.lstsq(design, gold)[0]


def evaluate(pairs: pd.DataFrame, predicted: ArrayLike) -> pd.Series:
    """Pearson's r in each domain, then four summaries. Pairs without a gold score are left out.

    Mean      the domains' r, weighted by their numbers of scored pairs: the measure of SemEval-2016
    ALL       r over all pairs together: the measure of SemEval-2012
    ALLnrm    ALL after a least-squares fit of each domain's predictions to its gold scores
    Spearman  rank correlation over all pairs together, as MTEB reports
    """
    scores = np.asarray(predicted, dtype=float)
    if scores.shape != (len(pairs),):
        raise StsError(f"There are {scores.size} predictions for {len(pairs)} pairs. Give one for each pair.")
    table = pairs.assign(predicted=scores, domain=pairs.get("domain", "all")).dropna(subset="gold")
    if table.empty:
        raise StsError("No pair has a gold score, so there is nothing to evaluate.")
    if missing := int((~np.isfinite(table["predicted"])).sum()):
        raise StsError(f"{missing} pairs with a gold score have no prediction. Predict them, or leave them out.")
    domains = dict(iter(table.groupby("domain", sort=False, dropna=False)))
    r = {name: pearson(part["predicted"], part["gold"]) for name, part in domains.items()}
    fitted = np.concatenate([least_squares(part["predicted"], part["gold"]) for part in domains.values()])
    summaries = {
        "Mean": np.average(list(r.values()), weights=[len(part) for part in domains.values()]),
        "ALL": pearson(table["predicted"], table["gold"]),
        "ALLnrm": pearson(fitted, np.concatenate([part["gold"] for part in domains.values()])),
        "Spearman": pearson(table["predicted"].rank(), table["gold"].rank()),
    }
    return pd.Series(r | summaries)


def compare(pairs: pd.DataFrame, predictions: dict[str, ArrayLike] | pd.DataFrame) -> pd.DataFrame:
    """`evaluate` for several systems, one to a row."""
    return pd.DataFrame({name: evaluate(pairs, scores) for name, scores in predictions.items()}).T
