import numpy as np
import pytest

from stslib.corpora import load_sample
from stslib.systems import BASES, fitting, system_class
from stslib.systems.ensemble import Ensemble

SMALL = {
    "features": {"epochs": 2},
    "lstm": {"hidden_size": 8, "epochs": 1},
    "tree-lstm": {"hidden_size": 8, "epochs": 1},
}


def small(**settings):
    return Ensemble(bases=SMALL, folds=3, epochs=2, **settings)


@pytest.fixture(scope="module")
def pairs():
    return load_sample().iloc[::10]


@pytest.fixture(scope="module")
def trained(pairs):
    return small().fit(pairs, jobs=1)


@pytest.mark.parametrize("name", BASES)
def test_the_stacker_learns_from_systems_that_never_saw_the_pair(trained, pairs, name):
    votes = trained.out_of_fold(pairs)
    held_out = votes["fold"] == 2
    without = system_class(name)(**SMALL[name]).fit(pairs[~held_out])
    np.testing.assert_allclose(votes.loc[held_out, name], without.predict(pairs[held_out]), atol=1e-5)


@pytest.mark.parametrize("name", BASES)
def test_the_base_systems_are_refitted_on_all_pairs(trained, pairs, name):
    whole = system_class(name)(**SMALL[name]).fit(pairs)
    np.testing.assert_allclose(trained.votes(pairs)[name], whole.predict(pairs), atol=1e-5)


def test_parallel_folds_give_the_same_weights(trained, pairs):
    np.testing.assert_equal(small().fit(pairs, jobs=2).weights, trained.weights)


def test_an_interrupted_fit_resumes_after_its_last_finished_fold(trained, pairs, tmp_path, monkeypatch):
    train, started = fitting._learn, []

    def interrupted_once(task):
        started.append(task[-1])
        if len(started) == 4:
            raise KeyboardInterrupt
        return train(task)

    monkeypatch.setattr(fitting, "_learn", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        small().fit(pairs, tmp_path, jobs=1)
    resumed = small().fit(pairs, tmp_path, jobs=1)
    assert started[3:5] == ["lstm, fold 3"] * 2
    assert len(started) == 3 * 4 + 1
    np.testing.assert_equal(resumed.weights, trained.weights)


def test_a_checkpoint_is_for_one_setting_and_one_training_set(pairs):
    lstm = system_class("lstm")
    cases = [(lstm(), pairs), (lstm(seed=1), pairs), (lstm(), pairs[1:]), (lstm(), pairs.assign(gold=1.0))]
    assert len({fitting.Fit("", system, data, None).key() for system, data in cases * 2}) == len(cases)
