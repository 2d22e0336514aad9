"""SimiHawk's LSTM system (section 2.2.2), in Keras."""

import dataclasses
from typing import Any, Literal

import numpy as np
import torch
from pydantic import PositiveFloat, PositiveInt

from stslib.language.analysis import tokenise
from stslib.systems.backend import keras
from stslib.systems.network import Network, Share, in_batches
from stslib.systems.words import UsesVectors, WordPairs

BUCKET = 40  # batches that are drawn together and then sorted by length


@dataclasses.dataclass(kw_only=True)
class LSTM(UsesVectors, Network):
    """One LSTM reads both sentences, and a hidden layer compares its two states."""

    name = "lstm"

    hidden_size: PositiveInt = 300
    dense_size: PositiveInt = 50
    dropout: Share = 0.1
    max_tokens: PositiveInt = 50
    epochs: PositiveInt = 15
    merge: Literal["difference", "sum"] = "difference"
    pooling: Literal["last", "mean", "max"] = "max"
    forget_bias: float = 1.0
    optimiser: Literal["adam", "adagrad"] = "adagrad"
    learning_rate: PositiveFloat = 0.05

    def encode(self, firsts: list[str], seconds: list[str]) -> WordPairs:
        return WordPairs(*self.embed([words[: self.max_tokens] for words in tokenise(firsts + seconds)]))

    def build(self, inputs: WordPairs) -> Any:
        k = keras()
        layers, seed = k.layers, 10 * self.seed
        with k.device(self.device):
            words = k.Input((None, inputs.table.shape[1]), name="words")  # all first sentences, then all second ones
            lengths = k.Input((), dtype="int64", name="lengths")
            x = layers.Dropout(self.dropout, seed=seed, name="dropout")(words)
            states = self.recurrent_layer(seed + 1)(x)
            h = layers.Lambda(self.pool, (self.hidden_size,), name="pool")([states, lengths])
            merged = layers.Lambda(self.join, (2 * self.hidden_size + 1,), name="merge")(h)
            glorot = k.initializers.GlorotUniform
            hidden = layers.Dense(self.dense_size, "sigmoid", kernel_initializer=glorot(seed + 3), name="hidden")
            output = layers.Dense(6, kernel_initializer=glorot(seed + 4), name="output")
            return k.Model([words, lengths], output(hidden(merged)), name="lstm_system")

    def recurrent_layer(self, seed: int) -> Any:
        """The layer that gives a state for each word."""
        from stslib.systems.fused_lstm import FusedLSTM

        return FusedLSTM(self.hidden_size, seed, self.forget_bias, name="lstm")

    def padded_length(self, lengths: np.ndarray) -> int:
        """A batch is only as long as its longest sentence."""
        return int(lengths.max())

    def pool(self, inputs: list[torch.Tensor]) -> torch.Tensor:
        """One vector for each sentence, from the states at its own words and never at its padding."""
        states, lengths = inputs
        if self.pooling == "last":
            return states[torch.arange(len(states), device=states.device), lengths - 1]
        padding = (torch.arange(states.shape[1], device=states.device) >= lengths[:, None])[..., None]
        if self.pooling == "max":
            return states.masked_fill(padding, -1).amax(1)
        return states.masked_fill(padding, 0).sum(1) / lengths[:, None]

    def join(self, h: torch.Tensor) -> torch.Tensor:
        """The two sentences' product, their absolute difference or their sum, and their cosine."""
        left, right = h.chunk(2)
        middle = (left - right).abs() if self.merge == "difference" else left + right
        return torch.cat([left * right, middle, torch.cosine_similarity(left, right)[:, None]], dim=1)

    def logits(self, network: Any, inputs: WordPairs, training: bool) -> torch.Tensor:
        lengths = inputs.lengths()
        padded = np.zeros((len(lengths), self.padded_length(lengths)), np.int64)
        padded[np.arange(padded.shape[1]) < lengths[:, None]] = np.concatenate(inputs.sentences)
        with keras().device(self.device):
            return network([self.tensor(inputs.table[padded]), self.tensor(lengths)], training=training)

    def batches(self, inputs: WordPairs, rng: np.random.Generator) -> list[np.ndarray]:
        """Length buckets: a batch holds pairs of about one length, so little of it is padding."""
        longer = inputs.lengths().reshape(2, -1).max(0)
        buckets = in_batches(rng.permutation(len(inputs)), BUCKET * self.batch_size)
        by_length = np.concatenate([rows[np.argsort(longer[rows], kind="stable")] for rows in buckets])
        batches = in_batches(by_length, self.batch_size)
        return [batches[i] for i in rng.permutation(len(batches))]

    def scoring_batches(self, inputs: WordPairs) -> list[np.ndarray]:
        return in_batches(np.argsort(inputs.lengths().reshape(2, -1).max(0), kind="stable"), 64)
