"""The stored predictions behind notebook 09, and its retraining."""

import numpy as np
import pandas as pd
import pytest

from stslib.corpora import load_semeval, load_sick
from stslib.evaluation.predictions import Store
from stslib.modern import leakage
from stslib.running.runner import run_notebooks
from stslib.systems import load

pytestmark = pytest.mark.usefixtures("corpus")


@pytest.mark.parametrize(
    ("source", "labels", "tolerance"),
    [
        ("fast", ["2016", "sick-unseen"], 0.05),  # integer rounding differs between CPUs
        ("best", ["2016", "sick-unseen"], 0.05),
        ("all-MiniLM-L6-v2", ["2016", "2015", "2012", "sick-unseen"], 0.001),
        ("all-mpnet-base-v2", ["2016", "2015", "2012", "sick-unseen"], 0.001),
        ("cross-encoder/stsb-roberta-base", ["2016"], 0.001),
    ],
)
def test_stored_predictions_are_the_systems_own(source, labels, tolerance):
    system, texts = load(source), pd.concat([load_semeval("2012-test", "2015", "2016"), load_sick("test")])
    for label in labels:
        part = Store().read(label, system.name).sample(12, random_state=0)[["id", system.name]].merge(texts)
        assert np.abs(system.predict(part) - part[system.name]).mean() < tolerance


def test_the_benchmark_overlaps_every_year():
    overlap = leakage.overlap()
    assert overlap["in training part"].tolist() == [1003, 597, 1861, 1102, 197]
    assert overlap.loc["2016", "domains"] == "headlines 197/249"


def test_retraining_at_a_shrunken_size(tmp_path):
    run = run_notebooks(["09"], {"retrain": "true", "max_pairs": "6", "jobs": "1"}, tmp_path)
    best, fast = load(run / "models/best"), load(run / "models/fast")
    assert len(best.trained_on) == 6
    assert best.weights["11.down.up"].any()
    assert best.partner().weights["direct"].tolist() == fast.weights["direct"].tolist()
    assert load(run / "models/best-2012").seen(load_semeval("2012-train")).sum() >= 6
    for name in (
        "2016/best",
        "2016/stsb-roberta-base",
        "2015/best-2012",
        "2012/fast-2012",
        "sick-unseen/all-mpnet-base-v2",
    ):
        assert pd.read_csv(run / f"predictions/{name}.csv")["score"].between(0, 5).sum() == 6
