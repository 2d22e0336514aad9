"""From two sentences' token vectors to a score. The same lines run on torch to train and on NumPy to score."""

from typing import Any, NamedTuple

import numpy as np

from stslib.modern.pretrained import Weights

TOKEN_UNITS, PAIR_UNITS = 16, 32


class Side(NamedTuple):
    """One sentence of each pair of a batch, padded to one length."""

    vectors: Any  # pair × view × token × width; a view is one layer's output, and the last is the top layer's
    traits: Any  # pair × token × 3: its rarity from 0 to 1, whether it is a number, and whether it negates
    mask: Any  # pair × token: 1 for a token, 0 for padding
    ids: Any  # pair × token


def initial(views: int, width: int, joint: bool, rng: np.random.Generator) -> Weights:
    """A head that begins as a mix of the pooled cosine and the weighted token matches."""
    features = 2 + 2 * (views + 2 * TOKEN_UNITS + 1)
    direct = np.zeros(features)
    direct[0], direct[1], direct[2 : 2 + views] = 3.5, -0.6, 1.25 / views
    head = {
        "token": rng.normal(0, 1, (views + 3, TOKEN_UNITS)),
        "token_bias": rng.normal(0, 0.5, TOKEN_UNITS),
        "importance": np.zeros(width),
        "pair": rng.normal(0, features**-0.5, (features, PAIR_UNITS)),
        "pair_bias": np.zeros(PAIR_UNITS),
        "out": np.zeros(PAIR_UNITS),
        "direct": direct,
        "bias": np.array([-1.2]),
    }
    return head | ({"reading": np.zeros(width)} if joint else {})


def token_cosines(xp: Any, a: Side, b: Side) -> Any:
    """pair × view × token of `a` × token of `b`"""
    norm_a, norm_b = (xp.sqrt(xp.einsum("pvtd,pvtd->pvt", s.vectors, s.vectors) + 1e-6) for s in (a, b))
    return a.vectors @ b.vectors.mT / (norm_a[..., None] * norm_b[..., None, :])


def matches(xp: Any, a: Side, b: Side) -> tuple[Any, Any]:
    """For each token of either side, in each view, the cosine of the most similar token on the other side."""
    cosines = token_cosines(xp, a, b) - 2 * (1 - a.mask[:, None, :, None] * b.mask[:, None, None, :])
    return xp.amax(cosines, 3).mT, xp.amax(cosines, 2).mT


def importance(xp: Any, head: Any, side: Side) -> Any:
    """Each token's weight: its rarity, times a learned factor from 0 to 2."""
    return (
        (side.traits[..., 0] + 0.05) * (1 + xp.tanh(side.vectors[:, -1] @ head["importance"] / 20) + 1e-3) * side.mask
    )


def summary(xp: Any, head: Any, side: Side, matched: Any) -> Any:
    """How well the other sentence covers this one: on weighted average, and at its most telling token."""
    weight = importance(xp, head, side)
    evidence = xp.concatenate([4 * matched - 3, 2 * side.traits[..., :1] - 1, side.traits[..., 1:]], -1)
    units = xp.tanh(evidence @ head["token"] + head["token_bias"])
    total = weight.sum(1)[:, None]
    mean = (weight[:, None] @ xp.concatenate([matched, units], -1))[:, 0] / total
    extreme = xp.amax((units + 1) * side.mask[..., None], 1) - 1
    return xp.concatenate([mean, extreme / 2, xp.tanh(total / 10)], -1)


def pooled(side: Side) -> Any:
    """The mean of the top layer's token vectors: the sentence embedding."""
    return (side.mask[:, None] @ side.vectors[:, -1])[:, 0] / side.mask.sum(1)[:, None]


def cosine(xp: Any, u: Any, v: Any) -> Any:
    """The cosine of each row of `u` with that of `v`."""
    return (u * v).sum(1) / xp.sqrt((u * u).sum(1) * (v * v).sum(1))


def score(xp: Any, head: Any, a: Side, b: Side) -> Any:
    """One score for each pair, whichever side comes first. `xp` is numpy or torch."""
    u, v = pooled(a), pooled(b)
    p, q = (summary(xp, head, side, matched) for side, matched in zip((a, b), matches(xp, a, b), strict=True))
    alike = cosine(xp, u, v)[:, None]
    negated_a, negated_b = (xp.amax(side.traits[..., 2] * side.mask, 1)[:, None] for side in (a, b))
    features = xp.concatenate([alike, alike**2 * abs(negated_a - negated_b), p + q, abs(p - q)], -1)
    hidden = xp.tanh(features @ head["pair"] + head["pair_bias"])
    result = features @ head["direct"] + hidden @ head["out"] + head["bias"]
    return result + (u + v) @ head["reading"] / 4 if "reading" in head else result
