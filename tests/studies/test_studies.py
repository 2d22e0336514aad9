import dataclasses

import numpy as np
import pandas as pd
import pytest

from stslib import StsError
from stslib.corpora import Split, load_split, make_pairs
from stslib.evaluation.metrics import pearson
from stslib.evaluation.predictions import Store, runs_of
from stslib.evaluation.published import published
from stslib.features.table import FEATURES
from stslib.running.runner import run_notebooks
from stslib.studies import ablation, refits
from stslib.studies.study import Study
from stslib.systems import BASES, System, load
from stslib.systems.ensemble import Ensemble
from stslib.systems.feature_based import FeatureBased


@dataclasses.dataclass(kw_only=True)
class MeanGold(System):
    """Scores every pair with the mean of its training scores, which tells what it was trained on."""

    name, trainable = "mean", True

    def encode(self, firsts, seconds):
        return np.zeros(len(firsts))

    def learn(self, inputs, gold, label):
        return {"mean": gold.mean()}

    def infer(self, inputs):
        return inputs + self.weights["mean"]


def test_a_held_out_domain_is_not_trained_on():
    pairs = make_pairs(list("abcd"), list("efgh")).assign(domain=list("xyxz"), gold=[0.0, 4, 2, 1])
    assert refits.domain_held_out(MeanGold(), pairs, jobs=1).tolist() == [2.5, 1, 2.5, 2]


def test_a_withheld_input_is_not_seen():
    rng = np.random.default_rng(0)
    inputs = Split(*(pd.DataFrame(rng.random((200, 2)), columns=["signal", "noise"]) for _ in range(2)))
    pairs = make_pairs(map(str, range(200)), ["a"] * 200).assign(gold=5 * inputs.train["signal"])
    variants = {"no noise": ["noise"], "no signal": ["signal"]}
    scores = ablation.ablate(FeatureBased(epochs=3), pairs, inputs, variants, [0, 1], jobs=1)
    r = [pearson(scores[run], inputs.test["signal"]) for runs in runs_of(scores.columns).values() for run in runs]
    assert min(r[:2]) > 0.9
    assert max(np.abs(r[2:])) < 0.3
    assert not scores["no noise/0"].equals(scores["no noise/1"])


def test_the_variants_cover_the_papers_rows_and_every_feature():
    assert list(ablation.TABLE_2)[:7] == list(published("ablation").index)
    assert sorted(name for names in list(ablation.BY_FEATURE.values())[:5] for name in names) == sorted(FEATURES)


def test_surface_features():
    features = ablation.surface_features(make_pairs(["She fed her owl", "a " * 80], ["she fed the owl", "b"]))
    assert features.loc[0].tolist() == pytest.approx([4 / 50, 4 / 50, 4 / 50, 1.5 / 5, 2 / 15])
    assert features.loc[1, "length 1"] == 1


def test_a_study_is_of_the_default_ensemble():
    assert Study("07").wanted().settings == Ensemble().settings == load("ensemble").settings


@pytest.mark.parametrize(
    "parameters",
    [{"epochs": 1}, {"trained": "ensemble"}, {"retrain": True, "trained": "ensemble", "folds": 2}, {"seeds": 0}],
)
def test_a_parameter_that_could_have_no_effect_is_refused(parameters):
    with pytest.raises(StsError):
        Study("07", **parameters)


@pytest.mark.usefixtures("corpus")
def test_an_ensemble_that_has_seen_2015_cannot_be_ablated_on_it(tmp_path):
    with pytest.raises(StsError, match="exactly these training pairs"):
        Study("07", corpus="2015", retrain=True, trained="ensemble", output=str(tmp_path)).ensemble()


@pytest.mark.usefixtures("corpus")
def test_a_shrunken_run_draws_its_own_predictions_in_its_own_folder(tmp_path, capfd):
    root = Store().stored.parents[1]
    committed = [*Store().stored.rglob("*.csv"), *(root / "figures").iterdir(), root / "docs/results.md"]
    before = [path.read_bytes() for path in committed]
    given = {"retrain": True, "max_pairs": 60, "epochs": 1, "stacker_epochs": 1, "folds": 2, "seeds": 2, "jobs": 1}
    run = run_notebooks(["06", "07", "08", "10"], given | {"resamples": 100}, tmp_path)

    assert capfd.readouterr().err.count("already finished") == 3 * len(BASES)  # 08 reuses the fits of 06
    assert load(run / "models/ensemble").seen(load_split("2015").test).any()  # 07's did not replace 06's
    for name, pairs in {"simihawk-table-1": "60 pairs of 2016", "simihawk-table-2": "60 pairs of 2015"}.items():
        assert pairs in (run / f"figures/{name}.tex").read_text()
    assert list(pd.read_csv(run / "figures/seeds.csv").filter(like="seed")) == ["seed 0", "seed 1"]
    assert {path.name for path in (run / "figures").iterdir()} == {path.name for path in (root / "figures").iterdir()}
    assert [path.read_bytes() for path in committed] == before
