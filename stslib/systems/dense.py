"""The small Keras network that turns a few numbers into a score, in the feature-based system and in the ensemble."""

import dataclasses
from typing import Any, Literal

import numpy as np
import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from stslib.systems.backend import keras
from stslib.systems.network import Network, in_batches

FEWEST_STEPS = 30  # in an epoch
SMOOTHING = 10  # pairs added to each band's count, so that a few rare ones cannot rule a small training set


@dataclasses.dataclass(kw_only=True)
class Dense(Network):
    """Fully connected layers over features that lie between about 0 and 1."""

    layers: PositiveInt = 2
    units: PositiveInt = 40
    activation: Literal["relu", "tanh", "sigmoid"] = "sigmoid"
    epochs: PositiveInt = 20
    batch_size: PositiveInt = 64
    optimiser: Literal["adam", "adagrad"] = "adagrad"
    learning_rate: PositiveFloat = 0.05
    l2: NonNegativeFloat = 0.0004
    balanced: bool = True

    def build(self, inputs: np.ndarray) -> Any:
        k = keras()
        shapes = [(f"hidden_{i + 1}", self.units, self.activation) for i in range(self.layers)] + [("output", 6, None)]
        with k.device(self.device):
            dense = [
                k.layers.Dense(units, activation, kernel_initializer=k.initializers.GlorotUniform(seed), name=name)
                for seed, (name, units, activation) in enumerate(shapes, 100 * self.seed)
            ]
            return k.Sequential([k.Input(inputs.shape[1:]), *dense], name=self.name)

    def logits(self, network: Any, inputs: np.ndarray, training: bool) -> torch.Tensor:
        with keras().device(self.device):
            return network(self.tensor(4 * (inputs.astype(np.float32) - 0.5)), training=training)

    def targets(self, gold: np.ndarray) -> np.ndarray:
        """If `balanced`, each whole score weighs about the same in the loss, however many pairs have it."""
        band = np.rint(gold).astype(int)
        weights = 1 / (np.bincount(band)[band] + SMOOTHING) if self.balanced else np.ones(len(gold))
        return super().targets(gold) * (weights / weights.mean())[:, None]

    def batches(self, inputs: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
        """A small training set gets smaller batches. With too few steps, every score would stay near the mean."""
        return in_batches(rng.permutation(len(inputs)), max(1, min(self.batch_size, len(inputs) // FEWEST_STEPS)))

    def scoring_batches(self, inputs: np.ndarray) -> list[np.ndarray]:
        return [np.arange(len(inputs))]
