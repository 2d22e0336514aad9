"""Where the systems go wrong, and whether they go wrong together."""

import numpy as np
import pandas as pd

LENGTHS = {"to 7": 7, "7–10": 10, "10–14": 14, "14–20": 20, "over 20": np.inf}


def errors(scored: pd.DataFrame, systems: list[str]) -> pd.DataFrame:
    """Predicted minus gold."""
    return scored[systems].sub(scored["gold"], axis=0)


def _by_band(values: pd.DataFrame, bands: pd.Series) -> pd.DataFrame:
    groups = values.groupby(bands, observed=True)
    return pd.concat([groups.size().rename("pairs"), groups.mean()], axis=1)


def banded(scored: pd.DataFrame, systems: list[str]) -> list[tuple[str, pd.DataFrame]]:
    """The mean error and its size by nearest whole gold score, and its size by length. Each counts its pairs too."""
    signed, gold = errors(scored, systems), np.floor(scored["gold"] + 0.5).astype(int)
    words = pd.cut(scored["length"], [0, *LENGTHS.values()], labels=list(LENGTHS)).rename("words in a sentence")
    return [
        ("mean error", _by_band(signed, gold)),
        ("mean absolute error", _by_band(signed.abs(), gold)),
        ("mean absolute error", _by_band(signed.abs(), words)),
    ]


def is_long(scored: pd.DataFrame) -> pd.Series:
    """Whether a pair is longer than its own domain's median, so that length does not stand in for domain."""
    return scored["length"] > scored.groupby("domain")["length"].transform("median")


def noise(scored: pd.DataFrame, systems: list[str]) -> pd.DataFrame:
    """What is left of each system's scores after a straight line on the gold scores, fitted in each domain.

    Raw errors correlate even between independent systems, since all of them shrink towards the middle of the scale.
    """
    columns, domain = scored[["gold", *systems]], scored["domain"]
    centred = columns - columns.groupby(domain).transform("mean")
    products = centred.mul(centred["gold"], axis=0).groupby(domain).transform("sum")
    return centred[systems] - products[systems].div(products["gold"], axis=0).mul(centred["gold"], axis=0)
