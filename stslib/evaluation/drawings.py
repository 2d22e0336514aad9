"""Pictures of one pair, and of the code that handles it."""

import inspect
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from stslib.evaluation.plots import PALETTE, colour, show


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


def draw_tree(words: Sequence[str], parents: Sequence[int], depths: Sequence[int], target: Path | None = None) -> None:
    """A dependency tree with the words in their order, one row for each depth. States flow up the arrows."""
    x, y = _centres(words), -np.asarray(depths)
    ax = _canvas(x[-1], 1 + 0.7 * max(depths))
    box = {"boxstyle": "round", "facecolor": "white", "edgecolor": colour("tree-lstm")}
    arrow = {"arrowstyle": "->", "color": "0.4"}
    for i, (word, parent) in enumerate(zip(words, parents, strict=True)):
        ax.text(x[i], y[i], word, ha="center", va="center", bbox=box)
        if parent != i:  # between the rows, so that no arrow crosses a word
            head = x[parent] + np.clip((x[i] - x[parent]) / 6, -len(words[parent]) / 2, len(words[parent]) / 2)
            ax.annotate("", (head, y[parent] - 0.2), (x[i], y[i] + 0.17), arrowprops=arrow)
    for depth in set(depths):
        ax.text(-x[-1] - 5, -depth, f"depth {depth}", ha="right", va="center", color="0.4", fontsize="small")
    ax.set_ylim(y.min() - 0.4, 0.4)
    show(target)


def draw_distributions(distributions: dict[str, np.ndarray], system: str) -> None:
    """A bar chart over the scores 0 to 5 for each named distribution."""
    _, axes = plt.subplots(1, len(distributions), figsize=(3.2 * len(distributions), 2.4), sharey=True, squeeze=False)
    for ax, (title, p) in zip(axes[0], distributions.items(), strict=True):
        ax.bar(range(6), p, color=colour(system))
        ax.set(title=title, xlabel="score", xticks=range(6), ylim=(0, 1))
        ax.grid(visible=False, axis="x")
    axes[0, 0].set_ylabel("probability")
    plt.show()


def _layer_text(layer: Any, system: Any) -> str:
    doing = {
        "words": f"vectors of the first {system.max_tokens} words",
        "lstm": f"dropout {system.dropout}, and LSTM",
        "pool": "last state" if system.pooling == "last" else f"{system.pooling} over the words",
        "merge": f"product, {'absolute difference' if system.merge == 'difference' else 'sum'} and cosine",
    }
    title = doing.get(layer.name) or f"dense, {layer.activation.__name__}"
    shape = " × ".join(str(size or "words") for size in layer.output.shape[0 if layer.name == "words" else 1 :])
    return f"{title}\n{shape}" + (f"  ({layer.count_params():,} weights)" if layer.count_params() else "")


def draw_lstm(system: Any, model: Any, target: Path | None = None) -> None:
    """The layers of the built Keras model, with their output sizes. Those below the merge read each sentence."""
    layers = [layer for layer in model.layers if len(layer.output.shape) > 1]  # all but the sentences' lengths
    merge = [layer.name for layer in layers].index("merge")
    texts = [_layer_text(layer, system) for layer in layers] + ["softmax, and its expectation\na score from 0 to 5"]
    _, ax = plt.subplots(figsize=(7, 0.85 * len(texts)))
    below: list[float] = []
    for y, text in enumerate(texts):
        places = [-1.0, 1.0] if y < merge else [0.0]
        learns = y < len(layers) and layers[y].count_params() > 0
        box = {
            "boxstyle": "round",
            "facecolor": colour("lstm-pale") if learns else "white",
            "edgecolor": colour("lstm"),
        }
        for x in places:
            ax.text(x, y, text, ha="center", va="center", bbox=box, fontsize="small")
        for start, end in np.broadcast(below, places) if below else []:
            ax.annotate("", (end, y - 0.28), (start, y - 0.72), arrowprops={"arrowstyle": "->", "color": "0.3"})
        if learns and y < merge:
            ax.text(0, y, "same\nweights", ha="center", va="center", color="0.4", fontsize="x-small", style="italic")
        below = places
    for x, name in ((-1, "sentence 1"), (1, "sentence 2")):
        ax.text(x, -0.55, name, ha="center", va="center")
    ax.set(xlim=(-2, 2), ylim=(-0.75, len(texts) - 0.6))
    ax.axis("off")
    show(target)
