"""Figures of a user's pairs, whose gold scores may be on any scale."""

import textwrap
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from stslib.evaluation.assessment import Assessment
from stslib.evaluation.plots import colour, show


def _label(system: str) -> str:
    return textwrap.fill(system, 28)


def _panels(systems: list[str], ylabel: str) -> dict[str, Any]:
    columns = 2 if len(systems) == 4 else min(3, len(systems))
    rows = -(-len(systems) // columns)
    size = (0.6 + 3 * columns, 0.3 + 2.7 * rows)
    _, axes = plt.subplots(rows, columns, figsize=size, sharey=True, squeeze=False)
    plt.setp(axes[:, 0], ylabel=ylabel)
    for unused in axes.flat[len(systems) :]:
        unused.remove()
    return dict(zip(systems, axes.flat, strict=False))


def histograms(scores: pd.DataFrame, target: Path) -> None:
    """How each system's scores are spread."""
    for system, ax in _panels(list(scores), "pairs").items():
        ax.hist(scores[system].dropna(), np.linspace(0, 5, 11), color=colour(system))
        ax.set(title=_label(system), xlabel="score", xticks=range(6))
        ax.locator_params(axis="y", integer=True)
    show(target)


def ranking(assessment: Assessment, target: Path) -> None:
    """Each system's correlation with its interval, best first."""
    table = assessment.table.iloc[::-1]
    _, ax = plt.subplots(figsize=(6.5, 1.1 + 0.5 * len(table)))
    for y, (system, row) in enumerate(table.iterrows()):
        r = row[assessment.measure]
        ax.plot(row[["low", "high"]], [y, y], color=colour(system), linewidth=3)
        ax.plot(r, y, "o", color=colour(system), markersize=9)
        ax.annotate(f"{r:.3f}", (r, y), (0, 8), textcoords="offset points", ha="center", fontsize="small")
    ax.set_yticks(range(len(table)), [_label(system) for system in table.index])
    ax.set(xlabel=f"Pearson's r ({assessment.measure}), with its 95% interval", ylim=(-0.5, len(table) - 0.3))
    ax.grid(visible=False, axis="y")
    show(target)


def scatters(assessment: Assessment, target: Path) -> None:
    """Each system's scores against the gold scores."""
    gold = assessment.pairs["gold"]
    alpha = float(np.clip(15 / len(gold) ** 0.6, 0.05, 0.9))
    for system, ax in _panels(list(assessment.table.index), "predicted").items():
        ax.scatter(gold, assessment.predictions[system], s=16, alpha=alpha, linewidths=0, color=colour(system))
        ax.set(title=_label(system), xlabel="gold", ylim=(-0.2, 5.2))
    show(target)
