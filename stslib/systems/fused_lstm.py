"""A Keras LSTM layer that runs as one fused torch kernel. Keras's own steps through a sentence in Python on a CPU."""

from typing import Any

import torch

from stslib.systems.backend import keras

Layer: Any = keras().layers.Layer


class FusedLSTM(Layer):
    """Every hidden state of sentences that are padded on the right. Its weights are those of `keras.layers.LSTM`."""

    def __init__(self, units: int, seed: int, forget_bias: float, **options: Any) -> None:
        super().__init__(**options)
        self.units, self.seed, self.forget_bias = units, seed, forget_bias

    def build(self, shape: tuple[int, ...]) -> None:
        initializers, gates = keras().initializers, 4 * self.units  # input, forget, candidate, output
        self.kernel = self.add_weight((shape[-1], gates), initializers.GlorotUniform(self.seed), name="kernel")
        self.recurrent_kernel = self.add_weight(
            (self.units, gates), initializers.Orthogonal(seed=self.seed + 1), name="recurrent_kernel"
        )
        self.bias = self.add_weight((gates,), "zeros", name="bias")
        self.bias.assign(torch.tensor([0, self.forget_bias, 0, 0.0]).repeat_interleave(self.units))

    def compute_output_shape(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        return (*shape[:-1], self.units)

    def call(self, x: torch.Tensor) -> torch.Tensor:
        start, bias = x.new_zeros(1, len(x), self.units), self.bias.value
        weights = [self.kernel.value.T.contiguous(), self.recurrent_kernel.value.T.contiguous(), bias, 0 * bias]
        options = {"has_biases": True, "num_layers": 1, "dropout": 0.0, "bidirectional": False, "batch_first": True}
        return torch.lstm(x, (start, start), weights, train=torch.is_grad_enabled(), **options)[0]
