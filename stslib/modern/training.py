"""Training low-rank adapters and the head together, on a frozen encoder."""

import math
import os
import sys
import time
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch.nn import functional as F  # noqa: N812
from torch.utils.checkpoint import checkpoint

from stslib.batching import runs
from stslib.errors import StsError
from stslib.modern import head, tokens
from stslib.modern.pretrained import LINEAR, Weights, pretrained
from stslib.systems.backend import ROUND, precision

if TYPE_CHECKING:
    from stslib.systems.adapted import Adapted

POOL = 8  # batches that are sorted by length together: less padding, and still a mix of domains
WARM_UP = 0.06
FEWEST_STEPS, MOST_EPOCHS = 60, 8  # a small training set gets more epochs than were asked for
PASS_TOKENS = 1_200  # past this, a batch goes through in parts, to bound memory
KEPT_TOKENS = 1_600  # and if a long pair takes a part past this, each layer is computed again for the gradient
REPORT_SECONDS = 30
HEAD_RATE, GATE_RATE = 3e-3, 0.05
FIRST_GATE = -1.0


class Network:
    """The encoder with adapters, W + up · down, on all its matrices, and the head on top."""

    def __init__(self, system: "Adapted", weights: Weights, dtype: torch.dtype) -> None:
        self.system, self.base, self.dtype = system, system.base, dtype
        self.frozen = {name: torch.tensor(array) for name, array in pretrained(self.base).items()}
        self.frozen |= {name: t.to(dtype) for name, t in self.frozen.items() if set(name.split(".")) & set(LINEAR)}
        self.rarity = weights["rarity"]
        self.trained = {
            name: torch.tensor(array, dtype=torch.float32, requires_grad=True)
            for name, array in weights.items()
            if name not in ("rarity", "losses")
        }

    def linear(self, x: torch.Tensor, name: str) -> torch.Tensor:
        """x (W + up · down)ᵀ + b"""
        x = x.to(self.dtype)
        y = F.linear(x, self.frozen[f"{name}.weight"], self.frozen[f"{name}.bias"])
        up, down = (self.trained[f"{name}.{half}"].to(self.dtype) for half in ("up", "down"))
        return y.addmm_(F.linear(x, down), up.T)

    def norm(self, x: torch.Tensor, name: str) -> torch.Tensor:
        """Layer normalisation."""
        weight, bias = self.frozen[f"{name}.weight"], self.frozen[f"{name}.bias"]
        return F.layer_norm(x, weight.shape, weight, bias, self.base.epsilon)

    def vectors(self, readings: list[tokens.Reading]) -> torch.Tensor:
        """token × view × width, for the readings laid end to end. Only attention sees any padding."""
        ids, positions, second = map(np.concatenate, zip(*readings, strict=True))
        index, mask = tokens.padded([len(reading.ids) for reading in readings])
        distance = torch.tensor(tokens.distances(positions[index], second[index]))
        bias = self.frozen["distances"][distance].permute(0, 3, 1, 2) - 1e4 * torch.tensor(~mask)[:, None, None]
        bias, across = bias.contiguous(), (distance == 0)[:, None]
        ids, positions, real = (np.pad(a, (0, -len(a) % ROUND)) for a in (ids, positions, np.flatnonzero(mask)))
        spread, gather = torch.tensor(index.ravel()), torch.tensor(real)

        def step(x: torch.Tensor, layer: int) -> torch.Tensor:
            qkv = self.linear(x, f"{layer}.qkv").float().index_select(0, spread)
            q, k, v = (t.transpose(1, 2) for t in qkv.view(*mask.shape, 3, self.base.heads, -1).unbind(2))
            if self.system.joint:
                gate = across * self.trained["gates"][layer, :, None, None]
                context = (q @ k.mT * q.shape[-1] ** -0.5 + bias + gate).softmax(-1) @ v
            else:
                context = F.scaled_dot_product_attention(q, k, v, bias)
            context = context.transpose(1, 2).reshape(mask.size, -1).index_select(0, gather)
            x = self.norm(x + self.linear(context, f"{layer}.out"), f"{layer}.norm1")
            return self.norm(x + self.linear(F.gelu(self.linear(x, f"{layer}.up")), f"{layer}.down"), f"{layer}.norm2")

        x, views = self.norm(self.frozen["words"][ids] + self.frozen["positions"][positions], "norm"), []
        for layer in range(self.base.layers):
            x = checkpoint(step, x, layer, use_reentrant=False) if len(ids) > KEPT_TOKENS else step(x, layer)
            if layer + 1 in self.system.views:
                views.append(x)
        return torch.stack(views, 1)[: len(second)]

    def __call__(self, pairs: Any) -> torch.Tensor:
        """The scores of a batch of tokenized pairs."""
        parts = []  # each reading, with its pair's row, and which of its tokens are of the second sentence
        for row, (a, b) in enumerate(pairs):
            if self.system.joint:
                parts += [(row, reading, reading.second) for reading in tokens.readings(a, b)]
            else:
                parts += [(row, reading, reading.second) for reading in tokens.readings(a)]
                parts += [(row, reading, ~reading.second) for reading in tokens.readings(b)]
        rows, readings, seconds = zip(*parts, strict=True)
        vectors = self.vectors(list(readings))
        ids = np.concatenate([reading.ids for reading in readings])
        traits = torch.tensor(tokens.traits(self.base, ids, self.rarity))
        owner, second = np.repeat(rows, list(map(len, seconds))), np.concatenate(seconds)
        sides = []
        for own in (~second, second):
            index, mask = tokens.padded(np.bincount(owner[own]))
            where = torch.tensor(np.flatnonzero(own)[index])
            chosen = vectors.index_select(0, where.ravel()).unflatten(0, mask.shape).transpose(1, 2)
            sides.append(head.Side(chosen, traits[where], torch.tensor(mask).float(), ids[where]))
        return head.score(torch, self.trained, *sides)


