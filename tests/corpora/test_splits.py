import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib.corpora import assign_folds, drop_duplicates, load_split, make_pairs, make_split, pair_hashes
from stslib.corpora.splits import SPLITS

SPELLINGS = make_pairs(["Rain fell.", "it rained", "Rain fell."], ["It rained.", "rain fell", "It snowed."])
SPELLINGS["gold"] = [5.0, 4.0, 1.0]


def test_respelled_pairs_are_one_pair():
    assert drop_duplicates(SPELLINGS)["gold"].tolist() == [4.5, 1.0]
    assert make_split(SPELLINGS.iloc[[0, 2]], SPELLINGS.iloc[[1]]).train["sentence2"].tolist() == ["It snowed."]


@pytest.mark.parametrize(
    ("firsts", "seconds"), [(["ab", "a"], ["c", "bc"]), (["!", "?"], ["x", "x"]), (["雨", "雪"], "xx")]
)
def test_different_pairs_stay_apart(firsts, seconds):
    assert len(set(pair_hashes(make_pairs(firsts, list(seconds))))) == 2


@given(st.integers(2, 6), st.integers(6, 40), st.integers(0, 1000))
def test_folds_are_even_and_keep_spellings_together(folds, size, seed):
    pairs = make_pairs([f"Owl {i}." for i in range(size)], ["It flew."] * size)
    respelled = make_pairs(pairs["sentence2"].str.upper(), pairs["sentence1"].str.rstrip("."))
    fold = assign_folds(pd.concat([pairs, respelled]), folds, seed)
    assert fold[:size].tolist() == fold[size:].tolist()
    assert np.ptp(np.bincount(fold[:size], minlength=folds)) <= 1


def test_the_seed_shuffles_the_folds():
    pairs = make_pairs(map(str, range(50)), ["x"] * 50)
    assert (
        assign_folds(pairs, 5, 0).tolist() == assign_folds(pairs, 5, 0).tolist() != assign_folds(pairs, 5, 1).tolist()
    )


@pytest.mark.usefixtures("corpus")
@pytest.mark.parametrize("name", SPLITS)
def test_no_pair_is_on_both_sides(name):
    def keys(pairs):
        rows = zip(pairs["sentence1"], pairs["sentence2"], strict=True)
        return [frozenset("".join(filter(str.isalnum, text.lower())) for text in row) for row in rows]

    train, test = map(keys, load_split(name))
    assert len(set(train)) == len(train)
    assert not set(train) & set(test)
