"""Published figures, and ours beside them."""

from functools import cache

import pandas as pd

from stslib.files import bundled


@cache
def _figures() -> pd.DataFrame:
    return pd.read_csv(bundled("data") / "published.csv", dtype={"split": str}).set_index(
        ["split", "system", "measure"]
    )


def figure(split: str, system: str, measure: str) -> float:
    """One published figure, or NaN if there is none."""
    return float(_figures()["value"].get((split, system, measure), float("nan")))


def published(split: str) -> pd.DataFrame:
    """The published figures on one test set: a row for each system, and a column for each domain or measure."""
    figures = _figures().reset_index()
    chosen = figures[figures["split"] == split]
    return chosen.pivot_table("value", "system", "measure", sort=False).rename_axis(index=None, columns=None)


def beside(ours: pd.DataFrame, paper: pd.DataFrame) -> pd.DataFrame:
    """Each of our rows, above the paper's row for that system if it has one, in the paper's columns."""
    rows = {
        (system, source): table.loc[system, paper.columns]
        for system in ours.index
        for source, table in (("ours", ours), ("paper", paper))
        if system in table.index
    }
    return pd.DataFrame(rows).T.rename_axis(["system", "source"])
