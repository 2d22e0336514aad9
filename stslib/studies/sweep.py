"""One system under every combination of some settings and seeds, compared on development data."""

import dataclasses
import tempfile
from collections.abc import Mapping
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from stslib.corpora.splits import Split, assign_folds
from stslib.errors import StsError
from stslib.evaluation.assessment import Assessment
from stslib.evaluation.uncertainty import holm
from stslib.own_data.training import configured
from stslib.systems import System
from stslib.systems.fitting import Fit, fit_each
from stslib.workers import Jobs, check_jobs

MOST_FITS = 2_000


class Folds(NamedTuple):
    """Pairs, and for each fold the rows to train on and the rows to score."""

    pairs: pd.DataFrame
    rows: list[tuple[np.ndarray, np.ndarray]]


def cross_validation(pairs: pd.DataFrame, folds: int) -> Folds:
    """Each pair is scored once, by a system that saw no spelling of it."""
    if folds < 2:
        raise StsError(f"folds is {folds}. Give at least 2.")
    fold = assign_folds(pairs, folds, seed=0)
    rows = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(folds)]
    return Folds(pairs.reset_index(drop=True), rows)


def held_out(split: Split) -> Folds:
    """A single fold, which trains on the first part and scores the second."""
    if split.train.empty:
        raise StsError("Every training pair is also a development pair. Give two files with different pairs.")
    train, scored = np.split(np.arange(sum(map(len, split))), [len(split.train)])
    return Folds(pd.concat(split, ignore_index=True), [(train, scored)])


def candidates(name: str, grid: Mapping[str, Any], seeds: int) -> dict[str, list[System]]:
    """An untrained system for each seed, under a label for each combination. A lone value stands for a list of one."""
    if "seed" in grid or seeds < 1:
        raise StsError("Give the number of seeds, at least 1, as seeds. They are numbered from 0.")
    values = {key: list(given) if pd.api.types.is_list_like(given) else [given] for key, given in grid.items()}
    values |= {key: [given] for key, given in grid.items() if isinstance(given, Mapping)}
    if empty := [key for key in values if not values[key]]:
        raise StsError(f"There are no values for {empty[0]}. Give at least one.")
    _refuse_many(seeds * int(np.prod([float(len(given)) for given in values.values()])))
    found = {}
    for combination in product(*values.values()):
        settings = dict(zip(values, combination, strict=True))
        system = configured(name, settings)
        if seeds > 1 and "seed" not in system.settings:
            raise StsError(f"{name} draws nothing at random. Leave out seeds.")
        label = ", ".join(f"{key} {getattr(system, key)}" for key in settings) or "the defaults"
        found[label] = [system, *(configured(name, settings | {"seed": seed}) for seed in range(1, seeds))]
    return found


def _refuse_many(fits: int) -> None:
    if fits > MOST_FITS:
        raise StsError(
            f"That makes at least {fits:,} fits, and the limit is {MOST_FITS:,}. Give fewer values or seeds."
        )


@dataclasses.dataclass(repr=False)
class Sweep:
    """`predictions` has the rows of `pairs`, and a column `label/seed` for each run. Printing shows the `table`."""

    pairs: pd.DataFrame
    predictions: pd.DataFrame
    settings: dict[str, dict[str, Any]]  # by label

    @cached_property
    def _assessment(self) -> Assessment:
        return Assessment(self.pairs, self.predictions, {})

    @property
    def measure(self) -> str:
        """Mean or ALL, as in `evaluate`."""
        return self._assessment.measure

    @cached_property
    def table(self) -> pd.DataFrame:
        """Best first: the measure's mean over the seeds, its range, and a paired test against the first row."""
        bootstrap = self._assessment.bootstrap
        runs = bootstrap.observed[self.measure].groupby(lambda run: run.rpartition("/")[0], sort=False)
        table = pd.DataFrame({self.measure: runs.mean(skipna=False), "lowest": runs.min(), "highest": runs.max()})
        table = table.sort_values(self.measure, ascending=False, kind="stable")
        best, *others = (list(runs.groups[label]) for label in table.index)
        p = holm([bootstrap.test(best, other, self.measure)["p"] for other in others])
        table = table if len(best) > 1 else table[[self.measure]]
        return table.assign(p=[np.nan, *p]).rename_axis("settings")

    @property
    def best(self) -> dict[str, Any]:
        """The settings of the first row, to pass to `train`."""
        return self.settings[self.table.index[0]]

    def __repr__(self) -> str:
        return (
            f"{self.table.rename_axis(None).to_string(float_format='{:.4f}'.format, na_rep='-')}\n\n"
            f"{self.measure} is Pearson's r on {len(self.pairs):,} held-out pairs. "
            "A p below 0.05 means that the first row's lead is real.\n"
            "The best of many figures is flattering: test those settings on other pairs."
        )


