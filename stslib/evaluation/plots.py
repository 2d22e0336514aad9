"""Figures of results, in one theme, with one colour for each system."""

from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.colors import to_rgb

from stslib.evaluation.metrics import pearson
from stslib.files import atomic

PALETTE = sns.color_palette("colorblind")
SYSTEMS = (
    "features",
    "lstm",
    "tree-lstm",
    "ensemble",
    "rules",
    "rules-tuned",
    "cosine",
    "token-cosine",
    "fast",
    "best",
)
OLIVE, INDIGO = "#999933", "#332288"  # from Paul Tol's muted scheme, for seaborn's second pink and its faint yellow
COLOURS = dict(zip(SYSTEMS, [*PALETTE[:6], to_rgb(OLIVE), PALETTE[7], PALETTE[9], to_rgb(INDIGO)], strict=True))


def theme() -> None:
    """Use the project's look. Labels may be the user's text, so a dollar sign is never read as mathematics."""
    sns.set_theme(
        style="whitegrid",
        palette=PALETTE,
        rc={"figure.dpi": 90, "figure.constrained_layout.use": True, "text.parse_math": False, "pdf.fonttype": 42},
    )


def colour(system: str) -> Any:
    """A system's colour. A variant such as `lstm-literal` is a paler shade of its system's."""
    if system in SYSTEMS:
        return COLOURS[system]
    parent = max((name for name in SYSTEMS if system.startswith(f"{name}-")), key=len, default=None)
    return sns.light_palette(COLOURS[parent])[2] if parent else "0.6"


def show(target: Path | None = None) -> None:
    """Show the current figure, after saving it as `target`.pdf and .png. Equal figures give equal files."""
    if target:
        for suffix, metadata in ((".pdf", {"CreationDate": None}), (".png", {})):
            with atomic(target.with_suffix(suffix)) as draft:
                plt.savefig(draft, dpi=150, metadata=metadata)
    plt.show()


def against_gold(scored: pd.DataFrame, systems: list[str], target: Path | None = None) -> None:
    """Each system's column of `scored` against the gold scores, which are jittered if they are all whole numbers."""
    whole = (scored["gold"].dropna() % 1 == 0).all()
    x = scored["gold"] + whole * np.random.default_rng(0).uniform(-0.2, 0.2, len(scored))
    _, axes = plt.subplots(1, len(systems), figsize=(0.6 + 3 * len(systems), 3.4), sharey=True, squeeze=False)
    for ax, system in zip(axes[0], systems, strict=True):
        ax.plot([0, 5], [0, 5], color="0.3", linewidth=0.8, linestyle="--")
        ax.scatter(x, scored[system], s=12, alpha=0.3, linewidths=0, color=colour(system))
        ax.set(title=f"{system}: ALL {pearson(scored['gold'], scored[system]):.3f}", xticks=range(6))
        ax.set_xlabel("gold, jittered" if whole else "gold")
    axes[0, 0].set_ylabel("predicted")
    show(target)


def learning_curves(losses: dict[str, Any]) -> None:
    """Training loss by epoch, for each system."""
    _, ax = plt.subplots(figsize=(6, 3.2))
    for system, curve in losses.items():
        ax.plot(range(1, len(curve) + 1), curve, marker="o", markersize=4, color=colour(system), label=system)
    ax.set(xlabel="epoch", ylabel="training cross-entropy")
    ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    ax.legend()
    plt.show()


def by_domain(results: pd.DataFrame, paper: pd.DataFrame | None = None) -> None:
    """A bar for each system (row) and domain (column), with the paper's figure as a black mark."""
    _, ax = plt.subplots(figsize=(max(6, 1.7 * results.shape[1]), 3.8))
    width = 0.8 / len(results)
    for i, system in enumerate(results.index):
        x = [column + (i + 0.5) * width - 0.4 for column in range(results.shape[1])]
        ax.bar(x, results.loc[system], width, color=colour(system), label=system)
        if paper is not None and system in paper.index:
            label = "paper" if system == results.index[-1] else None
            ax.scatter(x, paper.loc[system, results.columns], marker="_", s=250, color="black", zorder=3, label=label)
    ax.set_xticks(range(results.shape[1]), results.columns)
    ax.set(ylabel="Pearson's r")
    ax.grid(visible=False, axis="x")
    ax.legend(ncols=len(results) + 1, loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False)
    plt.show()
