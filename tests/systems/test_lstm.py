import numpy as np
import pytest
import torch

from stslib.corpora import load_sample
from stslib.systems.backend import keras, parameters
from stslib.systems.fused_lstm import FusedLSTM
from stslib.systems.lstm import LSTM


def test_the_fused_layer_equals_keras_own_in_values_and_gradients():
    x = torch.randn(3, 6, 5, generator=torch.Generator().manual_seed(0))
    fused, stock = FusedLSTM(4, seed=0, forget_bias=1), keras().layers.LSTM(4, return_sequences=True)
    fused.build(x.shape)
    stock.build(x.shape)
    np.testing.assert_array_equal(fused.bias.value.tolist(), stock.cell.bias.value.tolist())
    for theirs, ours in zip(stock.weights, fused.weights, strict=True):
        theirs.assign(ours.value)
    results = []
    for layer in (fused, stock):
        states = layer(x)
        results.append([states, *torch.autograd.grad(states.square().sum(), [w.value for w in layer.weights])])
    torch.testing.assert_close(*results, atol=1e-5, rtol=1e-4)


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
