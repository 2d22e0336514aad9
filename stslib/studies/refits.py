"""The base systems trained again: from other seeds, and with a domain held out."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stslib.corpora import Split
from stslib.systems.fitting import Fit, fit_all
from stslib.workers import Jobs


def reseeded(
    systems: Iterable[Any], split: Split, seeds: Iterable[int], checkpoints: Path | None = None, jobs: Jobs = -1
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The test predictions and the training losses of each system from each seed, in columns named `system/seed`."""
    fits, seeds = [], list(seeds)
    for system in systems:
        inputs = system.inputs(split.train)
        fits += [Fit(f"{system.name}/{seed}", replace(system, seed=seed), split.train, inputs) for seed in seeds]
    return outcomes(dict(zip([fit.label for fit in fits], fit_all(fits, checkpoints, jobs), strict=True)), split.test)


def outcomes(trained: dict[str, Any], test: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Trained networks' predictions by pair, and their losses by epoch."""
    scores = pd.DataFrame({label: system.predict(test) for label, system in trained.items()}, index=test.index)
    losses = pd.DataFrame({label: pd.Series(system.weights["losses"]) for label, system in trained.items()})
    return scores, losses.set_axis(pd.RangeIndex(1, len(losses) + 1, name="epoch"))


def domain_held_out(system: Any, pairs: pd.DataFrame, checkpoints: Path | None = None, jobs: Jobs = -1) -> np.ndarray:
    """Each pair's score from a copy of the system that was trained on all the other domains."""
    inputs, domains = system.inputs(pairs), pairs.groupby("domain", sort=False).indices
    others = {domain: np.setdiff1d(np.arange(len(pairs)), rows) for domain, rows in domains.items()}
    fits = [Fit(f"{system.name} without {d}", system, pairs.iloc[rows], inputs[rows]) for d, rows in others.items()]
    scores = np.empty(len(pairs))
    for rows, trained in zip(domains.values(), fit_all(fits, checkpoints, jobs), strict=True):
        scores[rows] = trained.infer(inputs[rows])
    return scores
