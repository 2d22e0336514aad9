"""Which test pairs a model has met in training, and what that does to its score."""

import numpy as np
import pandas as pd

from stslib.corpora import load_semeval, load_stsb, make_split, pair_hashes

TEST_SETS = ("2012-test", "2013", "2014", "2015", "2016")


def without_2016(train: pd.DataFrame) -> pd.DataFrame:
    """`train` without any pair of 2016. A few earlier headlines recur among its unscored pairs."""
    return make_split(train, load_semeval("2016", unscored=True)).train


def in_benchmark(pairs: pd.DataFrame) -> np.ndarray:
    """Which rows, in any spelling or order, are in the STS Benchmark's training part."""
    return np.isin(pair_hashes(pairs), pair_hashes(load_stsb("train")))


def overlap() -> pd.DataFrame:
    """For each year's test set: how many of its pairs the STS Benchmark trains on, and in which domains."""
    rows = {}
    for year in TEST_SETS:
        test = load_semeval(year)
        counts = pd.Series(in_benchmark(test)).groupby(test["domain"]).agg(["sum", "size"])
        where = ", ".join(f"{domain} {seen}/{size}" for domain, (seen, size) in counts.iterrows() if seen)
        rows[year] = {"pairs": len(test), "in training part": counts["sum"].sum(), "domains": where}
    return pd.DataFrame.from_dict(rows, orient="index")
