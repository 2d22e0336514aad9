"""Training and test sets that share no pair, however it is re-cased, punctuated or swapped."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from stslib.corpora.pairs import pair_hashes
from stslib.corpora.readers import load_sample, load_semeval, load_sick, load_stsb
from stslib.errors import StsError

UP_TO_2014 = ("2012-train", "2012-test", "2013", "2014")


class Split(NamedTuple):
    """Pairs to train on and pairs to test on."""

    train: pd.DataFrame
    test: pd.DataFrame


def drop_duplicates(pairs: pd.DataFrame) -> pd.DataFrame:
    """The first spelling of each pair, with the mean gold score of all its spellings."""
    hashes = pd.Series(pair_hashes(pairs), index=pairs.index)
    merged = pairs.assign(gold=pairs["gold"].groupby(hashes.to_numpy()).transform("mean"))
    return merged[~hashes.duplicated().to_numpy()].reset_index(drop=True)


def make_split(train: pd.DataFrame, test: pd.DataFrame) -> Split:
    """`train` without its duplicates and without the test pairs, and `test` as it is."""
    distinct = drop_duplicates(train)
    return Split(distinct[~np.isin(pair_hashes(distinct), pair_hashes(test))].reset_index(drop=True), test)


def assign_folds(pairs: pd.DataFrame, folds: int, seed: int) -> np.ndarray:
    """A shuffled fold number for each row. All spellings of a pair share a fold."""
    distinct, group = np.unique(pair_hashes(pairs), return_inverse=True)
    if len(distinct) < folds:
        raise StsError(f"{folds} folds need at least as many distinct pairs, and there are {len(distinct)}.")
    return (np.random.default_rng(seed).permutation(len(distinct)) % folds)[group]


def _sample_halves() -> tuple[pd.DataFrame, pd.DataFrame]:
    sample = load_sample()
    first = assign_folds(sample, 2, seed=0) == 0
    return sample[first], sample[~first].reset_index(drop=True)


TEST_SETS = {
    "2016": lambda: load_semeval("2016", unscored=True),
    "2015": lambda: load_semeval("2015", unscored=True),
    "2014": lambda: load_semeval("2014"),
    "2013": lambda: load_semeval("2013"),
    "2012": lambda: load_semeval("2012-test"),
    "2012-train": lambda: load_semeval("2012-train"),
    "sick": lambda: load_sick("test"),
    "sick-trial": lambda: load_sick("trial"),
    "stsb": lambda: load_stsb("test"),
    "stsb-dev": lambda: load_stsb("dev"),
    "sample": load_sample,
}
SPLITS = {
    "2016": lambda: (load_semeval(*UP_TO_2014, "2015"), load_test("2016")),
    "2015": lambda: (load_semeval(*UP_TO_2014), load_test("2015")),
    "2012": lambda: (load_semeval("2012-train"), load_test("2012")),
    "sick": lambda: (load_sick("train"), load_test("sick")),
    "sick-trial": lambda: (load_sick("train"), load_test("sick-trial")),
    "stsb": lambda: (load_stsb("train"), load_test("stsb")),
    "sample": _sample_halves,
}


def load_test(name: str, unscored: bool = False) -> pd.DataFrame:
    """One of `TEST_SETS`. The organisers' output files also have lines for the `unscored` pairs."""
    pairs = TEST_SETS[name]()
    return pairs if unscored else pairs.dropna(subset="gold").reset_index(drop=True)


def load_split(name: str) -> Split:
    """A standard split, named after its test set. A SemEval year trains on everything before it."""
    if str(name) not in SPLITS:
        raise StsError(f"There is no corpus {name!r}. Choose from {', '.join(SPLITS)}.")
    return make_split(*SPLITS[str(name)]())
