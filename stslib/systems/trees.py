"""Dependency trees, laid out so that a whole batch is computed one depth at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch


def tree(words: np.ndarray, heads: Sequence[int]) -> np.ndarray:
    """One row for each token: its word, its parent and its depth. The root is its own parent.

    A text of several sentences has several roots. The later ones become children of the first.
    """
    parents, own = np.array(heads), np.arange(len(heads))
    root = np.flatnonzero(parents == own)[0]
    parents[parents == own] = root
    depths, ancestors = np.zeros_like(own), own
    while (below := ancestors != root).any():
        depths, ancestors = depths + below, parents[ancestors]
    return np.column_stack([words, parents, depths])


class Forest(NamedTuple):
    """The nodes of several trees, from the deepest level up to the roots, which keep the order of the trees."""

    vectors: torch.Tensor  # of the distinct words
    words: torch.Tensor  # each node's row in `vectors`
    sizes: list[int]  # the number of nodes in each level
    parents: Sequence[torch.Tensor]  # for each level: where in it each node of the level below has its parent


def by_level(table: np.ndarray, trees: list[np.ndarray], device: str = "cpu") -> Forest:
    """Sort the nodes of `trees` by depth. All children of one level's nodes are then in the level before."""
    words, parents, depths = np.concatenate(trees).T
    lengths = [len(nodes) for nodes in trees]
    parents = parents + np.repeat(np.cumsum(lengths) - lengths, lengths)
    order, sizes = np.argsort(-depths, kind="stable"), np.bincount(depths)[::-1]
    place_in_level = np.empty_like(order)
    place_in_level[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    distinct, rows = np.unique(words[order], return_inverse=True)
    return Forest(
        torch.as_tensor(table[distinct], device=device),
        torch.as_tensor(rows, device=device),
        sizes.tolist(),
        torch.as_tensor(place_in_level[parents[order[: -len(trees)]]], device=device).split([0, *sizes[:-1].tolist()]),
    )