class Plan(NamedTuple):
    """A sweep in which nothing is left to refuse."""

    runs: dict[str, System]  # by `label/seed`
    settings: dict[str, dict[str, Any]]
    folds: Folds
    jobs: Jobs


def plan(name: str, grid: Mapping[str, Any], folds: Folds, seeds: int = 1, jobs: Jobs = -1) -> Plan:
    """Check the settings, their number and the workers."""
    systems = candidates(name, grid, seeds)
    runs = {f"{label}/{seed}": system for label, own in systems.items() for seed, system in enumerate(own)}
    _refuse_many(len(runs) * len(folds.rows))
    check_jobs(jobs)
    settings = {label: {key: getattr(own[0], key) for key in grid} for label, own in systems.items()}
    return Plan(runs, settings, folds, jobs)


def sweep(planned: Plan, checkpoints: Path | None = None) -> Sweep:
    """Train and score every candidate in every fold. The result is the same wherever the fits run."""
    runs, settings, folds, jobs = planned
    with tempfile.TemporaryDirectory() as scratch:
        scores = _held_out_scores(runs, folds, jobs, checkpoints, Path(scratch))
    scored = np.sort(np.concatenate([rows for _, rows in folds.rows]))
    pairs = folds.pairs.iloc[scored].assign(domain=lambda rows: rows.get("domain", "all")).reset_index(drop=True)
    return Sweep(pairs, pd.DataFrame(scores).iloc[scored].clip(0, 5).reset_index(drop=True), settings)


def _held_out_scores(
    runs: dict[str, Any], folds: Folds, jobs: Jobs, checkpoints: Path | None, scratch: Path
) -> dict[str, np.ndarray]:
    pairs, scores = folds.pairs, {label: np.full(len(folds.pairs), np.nan) for label in runs}
    encoded: dict[str, Any] = {}
    fits, targets = [], []
    for label, system in runs.items():
        if not system.trainable:
            rows = np.concatenate([scored for _, scored in folds.rows])
            scores[label][rows] = system.predict(pairs.iloc[rows])
        elif system.stacked:  # candidates with the same base systems find their fits among the checkpoints
            for train, scored in folds.rows:
                system.fit(pairs.iloc[train], checkpoints or scratch, jobs)
                scores[label][scored] = system.predict(pairs.iloc[scored])
        else:
            key = str([value for name, value in system.settings.items() if name in (system.encodes_by or [name])])
            if key not in encoded:
                inputs = system.inputs(pairs)
                encoded[key] = [(pairs.iloc[train], inputs[train], inputs[scored]) for train, scored in folds.rows]
            for k, (train, inputs, scored_inputs) in enumerate(encoded[key]):
                fits.append(Fit(f"{label}, fold {k + 1}" if len(folds.rows) > 1 else label, system, train, inputs))
                targets.append((label, folds.rows[k][1], scored_inputs))
    for i, trained in fit_each(fits, checkpoints, jobs):
        label, rows, inputs = targets[i]
        scores[label][rows] = trained.infer(inputs)
    return scores
