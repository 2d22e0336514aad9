import numpy as np
import pytest
import torch

from stslib.corpora import load_sample
from stslib.systems import packed_lstm, recurrence
from stslib.systems.backend import keras, parameters
from stslib.systems.lstm import LSTM


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("training", "dtype", "tolerance"), [(False, None, 1e-4), (True, torch.float32, 1e-4), (True, torch.bfloat16, 0.03)]
)
def test_the_packed_layer_equals_keras_own_in_values_and_gradients(seed, training, dtype, tolerance, monkeypatch):
    monkeypatch.setattr(packed_lstm, "precision", lambda: dtype)
    generator = torch.Generator().manual_seed(seed)
    lengths = torch.randint(1, 2 + 4 * seed, (7,), generator=generator)
    x = 2 * torch.randn(7, int(lengths.max()), 5, generator=generator)
    own = torch.arange(x.shape[1]) < lengths[:, None]
    packed, stock = packed_lstm.PackedLSTM(4, 0, forget_bias=1, seed=0), keras().layers.LSTM(4, return_sequences=True)
    packed.build(x.shape[1:])
    stock.build(x.shape)
    np.testing.assert_array_equal(packed.bias.value.tolist(), stock.cell.bias.value.tolist())
    for theirs, ours in zip(stock.weights, packed.weights, strict=True):
        theirs.assign(ours.value)
    results = []
    for layer, states in (packed, packed(x[own], lengths, training=training)), (stock, stock(x)):
        loss = (states[own] - 0.3).square().sum()
        results.append([states[own], *torch.autograd.grad(loss, [w.value for w in layer.weights])])
    for ours, theirs in zip(*results, strict=True):
        assert (ours - theirs).norm() <= tolerance * theirs.norm()


def test_the_quick_tanh_is_close_everywhere():
    x = np.r_[np.linspace(-12, 12, 2_001), -1e30, 1e30].astype(np.float32)
    np.testing.assert_allclose([recurrence.tanh(value) for value in x], np.tanh(x), atol=1e-5)


def test_dropout_drops_its_share_only_in_training_and_keeps_the_mean(monkeypatch):
    layer, given = packed_lstm.PackedLSTM(2, 0.25, forget_bias=1, seed=0), []
    monkeypatch.setattr(packed_lstm.PackedLSTM, "states", lambda self, x, *_: given.append(x) or x[:, :2])
    words = torch.ones(200, 100)
    for training in (True, False):
        layer(words, torch.tensor([150, 50]), training=training)
    assert [(x == 0).float().mean().item() for x in given] == pytest.approx([0.25, 0], abs=0.01)
    assert [x.mean().item() for x in [*given, words]] == pytest.approx([1, 1, 1], abs=0.02)


@pytest.mark.parametrize("pooling", ["last", "mean", "max"])
def test_padding_is_never_read(pooling):
    system = LSTM(hidden_size=8, pooling=pooling)
    inputs = system.encode(["tea is hot", "word " * 50], ["hot tea", "owl"])
    network = system.build(inputs)
    alone, beside = (system.logits(network, inputs[np.arange(n)], training=False)[0] for n in (1, 2))
    torch.testing.assert_close(alone, beside)


def test_the_merges():
    h = torch.tensor([[3.0, 0], [3, 4]])
    assert LSTM(merge="difference").join(h)[0].tolist() == pytest.approx([9, 0, 0, 4, 0.6])
    assert LSTM(merge="sum").join(h)[0].tolist() == pytest.approx([9, 0, 6, 4, 0.6])


def test_the_sizes_are_the_papers():
    system = LSTM()
    inputs = system.encode(["word " * 80], ["owl"])
    shapes = {name: tuple(tensor.shape) for name, tensor in parameters(system.build(inputs)).items()}
    assert inputs.lengths().tolist() == [50, 1]
    assert (shapes["lstm.kernel"], shapes["hidden.kernel"], shapes["output.kernel"]) == (
        (300, 1200),
        (601, 50),
        (50, 6),
    )


def test_buckets_hold_every_pair_once_and_sort_by_length():
    system = LSTM()
    inputs = system.inputs(load_sample())
    batches = system.batches(inputs, np.random.default_rng(0))
    assert sorted(np.concatenate(batches)) == list(range(len(inputs)))
    widths = [inputs[rows].lengths().max() for rows in batches]
    assert min(widths) < max(widths) / 3
    assert widths != sorted(widths)