def initial(system: "Adapted", pairs: np.ndarray) -> Weights:
    """Adapters that change nothing yet, a head near the plain cosine, and the training sentences' token rarity."""
    base, rng = system.base, np.random.default_rng(system.seed)
    weights = head.initial(len(system.views), base.width, system.joint, rng)
    weights["rarity"] = tokens.rarity(base, pairs.ravel())
    if system.joint:
        weights["gates"] = np.full((base.layers, base.heads), FIRST_GATE)
    for layer in range(base.layers):
        for name, (rows, columns) in zip(LINEAR, [(3, 1), (1, 1), (4, 1), (1, 4)], strict=True):
            inputs = columns * base.width
            weights[f"{layer}.{name}.down"] = rng.normal(0, inputs**-0.5, (system.rank, inputs))
            weights[f"{layer}.{name}.up"] = np.zeros((rows * base.width, system.rank))
    return weights


def batches(lengths: np.ndarray, size: int, rng: np.random.Generator) -> list[np.ndarray]:
    """One epoch's batches, as arrays of rows."""
    found = []
    for pool in np.array_split(rng.permutation(len(lengths)), -(-len(lengths) // (POOL * size))):
        found += np.array_split(pool[lengths[pool].argsort(kind="stable")], -(-len(pool) // size))
    return [found[i] for i in rng.permutation(len(found))]


def squared_error(predicted: torch.Tensor, gold: np.ndarray) -> torch.Tensor:
    """The mean squared error. Overshooting a gold score of 0 or 5 costs nothing, since scores are clipped."""
    target = torch.tensor(gold, dtype=torch.float32)
    beyond = ((predicted < 0) & (target == 0)) | ((predicted > 5) & (target == 5))
    return ((predicted - target) * ~beyond).square().mean()


def _rate(system: "Adapted", name: str) -> float:
    if name.endswith((".up", ".down")):
        return system.learning_rate
    return GATE_RATE if name == "gates" else HEAD_RATE


def train(system: "Adapted", pairs: np.ndarray, gold: np.ndarray, label: str) -> Weights:
    """New weights that minimise the squared error, by Adam with a rate that rises and then falls to zero."""
    for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "32")  # every batch has a new shape, and kernels kept for old ones pin gigabytes
    weights = initial(system, pairs)
    network, rng = Network(system, weights, precision()), np.random.default_rng(system.seed)
    lengths = np.array([len(first) + len(second) for first, second in pairs])
    needed = min(MOST_EPOCHS, math.ceil(FEWEST_STEPS / math.ceil(len(gold) / system.batch_size)))
    epochs = [batches(lengths, system.batch_size, rng) for _ in range(max(system.epochs, needed))]
    steps = sum(map(len, epochs))
    groups = [{"params": [tensor], "lr": _rate(system, name)} for name, tensor in network.trained.items()]
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
    )
    losses, reported = np.zeros(len(epochs)), time.monotonic()
    for epoch, plan in enumerate(epochs):
        for rows in plan:
            optimiser.zero_grad()
            for part in runs(rows, lengths, PASS_TOKENS):
                loss = squared_error(network(pairs[part]), gold[part]) * (len(part) / len(rows))
                if not loss.isfinite():
                    raise StsError(f"Training {label} diverged. Lower its learning_rate.")
                loss.backward()
                losses[epoch] += loss.item() * len(rows) / len(gold)
            torch.nn.utils.clip_grad_norm_(network.trained.values(), 1.0)
            optimiser.step()
            schedule.step()
            if time.monotonic() - reported > REPORT_SECONDS:
                reported = time.monotonic()
                print(f"{label}: step {schedule.last_epoch:,} of {steps:,}", file=sys.stderr)
    trained = weights | {name: tensor.detach().numpy() for name, tensor in network.trained.items()}
    return {name: array.astype(np.float16) for name, array in trained.items()} | {"losses": losses}
