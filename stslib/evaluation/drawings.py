"""Pictures of one pair, and of the code that handles it."""

import inspect
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from stslib.evaluation.plots import PALETTE, colour


def source(function: Any) -> Any:
    """A library function's source, highlighted, so that a notebook shows the code that really runs."""
    from IPython.display import Markdown

    return Markdown(f"```python\n{textwrap.dedent(inspect.getsource(function))}```")


def _centres(words: Sequence[str]) -> np.ndarray:
    """Where each word lies along a line, in characters from its middle."""
    widths = np.array([len(word) + 2 for word in words])
    return np.asarray(widths.cumsum() - widths / 2 - widths.sum() / 2)


def _canvas(reach: float, height: float) -> Any:
    _, ax = plt.subplots(figsize=(max(6, 0.22 * reach + 1), height))
    ax.set_xlim(-reach - 5, reach + 5)
    ax.axis("off")
    return ax


def draw_alignment(first: Sequence[str], second: Sequence[str], links: Iterable[tuple[int, int, str]]) -> None:
    """Two sentences, with a line for each link in the colour of the stage that made it."""
    top, bottom = _centres(first), _centres(second)
    ax = _canvas(max(top[-1], bottom[-1]), 2.6)
    stages: dict[str, Any] = {}
    for i, j, stage in links:
        new = stage not in stages
        stages.setdefault(stage, PALETTE[len(stages)])
        ax.plot([top[i], bottom[j]], [0.9, 0.1], color=stages[stage], linewidth=2, label=stage if new else None)
    for words, centres, y in ((first, top, 1), (second, bottom, 0)):
        for word, x in zip(words, centres, strict=True):
            ax.text(x, y, word, ha="center", va="center")
    ax.set_ylim(-0.15, 1.15)
    if stages:
        ax.legend(ncols=len(stages), loc="upper center", bbox_to_anchor=(0.5, 0), frameon=False, fontsize="small")
    plt.show()


def draw_tree(words: Sequence[str], parents: Sequence[int], depths: Sequence[int]) -> None:
    """A dependency tree with the words in their order, one row for each depth. States flow up the arrows."""
    x, y = _centres(words), -np.asarray(depths)
    ax = _canvas(x[-1], 1 + 0.7 * max(depths))
    box = {"boxstyle": "round", "facecolor": "white", "edgecolor": colour("tree-lstm")}
    nodes = [ax.text(x[i], y[i], word, ha="center", va="center", bbox=box) for i, word in enumerate(words)]
    for i, parent in enumerate(parents):
        if parent != i:
            ends = {"patchA": nodes[i].get_bbox_patch(), "patchB": nodes[parent].get_bbox_patch()}
            ax.annotate(
                "", (x[parent], y[parent]), (x[i], y[i]), arrowprops={"arrowstyle": "->", "color": "0.4"} | ends
            )
    for depth in set(depths):
        ax.text(-x[-1] - 5, -depth, f"depth {depth}", ha="right", va="center", color="0.4", fontsize="small")
    ax.set_ylim(y.min() - 0.4, 0.4)
    plt.show()


def draw_distributions(distributions: dict[str, np.ndarray], system: str) -> None:
    """A bar chart over the scores 0 to 5 for each named distribution."""
    _, axes = plt.subplots(1, len(distributions), figsize=(3.2 * len(distributions), 2.4), sharey=True, squeeze=False)
    for ax, (title, p) in zip(axes[0], distributions.items(), strict=True):
        ax.bar(range(6), p, color=colour(system))
        ax.set(title=title, xlabel="score", xticks=range(6), ylim=(0, 1))
        ax.grid(visible=False, axis="x")
    axes[0, 0].set_ylabel("probability")
    plt.show()
