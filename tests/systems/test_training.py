import numpy as np
import pytest
import torch

from stslib import StsError
from stslib.corpora import load_sample
from stslib.evaluation.metrics import pearson
from stslib.systems import BASES, load, system_class
from stslib.systems.backend import parameters
from stslib.systems.lstm import LSTM

SMALL = {
    "features": {"epochs": 20},
    "lstm": {"hidden_size": 16, "epochs": 20},
    "tree-lstm": {"hidden_size": 16, "epochs": 20},
}


@pytest.fixture(scope="module")
def pairs():
    return load_sample().iloc[::5]


@pytest.mark.parametrize("name", BASES)
def test_training_learns_and_repeats_under_a_seed(name, pairs):
    state = np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()
    first, again, other = (system_class(name)(**SMALL[name], seed=seed).fit(pairs) for seed in (0, 0, 1))
    assert first.predict(pairs).tolist() == again.predict(pairs).tolist() != other.predict(pairs).tolist()
    assert pearson(first.predict(pairs), pairs["gold"]) > 0.4
    assert first.weights["losses"][-1] < first.weights["losses"][0]
    assert first.seen(load_sample()).tolist() == [row % 5 == 0 for row in range(300)]
    assert state == (np.random.get_state()[1].tolist(), torch.get_rng_state().tolist())


@pytest.mark.parametrize("name", BASES)
def test_a_vector_file_is_used_and_must_stay_the_same(name, pairs, tmp_path):
    (tmp_path / "glove.txt").write_text("the 1 2 3\nowl 3 2 1\n")
    trained = system_class(name)(epochs=1, vectors=tmp_path / "glove.txt").fit(pairs)
    scores = trained.predict(pairs).tolist()
    assert scores != system_class(name)(epochs=1).fit(pairs).predict(pairs).tolist()
    trained.save(tmp_path)
    (tmp_path / "glove.txt").rename(tmp_path / "moved.txt")
    assert load(tmp_path, vectors=tmp_path / "moved.txt").predict(pairs).tolist() == scores
    with pytest.raises(StsError, match="no vector file"):
        load(tmp_path)
    (tmp_path / "glove.txt").write_text("the 1 2 3\nowl 3 2 2\n")
    with pytest.raises(StsError, match="trained with other vectors"):
        load(tmp_path)


@pytest.mark.parametrize("name", BASES)
def test_every_tensor_follows_the_device(name, pairs, monkeypatch):
    """torch's `meta` device, like a GPU, refuses to compute with tensors that were left on the CPU."""
    system = system_class(name)(**SMALL[name], device="meta")
    inputs = system.inputs(pairs.iloc[:4])
    network = system.build(inputs)
    monkeypatch.setattr(torch.Tensor, "cpu", lambda _: torch.tensor(inputs.lengths()))  # meta keeps no values
    logits = system.logits(network, inputs, training=False)
    assert {tensor.device.type for tensor in parameters(network).values()} == {logits.device.type} == {"meta"}


@pytest.mark.skipif(not torch.cuda.is_available(), reason="There is no GPU.")
@pytest.mark.parametrize("name", BASES)
def test_weights_trained_on_a_gpu_score_the_same_on_the_cpu(name, pairs, tmp_path):
    trained = system_class(name)(**SMALL[name], device="cuda").fit(pairs)
    trained.save(tmp_path)
    np.testing.assert_allclose(load(tmp_path).predict(pairs), trained.predict(pairs), atol=0.01)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"epochs": 0}, "epochs is 0"),
        ({"merge": "add"}, "'difference' or 'sum'"),
        ({"dropout": 1}, "less than 1"),
        ({"device": "cuda:99"}, "cannot use the device"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(StsError, match=message):
        LSTM(**settings)


@pytest.mark.parametrize(("gold", "message"), [(80, "Rescale"), ("high", "must hold numbers"), (np.nan, "nothing to")])
def test_bad_gold_is_refused(pairs, gold, message):
    with pytest.raises(StsError, match=message):
        LSTM().fit(pairs.assign(gold=gold))


def test_an_untrained_system_does_not_score(pairs):
    with pytest.raises(StsError, match="untrained"):
        LSTM().predict(pairs)


def test_a_balanced_loss_gives_a_rare_score_about_the_weight_of_a_common_one():
    gold = np.repeat([0.2, 4.6], [200, 1800])
    balanced, plain = (system_class("features")(balanced=choice).targets(gold).sum(1) for choice in (True, False))
    assert balanced[:200].sum() == pytest.approx(balanced[200:].sum(), rel=0.05)
    assert balanced.mean() == pytest.approx(1)
    assert plain == pytest.approx(1)
