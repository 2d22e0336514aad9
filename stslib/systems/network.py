"""What the four SimiHawk networks share: six-class output, cross-entropy, and one training loop."""

import dataclasses
import sys
import time
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from stslib.errors import StsError
from stslib.systems.backend import check_device, one_thread, parameters
from stslib.systems.base import System
from stslib.systems.distribution import expectation, to_distribution

Share = Annotated[float, Field(ge=0, lt=1)]
OPTIMISERS = {"adam": torch.optim.Adam, "adagrad": torch.optim.Adagrad}
QUIET_SECONDS = 5


@dataclasses.dataclass(kw_only=True)
class Network(System):
    """A system that trains a network. A subclass gives `encode`, `build` and `logits`."""

    trainable = True

    epochs: PositiveInt
    batch_size: PositiveInt = 25
    optimiser: Literal["adam", "adagrad"]
    learning_rate: PositiveFloat
    l2: NonNegativeFloat = 0.0004
    seed: NonNegativeInt = 0
    device: str = dataclasses.field(default="cpu", compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_device(self.device)

    def build(self, inputs: Any) -> Any:
        """A new Keras model or torch module on `device`, initialised from `seed`."""
        raise NotImplementedError

    def logits(self, network: Any, inputs: Any, training: bool) -> torch.Tensor:
        """Six numbers for each pair of one batch."""
        raise NotImplementedError

    def batches(self, inputs: Any, rng: np.random.Generator) -> list[np.ndarray]:
        """One epoch's batches, as arrays of rows."""
        return in_batches(rng.permutation(len(inputs)), self.batch_size)

    def scoring_batches(self, inputs: Any) -> list[np.ndarray]:
        """Batches for prediction, where only speed matters."""
        return in_batches(np.arange(len(inputs)), 128)

    def targets(self, gold: np.ndarray) -> np.ndarray:
        """The distribution that each pair is trained towards."""
        return to_distribution(gold)

    def tensor(self, array: np.ndarray) -> torch.Tensor:
        """An array on this system's device."""
        return torch.as_tensor(array, device=self.device)

    def train(self, network: Any, inputs: Any, gold: np.ndarray) -> Iterator[float]:
        """Train in place, yielding each epoch's mean cross-entropy. The penalty is l2 / 2 × ‖θ‖², as in Tai et al."""
        targets = self.targets(gold).astype(np.float32)
        optimiser = OPTIMISERS[self.optimiser](
            parameters(network).values(), lr=self.learning_rate, weight_decay=self.l2, fused=self.device == "cpu"
        )
        rng = np.random.default_rng(self.seed)
        for _ in range(self.epochs):
            total = 0.0
            for rows in self.batches(inputs, rng):
                optimiser.zero_grad()
                logits = self.logits(network, inputs[rows], training=True)
                loss = torch.nn.functional.cross_entropy(logits, self.tensor(targets[rows]))
                loss.backward()
                optimiser.step()
                total += loss.item() * len(rows)
            yield total / len(gold)

    def learn(self, inputs: Any, gold: np.ndarray, label: str) -> dict[str, np.ndarray]:
        with one_thread():
            network, losses, reported = self.build(inputs), [], time.monotonic()
            for loss in self.train(network, inputs, gold):
                if not np.isfinite(loss):
                    raise StsError(f"Training {label} diverged. Lower its learning_rate.")
                losses.append(loss)
                if time.monotonic() - reported > QUIET_SECONDS:
                    reported = time.monotonic()
                    print(f"{label}: epoch {len(losses)} of {self.epochs}, loss {loss:.3f}", file=sys.stderr)
        weights = {name: tensor.detach().cpu().numpy() for name, tensor in parameters(network).items()}
        return weights | {"losses": np.array(losses)}

    def network(self, inputs: Any) -> Any:
        """The network for such inputs, with the trained weights."""
        network = self.build(inputs)
        with torch.no_grad():
            for name, tensor in parameters(network).items():
                tensor.copy_(torch.tensor(self.weights[name]))
        return network

    def distributions(self, inputs: Any) -> np.ndarray:
        """p̂: the probability of each score from 0 to 5, for each pair."""
        network, result = self.network(inputs), np.empty((len(inputs), 6))
        with torch.no_grad():
            for rows in self.scoring_batches(inputs):
                result[rows] = self.logits(network, inputs[rows], training=False).softmax(1).cpu().numpy()
        return result

    def reasons(self, pair: pd.DataFrame) -> list[str]:
        chances = enumerate(self.distributions(self.inputs(pair))[0])
        bars = [f"  {score}  {p:.2f}  {'█' * round(40 * p)}".rstrip() for score, p in chances]
        return ["The network's probability of each score, whose mean is the result:", *bars]

    def infer(self, inputs: Any) -> np.ndarray:
        return expectation(self.distributions(inputs))


def in_batches(rows: np.ndarray, size: int) -> list[np.ndarray]:
    """Consecutive pieces of `rows`."""
    return [rows[start : start + size] for start in range(0, len(rows), size)]
