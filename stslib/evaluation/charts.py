"""Figures of the analyses: intervals, ablations, correlations, errors and losses."""

import math
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.lines import Line2D

from stslib.evaluation.plots import colour, show
from stslib.evaluation.predictions import runs_of

PAPER: dict[str, Any] = {"marker": "D", "markersize": 5, "color": "black", "markerfacecolor": "none", "linestyle": ""}


def _panels(count: int, columns: int, size: tuple[float, float], **shared: bool) -> tuple[Any, list[Any]]:
    columns = min(count, columns)
    rows = math.ceil(count / columns)
    figure, axes = plt.subplots(
        rows, columns, figsize=(1 + size[0] * columns, 0.5 + size[1] * rows), squeeze=False, **shared
    )
    for spare in axes.flat[count:]:
        spare.remove()
    return figure, list(axes.flat[:count])


def _forest(ax: Any, rows: pd.DataFrame, value: str, paper: str, colours: list[Any]) -> None:
    """A dot and its interval for each row, from the top down, and the paper's figure if there is one."""
    y = np.arange(len(rows))
    ax.hlines(y, rows["low"], rows["high"], colors=colours, linewidth=2.5)
    ax.scatter(rows[value], y, c=colours, s=45, zorder=3)
    if paper in rows:
        ax.plot(rows[paper], y, zorder=4, **PAPER)
    ax.set(yticks=y, yticklabels=rows.index, ylim=(len(rows) - 0.5, -0.5))
    ax.grid(visible=False, axis="y")


def _key(figure: Any, with_paper: bool) -> None:
    ours = Line2D([], [], marker="o", color="0.4", linewidth=2.5, label="ours, with its 95% interval")
    handles = [ours, *[Line2D([], [], label="published", **PAPER)] * with_paper]
    figure.legend(handles=handles, loc="outside upper center", ncols=2, frameon=False)


def intervals(table: pd.DataFrame, systems: list[str], measures: list[str], target: Path | None = None) -> None:
    """A panel for each domain or measure, from `Results.intervals`."""
    figure, axes = _panels(
        len(measures), 4 if len(measures) > 6 else 3, (2.9, 0.7 + 0.27 * len(systems)), sharex=True, sharey=True
    )
    for ax, measure in zip(axes, measures, strict=True):
        _forest(ax, table.xs(measure, level=1).loc[systems], "ours", "paper", [colour(name) for name in systems])
        ax.set_title(measure, fontweight="bold" if measure in ("Mean", "ALL") else "normal")
        ax.tick_params(labelbottom=True)
    figure.supxlabel("Pearson's r", fontsize="medium")
    _key(figure, bool(table["paper"].notna().any()))
    show(target)


def ablation(table: pd.DataFrame, system: str, target: Path | None = None) -> None:
    """Each variant's change from `all`, from `Results.ablation`."""
    rows = table.drop("all")
    figure, ax = plt.subplots(figsize=(7.5, 1.3 + 0.32 * len(rows)))
    ax.axvline(0, color="0.3", linewidth=0.8)
    _forest(ax, rows, "change", "paper's change", [colour(system)] * len(rows))
    ax.set_xlabel(f"{system}: change in Mean from {table.loc['all', 'ours']:.3f} with all inputs")
    ax.locator_params(axis="x", nbins=5)
    _key(figure, "paper" in table)
    show(target)


def heat_maps(matrices: dict[str, pd.DataFrame], target: Path | None = None) -> None:
    """Correlation matrices on one scale, each without its diagonal and its mirror half."""
    figure, axes = _panels(len(matrices), 3, (3.3, 3.2))
    for ax, (title, matrix) in zip(axes, matrices.items(), strict=True):
        half = matrix.iloc[1:, :-1]
        hidden = np.triu(np.ones(half.shape, bool), 1)
        sns.heatmap(half, mask=hidden, vmin=0.3, vmax=1, cmap="mako_r", annot=True, fmt=".2f", cbar=False, ax=ax)
        ax.set(title=title, xlabel="", ylabel="")
        ax.tick_params(axis="y", rotation=0, labelsize="small")
        ax.tick_params(axis="x", rotation=30, labelsize="small")
        ax.grid(visible=False)
    figure.colorbar(axes[0].collections[0], ax=axes, label="Pearson's r", shrink=0.7, extend="min")
    show(target)


def error_bands(tables: list[tuple[str, pd.DataFrame]], target: Path | None = None) -> None:
    """A panel for each table from `residuals.banded`."""
    figure, axes = _panels(len(tables), 3, (3.7, 3.1))
    for ax, (title, table) in zip(axes, tables, strict=True):
        for system, marker in zip(table.columns.drop("pairs"), cycle("os^v")):
            ax.plot(table.index.astype(str), table[system], marker=marker, color=colour(system), label=system)
        ax.set(xlabel=table.index.name, ylabel=title)
        ax.tick_params(axis="x", labelsize="small")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4, frameon=False)
    show(target)


def losses(table: pd.DataFrame, target: Path | None = None) -> None:
    """Training loss by epoch, with a line for each of a system's seeds."""
    _, ax = plt.subplots(figsize=(6.5, 3.6))
    for system, runs in runs_of(table.columns).items():
        lines = ax.plot(table["epoch"], table[runs], color=colour(system), linewidth=1, marker="o", markersize=2.5)
        lines[0].set_label(f"{system}, {len(runs)} seed{'s' * (len(runs) > 1)}")
    ax.set(xlabel="epoch", ylabel="training cross-entropy")
    ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    ax.legend()
    show(target)
