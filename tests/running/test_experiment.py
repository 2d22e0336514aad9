from pathlib import Path

import pytest

from stslib import StsError
from stslib.corpora import load_sample
from stslib.running.experiment import Experiment
from stslib.systems.lstm import LSTM

CLEAN = str(Path(__file__).parents[1] / "inputs/clean.csv")


def test_a_changed_setting_is_never_answered_with_the_shipped_weights():
    with pytest.raises(StsError, match=r"trained with other epochs\. Set retrain"):
        Experiment("04").systems({"lstm": LSTM(epochs=1)})


def test_a_training_file_is_never_ignored():
    with pytest.raises(StsError, match="Set retrain"):
        Experiment.begin("04", {"train_file": CLEAN})


def test_a_users_test_file_needs_no_corpus(tmp_path, monkeypatch):
    monkeypatch.setenv("STSLIB_DATA", str(tmp_path))
    assert Experiment("04", test_file=CLEAN).split.test["gold"].tolist() == [4.2, 3.8, 0, 0.4, 3]


def test_pairs_that_were_trained_on_are_not_tested_on(capsys):
    sample = load_sample()
    systems = {"lstm": LSTM(hidden_size=4, epochs=1).fit(sample[:10])}
    assert Experiment("04").predict(systems, sample[:30])["id"].tolist() == sample["id"][10:30].tolist()
    assert "Left out 10 pairs trained on by lstm" in capsys.readouterr().out
    with pytest.raises(StsError, match="10 of the 15 pairs were trained on by lstm"):
        Experiment("04").predict(systems, sample[:15])
