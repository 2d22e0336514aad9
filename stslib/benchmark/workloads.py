"""Pairs to time the systems on: no two alike, so that no cache flatters the result."""

import numpy as np
import pandas as pd

from stslib.corpora.pairs import SENTENCES
from stslib.corpora.splits import load_test
from stslib.errors import StsError

CORPORA = ("2012-train", "2012", "2013", "2014", "2015", "2016", "sick")
TEXTS = {"short": 1, "paragraphs": 5}  # sentences in a text


def sentence_pairs(corpus: str) -> pd.DataFrame:
    """The distinct pairs of one test set or, for `all`, of SemEval and SICK, scored or not."""
    parts = [load_test(name, unscored=True) for name in (CORPORA if corpus == "all" else [corpus])]
    return pd.concat(parts)[SENTENCES].drop_duplicates(ignore_index=True)


def workload(source: pd.DataFrame, text: str, size: int) -> pd.DataFrame:
    """`size` of the source's pairs, at random. A pair of paragraphs joins several of them, side by side.

    Past the source's size, each text ends in the number of its round.
    """
    if text not in TEXTS or size < 1:
        raise StsError(f"Cannot time {size} pairs of {text!r}. Give at least one, and choose from {', '.join(TEXTS)}.")
    slots, rng = size * TEXTS[text], np.random.default_rng(0)
    rows = np.concatenate([rng.permutation(len(source)) for _ in range(-(-slots // len(source)))])[:slots]
    marks = [f" {n // len(source)}" if n >= len(source) else "" for n in range(size)]
    joined = {name: map(" ".join, source[name].to_numpy()[rows].reshape(size, -1)) for name in SENTENCES}
    return pd.DataFrame({name: list(map(str.__add__, texts, marks)) for name, texts in joined.items()})
