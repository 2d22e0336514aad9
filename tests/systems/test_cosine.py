import numpy as np
import pytest

import stslib
from stslib.corpora import load_semeval
from stslib.evaluation.metrics import evaluate
from stslib.evaluation.published import published
from stslib.systems import load


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Owls hunt mice. ", "owls HUNT mice", 5),
        ("owls hunt", "owls owls sleep", 2.5),
        ("owls, hawks", "owls hawks", 2.5),
        ("owl", "owls", 0),
        ("...", "owls", 0),
    ],
)
def test_scores(first, second, expected):
    assert stslib.score(first, second, system="cosine") == pytest.approx([expected])


@pytest.mark.parametrize("split", ["2012-train", "2012"])
def test_table_3(corpus, split):
    pairs = load_semeval("2012-test" if split == "2012" else split)
    paper = published(split).loc["cosine"].dropna()
    assert np.abs(evaluate(pairs, load("cosine").predict(pairs))[paper.index] - paper).max() < 0.002
