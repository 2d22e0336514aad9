"""A Keras LSTM layer that computes nothing for padding."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from stslib.systems.backend import keras, precision

Layer: Any = keras().layers.Layer


class PackedLSTM(Layer):
    """The hidden states of sentences that are laid end to end. Its weights are those of `keras.layers.LSTM`.

    The result has a row for each sentence, which is filled up by repeating its last state.
    """

    def __init__(self, units: int, dropout: float, forget_bias: float, seed: int, **options: Any) -> None:
        super().__init__(**options)
        self.units, self.dropout, self.forget_bias, self.seed = units, dropout, forget_bias, seed
        self.rng = np.random.default_rng(seed)

    def build(self, words_shape: tuple[int, ...]) -> None:
        initializers, gates = keras().initializers, 4 * self.units  # input, forget, candidate, output
        self.kernel = self.add_weight((words_shape[-1], gates), initializers.GlorotUniform(self.seed), name="kernel")
        self.recurrent_kernel = self.add_weight(
            (self.units, gates), initializers.Orthogonal(seed=self.seed + 1), name="recurrent_kernel"
        )
        self.bias = self.add_weight((gates,), "zeros", name="bias")
        self.bias.assign(torch.tensor([0, self.forget_bias, 0, 0.0]).repeat_interleave(self.units))

    def compute_output_shape(self, words_shape: tuple[int, ...]) -> tuple[int | None, ...]:
        return None, None, self.units

    def call(self, words: Tensor, lengths: Tensor, training: bool = False) -> Tensor:
        sizes = lengths.cpu()
        places = (sizes.cumsum(0) - sizes)[:, None] + torch.arange(sizes.max()).minimum(sizes[:, None] - 1)
        packed = torch.nn.utils.rnn.pack_padded_sequence(places, sizes, batch_first=True, enforce_sorted=False)
        order = packed.data.to(words.device)
        x = words.index_select(0, order)
        if training and self.dropout:
            kept = self.rng.integers(2**16, size=x.shape, dtype=np.uint16) >= self.dropout * 2**16
            x *= torch.as_tensor(kept * np.float32(1 / (1 - self.dropout)), device=x.device)
        states = self.states(x, packed.batch_sizes, training)
        return states.index_select(0, order.argsort()[places.ravel()]).unflatten(0, places.shape)

    def states(self, x: Tensor, counts: Tensor, training: bool) -> Tensor:
        """The state at each packed word. torch's own LSTM serves, except for training on a CPU, where it is slow."""
        w, u, b = self.kernel.value, self.recurrent_kernel.value, self.bias.value
        if training and x.is_cpu:
            from stslib.systems.recurrence import Recurrence

            return Recurrence.apply(x.to(precision()), w, u, b, counts.tolist())
        start = x.new_zeros(1, counts[0], self.units)
        options = {"has_biases": True, "num_layers": 1, "dropout": 0.0, "bidirectional": False}
        weights = [w.T.contiguous(), u.T.contiguous(), b, 0 * b]
        return torch.lstm(x, counts, (start, start), weights, train=torch.is_grad_enabled(), **options)[0]
