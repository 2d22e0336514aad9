"""An LSTM's steps through time and their gradient, for training on a CPU.

Words are packed by position: every sentence's first word, then every second word, and so on, longest sentence first.
So nothing is computed for padding, and the sentences still being read at a step are the first rows of the step before.
"""

from typing import Any

import numba
import numpy as np
import torch
from numpy.polynomial import Polynomial
from torch import Tensor

from stslib.systems.backend import ROUND

ONE, HALF, FLAT = np.float32(1), np.float32(0.5), np.float32(7)
compiled = numba.njit(cache=True, fastmath=True, error_model="numpy")


def _lambert(last: int) -> list[tuple[Any, ...]]:
    """tanh(x) / x = 1 / (1 + x² / (3 + x² / (5 + …))) as two polynomials in x², highest power first."""
    above, below = Polynomial([1]), Polynomial([last])
    for odd in range(last - 2, 0, -2):
        above, below = below, odd * below + Polynomial([0, 1]) * above
    return [tuple((part.coef[::-1] / below.coef[0]).astype(np.float32)) for part in (above, below)]


ABOVE, BELOW = _lambert(21)


@compiled
def tanh(x: Any) -> Any:
    """To within 0.00001. Unlike the library's tanh, this compiles to vector instructions, and is ten times as fast."""
    x = min(max(x, -FLAT), FLAT)
    above, below = ABOVE[0], BELOW[0]
    for k in range(1, len(ABOVE)):
        above, below = above * (x * x) + ABOVE[k], below * (x * x) + BELOW[k]
    return x * above / below


@compiled
def step(gates: np.ndarray, c_before: np.ndarray, c: np.ndarray, h: np.ndarray) -> None:
    """One word of each sentence. `gates` comes in as W x + U h + b, and leaves as i, f, u and o."""
    for n in range(len(gates)):
        for j in range(4):
            gate, scale = gates[n, j], ONE if j == 2 else HALF  # σ(x) = ½ + ½ tanh(x / 2)
            for k in range(len(gate)):
                gate[k] = ONE - scale + scale * tanh(scale * gate[k])
        i, f, u, o = gates[n, 0], gates[n, 1], gates[n, 2], gates[n, 3]
        for k in range(len(u)):
            c[n, k] = f[k] * c_before[n, k] + i[k] * u[k]
            h[n, k] = o[k] * tanh(c[n, k])


@compiled
def step_back(gates: np.ndarray, c_before: np.ndarray, c: np.ndarray, d_c: np.ndarray, d_h: np.ndarray) -> None:
    """`gates` leaves as the gradient of W x + U h + b, and `d_c` as that of `c_before`."""
    for n in range(len(gates)):
        i, f, u, o = gates[n, 0], gates[n, 1], gates[n, 2], gates[n, 3]
        for k in range(len(i)):
            shown = tanh(c[n, k])
            d_c[n, k] += d_h[n, k] * o[k] * (ONE - shown * shown)
            o[k] *= d_h[n, k] * shown * (ONE - o[k])
        for k in range(len(i)):
            d = d_c[n, k]
            d_c[n, k] = d * f[k]
            f[k] *= d * c_before[n, k] * (ONE - f[k])
            i[k], u[k] = d * u[k] * i[k] * (ONE - i[k]), d * i[k] * (ONE - u[k] * u[k])


def _rounded(parts: list[Tensor]) -> Tensor:
    """The rows of `parts`, then zeros up to a round number."""
    return torch.cat([*parts, parts[0].new_zeros(-sum(map(len, parts)) % ROUND, parts[0].shape[1])])


class Recurrence(torch.autograd.Function):
    """The states of the packed words `x`, of which `counts` belong to each step. Products are in the type of `x`."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, w: Tensor, u: Tensor, b: Tensor, counts: list[int]) -> Tensor:
        u, states = u.to(x.dtype), torch.empty(len(x), len(u))
        h, c = x.new_zeros(counts[0], len(u)), np.zeros((counts[0], len(u)), np.float32)
        ctx.x, ctx.u, ctx.counts, ctx.steps, ctx.befores = _rounded([x]), u, counts, [], []
        ctx.sums = torch.addmm(b.to(x.dtype), ctx.x, w.to(x.dtype))
        for t, (sums, state) in enumerate(zip(ctx.sums[: len(x)].split(counts), states.split(counts), strict=True)):
            h_before, c_before, c = h[: len(sums)], c, np.empty(state.shape, np.float32)
            gates = (sums.addmm_(h_before, u) if t else sums).float().view(len(sums), 4, -1).numpy()
            step(gates, c_before, c, state.numpy())
            h = state.to(x.dtype, copy=True)  # a view of the result would keep ctx alive for ever
            ctx.steps.append((gates, c_before, c))
            ctx.befores.append(h_before)
        return states

    @staticmethod
    def backward(ctx: Any, d_states: Tensor) -> tuple[Tensor | None, ...]:
        """Each weight's gradient is one product over all the steps. The words get none: their vectors are frozen."""
        d_sums = ctx.sums  # written over, so this can run only once
        d_sums[len(d_states) :] = 0
        d_h, d_steps = d_states.clone().split(ctx.counts), d_sums[: len(d_states)].split(ctx.counts)
        d_c = np.zeros(d_h[0].shape, np.float32)
        for t, (gates, c_before, c) in reversed(list(enumerate(ctx.steps))):
            step_back(gates, c_before, c, d_c, d_h[t].numpy())
            d_steps[t].copy_(torch.from_numpy(gates).flatten(1))
            if t:
                d_h[t - 1][: len(gates)] += d_steps[t] @ ctx.u.T
        d_weights = ctx.x.T @ d_sums, _rounded(ctx.befores).T @ d_sums, d_sums.sum(0)
        del ctx.x, ctx.u, ctx.sums, ctx.steps, ctx.befores  # ctx itself may outlive the batch
        return None, *d_weights, None
