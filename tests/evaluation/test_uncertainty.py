import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from stslib import StsError
from stslib.evaluation import uncertainty
from stslib.evaluation.metrics import evaluate
from stslib.evaluation.uncertainty import Bootstrap, holm


def noisy(size, seed=0, domains="ab"):
    rng = np.random.default_rng(seed)
    gold = rng.integers(6, size=size).astype(float)
    pairs = pd.DataFrame({"domain": rng.choice(list(domains), size), "gold": gold})
    return pairs, pd.DataFrame({name: gold + rng.normal(0, sd, size) for name, sd in (("good", 1), ("poor", 2))})


@given(st.integers(0, 1000))
def test_a_resample_scores_as_its_rows_written_out(seed):
    pairs, scores = noisy(60, seed)
    scores = scores.round()  # ties
    rng, rows = np.random.default_rng(seed), pairs.groupby("domain", sort=False).indices
    counts = {domain: uncertainty._counts(rng, 1, len(index)) for domain, index in rows.items()}
    x, y = ({d: table.to_numpy()[index] for d, index in rows.items()} for table in (scores, pairs[["gold"]]))
    quick = uncertainty._measures(counts, x, y, ranked=True)
    drawn = np.concatenate([np.repeat(index, counts[d][0].astype(int)) for d, index in rows.items()])
    assert pairs.loc[drawn, "domain"].value_counts().to_dict() == pairs["domain"].value_counts().to_dict()
    for measure, r in evaluate(pairs.loc[drawn], scores.loc[drawn, "poor"]).items():
        assert quick[measure][0, 1] == pytest.approx(r)


def test_the_interval_agrees_with_scipy():
    pairs, scores = noisy(400, domains="a")
    ours = Bootstrap(pairs.drop(columns="domain"), scores).intervals().loc["poor", "ALL"]
    method = stats.BootstrapMethod(n_resamples=2000, method="percentile", rng=np.random.default_rng(1))
    theirs = stats.pearsonr(scores["poor"], pairs["gold"]).confidence_interval(method=method)
    assert [ours["low"], ours["high"]] == pytest.approx(list(theirs), abs=0.006)


def test_the_seed_alone_decides_the_resamples():
    pairs, scores = noisy(80)
    one, same, other = (Bootstrap(pairs, scores, seed=seed, resamples=200).intervals() for seed in (0, 0, 1))
    alone = Bootstrap(pairs.set_axis(pairs.index[::-1]), scores[["poor"]], ["Mean"], 200).intervals()
    assert one.equals(same)
    assert not one.equals(other)
    assert alone.loc["poor", "Mean"].tolist() == pytest.approx(one.loc["poor", "Mean"].tolist())


def test_pairing_finds_a_gap_that_overlapping_intervals_hide():
    pairs, scores = noisy(300)
    scores["nudged"] = 0.95 * scores["poor"] + 0.05 * pairs["gold"]
    boot = Bootstrap(pairs, scores)
    assert boot.intervals().loc[("nudged", "Mean"), "low"] < boot.observed.loc["poor", "Mean"]
    ahead, behind = boot.test("nudged", "poor"), boot.test("poor", "nudged")
    assert ahead["p"] == behind["p"] < 0.01
    assert 0 < ahead["low"] == pytest.approx(-behind["high"])


def test_a_system_does_not_beat_itself_rescaled():
    pairs, scores = noisy(100)
    boot = Bootstrap(pairs, {"a": scores["good"], "b": 3 * scores["good"] + 1})
    assert boot.test("a", "b").tolist() == pytest.approx([0, 0, 0, 1])


def test_equal_systems_are_told_apart_about_one_time_in_twenty():
    pairs, _ = noisy(200)
    rng = np.random.default_rng(0)
    boot = Bootstrap(pairs, {str(i): pairs["gold"] + rng.normal(size=200) for i in range(400)}, ["Mean"], 400)
    tests = boot.tests([(str(i), str(i + 200)) for i in range(200)])
    assert 0.02 <= (tests["p"] < 0.05).mean() <= 0.1


def test_unscored_pairs_are_left_out_and_undefined_figures_are_blank():
    pairs, scores = noisy(50)
    pairs.loc[:9, "gold"], scores.loc[:9, "good"] = np.nan, np.nan
    boot = Bootstrap(pairs, scores.assign(constant=0.1))
    assert boot.intervals().loc["good"].equals(Bootstrap(pairs[10:], scores[10:].assign(c=1)).intervals().loc["good"])
    assert boot.intervals().loc["constant", "Mean"].isna().all()
    assert boot.test("good", "constant").isna().all()
    assert Bootstrap(pairs[10:13], scores[10:13]).intervals()["low"].isna().all()
    assert Bootstrap(pairs, scores[["good"]]).tests().empty


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005, np.nan]) == pytest.approx([0.04, 0.09, 0.09, 0.025, np.nan], nan_ok=True)


@pytest.mark.parametrize("bad", [{"measures": ["Kendall"]}, {"resamples": 5}, {"seed": -1}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(StsError):
        Bootstrap(*noisy(20), **bad)


def test_one_lucky_seed_is_no_firm_lead():
    pairs, scores = noisy(2000)
    runs = {"a/0": scores["good"], "a/1": scores["poor"], "a/2": scores["poor"], "b/0": scores["poor"]}
    boot = Bootstrap(pairs, runs, ["Mean"], 500)
    over_seeds, lucky = boot.test(["a/0", "a/1", "a/2"], ["b/0"]), boot.test("a/0", "b/0")
    assert over_seeds["difference"] == pytest.approx(lucky["difference"] / 3)
    assert lucky["p"] < 0.01
    assert over_seeds["p"] > 0.3
