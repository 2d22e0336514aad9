import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from stslib import StsError, score
from stslib.corpora import load_semeval
from stslib.evaluation.metrics import evaluate
from stslib.evaluation.submissions import score_submissions

TOY = pd.DataFrame({"domain": list("aaabbb"), "gold": [0, 1, 2, 3, 4, 5]})


def test_the_averages_are_not_mixed_up():
    result = evaluate(TOY, [3, 4, 5, 0, 1, 2])
    assert result[["Mean", "ALLnrm", "ALL"]].tolist() == pytest.approx([1, 1, -0.5429], abs=5e-5)


@given(st.integers(0, 1000))
def test_the_measures_are_scipys(seed):
    rng = np.random.default_rng(seed)
    gold, predicted = rng.integers(0, 6, 40), rng.integers(0, 9, 40)
    result = evaluate(pd.DataFrame({"domain": ["a"] * 10 + ["b"] * 30, "gold": gold}), predicted)
    a, b = stats.pearsonr(gold[:10], predicted[:10])[0], stats.pearsonr(gold[10:], predicted[10:])[0]
    expected = [a, b, (a + 3 * b) / 4, stats.pearsonr(gold, predicted)[0], stats.spearmanr(gold, predicted)[0]]
    assert result[["a", "b", "Mean", "ALL", "Spearman"]].tolist() == pytest.approx(expected)


def test_a_constant_domain_has_no_correlation_and_so_no_mean():
    result = evaluate(TOY, [1, 1, 1, 0, 1, 2])
    assert result[["a", "Mean"]].isna().all()
    assert result["b"] == pytest.approx(1)


@pytest.mark.parametrize(("predicted", "message"), [([1, 2], "2 predictions for 6"), ([np.nan, *range(5)], "1 pairs")])
def test_missing_predictions_are_refused(predicted, message):
    with pytest.raises(StsError, match=message):
        evaluate(TOY, predicted)


@pytest.mark.usefixtures("corpus")
def test_the_official_figures_of_2012(reference):
    table = score_submissions(reference)
    assert table["ours"].shape == (4, 3)
    np.testing.assert_allclose(table["ours"], table["official"], atol=5.5e-5, rtol=0)  # .784147 is given as .7842


@pytest.mark.usefixtures("corpus")
def test_the_official_baseline_of_2016():
    test = load_semeval("2016")
    assert round(evaluate(test, score(test["sentence1"], test["sentence2"], "token-cosine"))["Mean"], 5) == 0.51334
