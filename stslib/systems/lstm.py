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
    encodes_by = ("vectors", "max_tokens")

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
            words = k.Input(inputs.table.shape[1:], name="words")  # all first sentences end to end, then all second
            lengths = k.Input((), dtype="int64", name="lengths")
            states = self.read(words, lengths, seed + 1)
            h = layers.Lambda(self.pool, (self.hidden_size,), name="pool")([states, lengths])
            merged = layers.Lambda(self.join, (2 * self.hidden_size + 1,), name="merge")(h)
            glorot = k.initializers.GlorotUniform
            hidden = layers.Dense(self.dense_size, "sigmoid", kernel_initializer=glorot(seed + 3), name="hidden")
            output = layers.Dense(6, kernel_initializer=glorot(seed + 4), name="output")
            return k.Model([words, lengths], output(hidden(merged)), name="lstm_system")

    def read(self, words: Any, lengths: Any, seed: int) -> Any:
        """The recurrent layer, with dropout on its input: a row of states for each sentence."""
        from stslib.systems.packed_lstm import PackedLSTM

        return PackedLSTM(self.hidden_size, self.dropout, self.forget_bias, seed, name="lstm")(words, lengths)

    def pool(self, inputs: list[torch.Tensor]) -> torch.Tensor:
        """One vector for each sentence. A row of `states` is filled up with repeats of the sentence's last."""
        states, lengths = inputs
        if self.pooling == "last":
            return states[:, -1]
        if self.pooling == "max":
            return states.max(1).values
        own = torch.arange(states.shape[1], device=states.device) < lengths[:, None]
        return (states * own[..., None]).sum(1) / lengths[:, None]

    def join(self, h: torch.Tensor) -> torch.Tensor:
        """The two sentences' product, their absolute difference or their sum, and their cosine."""
        left, right = h.chunk(2)
        middle = (left - right).abs() if self.merge == "difference" else left + right
        return torch.cat([left * right, middle, torch.cosine_similarity(left, right)[:, None]], dim=1)

    def logits(self, network: Any, inputs: WordPairs, training: bool) -> torch.Tensor:
        words = inputs.table[np.concatenate(inputs.sentences)]
        with keras().device(self.device):
            return network([self.tensor(words), self.tensor(inputs.lengths())], training=training)

    def batches(self, inputs: WordPairs, rng: np.random.Generator) -> list[np.ndarray]:
        """Length buckets: a batch holds pairs of about one length, so it takes few steps."""
        longer = inputs.lengths().reshape(2, -1).max(0)
        buckets = in_batches(rng.permutation(len(inputs)), BUCKET * self.batch_size)
        by_length = np.concatenate([rows[np.argsort(longer[rows], kind="stable")] for rows in buckets])
        batches = in_batches(by_length, self.batch_size)
        return [batches[i] for i in rng.permutation(len(batches))]

    def scoring_batches(self, inputs: WordPairs) -> list[np.ndarray]:
        return in_batches(np.argsort(inputs.lengths().reshape(2, -1).max(0), kind="stable"), 64)
