"""Pictures of what `fast` and `best` see."""

import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns

from stslib.modern import head, tokens
from stslib.systems.adapted import Adapted


def draw_views(system: Adapted, first: str, second: str) -> None:
    """The cosine of every token of one sentence with every token of the other, in each view."""
    a, b = system.sides(first, second)
    rows, columns = ([tokens.spell(system.base, token) for token in side.ids[0, 1:-1]] for side in (a, b))
    _, axes = plt.subplots(1, len(system.views), figsize=(1 + 3 * len(system.views), 3.8), sharey=True, squeeze=False)
    for ax, layer, cosines in zip(axes[0], system.views, head.token_cosines(np, a, b)[0], strict=True):
        look = {"vmin": 0, "vmax": 1, "cmap": "Blues", "cbar": ax is axes[0, -1], "cbar_kws": {"label": "cosine"}}
        sns.heatmap(cosines[1:-1, 1:-1], ax=ax, xticklabels=columns, yticklabels=rows, **look)
        ax.set_title(f"layer {layer}")
    plt.show()


def draw_gates(system: Adapted) -> None:
    """The learned bias on each head's attention to the other sentence."""
    gates = system.weights["gates"].astype(float)
    _, ax = plt.subplots(figsize=(5.5, 4))
    layers, heads = (range(1, size + 1) for size in gates.shape)
    sns.heatmap(gates, ax=ax, center=0, cmap="RdBu_r", xticklabels=heads, yticklabels=layers, cbar_kws={"label": "g"})
    ax.set(xlabel="head", ylabel="layer", title="Attention to the other sentence")
    ax.invert_yaxis()
    plt.show()
