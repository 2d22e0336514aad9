import dataclasses
import json

import numpy as np
import pandas as pd
import pytest

import stslib
from stslib import StsError
from stslib.cli import main
from stslib.corpora import load_sample
from stslib.corpora.splits import assign_folds
from stslib.evaluation.metrics import pearson
from stslib.systems import CLASSES, system_class
from stslib.systems.feature_based import FeatureBased


@pytest.fixture(scope="module")
def pairs():
    return load_sample().iloc[::5].reset_index(drop=True)


def sweep(pairs, *arguments, **options):
    return stslib.sweep(pairs["sentence1"], pairs["sentence2"], pairs["gold"], *arguments, **{"jobs": 1} | options)


def test_each_run_equals_a_cross_validation_by_hand_and_the_pairs_are_encoded_once(pairs, monkeypatch):
    encode, sizes = FeatureBased.encode, []
    monkeypatch.setattr(FeatureBased, "encode", lambda self, a, b: sizes.append(len(a)) or encode(self, a, b))
    result = sweep(pairs, "features", {"epochs": np.array([1, 6]), "units": 8}, seeds=2, folds=2)
    assert sizes == [len(pairs)]
    first, expected = assign_folds(pairs, 2, seed=0) == 0, np.empty(len(pairs))
    for scored in (first, ~first):
        expected[scored] = FeatureBased(epochs=6, units=8, seed=1).fit(pairs[~scored]).predict(pairs[scored])
    np.testing.assert_allclose(result.predictions["epochs 6, units 8/1"], expected, atol=1e-5)
    seeds = [pearson(result.predictions[f"epochs 6, units 8/{seed}"], pairs["gold"]) for seed in (0, 1)]
    assert result.table.iloc[0, :3].tolist() == pytest.approx([np.mean(seeds), min(seeds), max(seeds)])
    assert result.best == {"epochs": 6, "units": 8}


def test_a_setting_of_the_inputs_is_encoded_afresh(pairs):
    result = sweep(pairs, "lstm", {"max_tokens": [1, 50], "hidden_size": 4, "epochs": 1}, folds=2)
    assert not np.allclose(*result.predictions.T.to_numpy())


@pytest.mark.parametrize("name", [name for name in CLASSES if system_class(name).encodes_by])
def test_encoding_reads_no_setting_but_those_that_it_declares(name, monkeypatch):
    system, read = system_class(name)(), set()

    def noted(self, key):
        read.add(key if self is system else None)
        return object.__getattribute__(self, key)

    monkeypatch.setattr(type(system), "__getattribute__", noted)
    system.encode(["An owl."], ["A bird."])
    monkeypatch.undo()
    settings = read & {field.name for field in dataclasses.fields(system) if field.compare}
    assert settings
    assert settings <= set(system.encodes_by)


def test_a_system_without_training_is_only_scored(pairs):
    result = sweep(pairs, "rules", {"lesk": [True, False]})
    expected = system_class("rules")(lesk=False).predict(pairs)
    assert result.predictions["lesk False/0"].tolist() == expected.tolist()


def test_stackers_share_their_base_systems_fits(pairs, capsys):
    bases = {name: {"epochs": 1} for name in ("features", "lstm", "tree-lstm")}
    result = sweep(pairs[:30], "ensemble", {"bases": bases, "folds": 2, "epochs": [1, 2]}, folds=2)
    assert result.predictions.notna().all(axis=None)
    assert capsys.readouterr().err.count("already finished") == 2 * 3 * 3


@pytest.mark.parametrize(
    ("system", "grid", "options", "message"),
    [
        ("features", {"unit": [1]}, {}, "no parameter unit"),
        ("features", {"units": [4, 0]}, {}, "units is 0"),
        ("features", {"units": []}, {}, "no values for units"),
        ("features", {"seed": [0, 1]}, {}, "number of seeds"),
        ("features", {"units": range(1, 10**4), "epochs": range(1, 10**4)}, {}, "the limit is 2,000"),
        ("features", {}, {"folds": 1}, "folds is 1"),
        ("features", {}, {"jobs": 0}, "jobs is 0"),
        ("rules", {}, {"seeds": 2}, "nothing at random"),
    ],
)
def test_a_bad_sweep_is_refused(pairs, system, grid, options, message):
    with pytest.raises(StsError, match=message):
        sweep(pairs, system, grid, **options)


def test_the_command_never_trains_on_a_development_pair(pairs, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pairs[:40].to_csv("train.csv")
    pairs[30:].to_csv("dev.csv")
    learn, sizes = FeatureBased.learn, []
    monkeypatch.setattr(FeatureBased, "learn", lambda s, x, *rest: sizes.append(len(x)) or learn(s, x, *rest))
    given = ["--system", "features", "-p", "epochs", "1", "-p", "epochs", "3", "--jobs", "1"]
    assert main(["sweep", "train.csv", "--dev", "dev.csv", *given]) == 0
    assert sizes == [30, 30]
    assert "30 held-out pairs" in capsys.readouterr().out
    (run,) = (tmp_path / "runs").iterdir()
    assert json.loads((run / "run.json").read_text())["finished"]
    assert sorted(pd.read_csv(run / "tables/sweep.csv")["settings"]) == ["epochs 1", "epochs 3"]
    assert pd.read_csv(run / "predictions/sweep.csv")["gold"].tolist() == pairs["gold"][30:].tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["2016"], "No settings are chosen on 2016"),
        (["2015", "--folds", "3"], "no folds"),
        (["sample", "--system", "features", "-p", "units"], "no values for units"),
    ],
)
def test_the_command_refuses_before_it_makes_a_folder(arguments, message, tmp_path, capsys):
    assert main(["sweep", *arguments, "--runs", str(tmp_path)]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
