"""SimiHawk's ensemble (section 2.3): a network stacked on the three base systems and the alignment ratio."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from pydantic import Field, PositiveInt

from stslib.corpora.pairs import pair_hashes
from stslib.corpora.splits import assign_folds
from stslib.errors import StsError
from stslib.features.table import FEATURES
from stslib.systems import BASES, storage, system_class
from stslib.systems.base import System, training_pairs
from stslib.systems.dense import Dense
from stslib.systems.fitting import Fit, fit_all
from stslib.workers import Jobs

VOTES = [*BASES, "alignment"]
SCALE = np.array([5, 5, 5, 1])
SLOWEST_FIRST = ("lstm", "tree-lstm", "features")  # so that no core is left with a long fit at the end


@dataclasses.dataclass(kw_only=True)
class Ensemble(Dense):
    """`bases` holds each base system's settings, by its name. The other settings are the stacking network's."""

    name = "ensemble"
    stacked = parses = True

    layers: PositiveInt = 3
    folds: Annotated[int, Field(ge=2)] = 5
    bases: dict[str, dict[str, Any]] = dataclasses.field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        if unknown := set(self.bases) - set(BASES):
            raise StsError(f"The ensemble has no base system {min(unknown)!r}. Choose from {', '.join(BASES)}.")
        for name, settings in self.bases.items():
            if unknown := set(settings) - {field.name for field in dataclasses.fields(system_class(name))}:
                raise StsError(f"{name} has no setting {min(unknown)!r}. Its notebook lists those that it has.")
        self.bases = {name: self.base(name).settings for name in BASES}

    def base(self, name: str) -> System:
        """A base system, trained on all the training pairs if the ensemble is trained."""
        settings = {"seed": self.seed} | self.bases.get(name, {})
        whole = storage.Saved(self.name, {"bases": {name: settings}}, self.weights, self.trained_on)
        return system_class(name).restore(storage.part(whole, name), device=self.device)

    def encode(self, firsts: list[str], seconds: list[str]) -> np.ndarray:
        """The base systems' scores and the alignment ratio, each from 0 to 1."""
        systems = {name: self.base(name) for name in BASES}
        inputs = {name: system.encode(firsts, seconds) for name, system in systems.items()}
        scores = [system.infer(inputs[name]) for name, system in systems.items()]
        return np.column_stack([*scores, inputs["features"][:, FEATURES.index("alignment")]]) / SCALE

    def votes(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """What the stacking network sees of each pair."""
        return pd.DataFrame(self.inputs(pairs) * SCALE, columns=VOTES, index=pairs.index)

    def reasons(self, pair: pd.DataFrame) -> list[str]:
        votes = [f"  {vote:.2f}  {name}" for name, vote in self.votes(pair).iloc[0].items()]
        return ["The base systems' votes, and the alignment ratio from 0 to 1:", *votes, *super().reasons(pair)]

    def fit(self, pairs: pd.DataFrame, checkpoints: str | Path | None = None, jobs: Jobs = -1) -> Self:
        """Train the stacker on out-of-fold predictions, and the base systems again on all pairs.

        The fits run `jobs` at a time. With a `checkpoints` folder, a repeated call skips those that were finished.
        """
        pairs = training_pairs(pairs)
        fold = assign_folds(pairs, self.folds, self.seed)
        systems = {name: self.base(name).with_weights({}, self.trained_on) for name in SLOWEST_FIRST}
        inputs = {name: system.inputs(pairs) for name, system in systems.items()}
        fits: dict[tuple[str, int | None], Fit] = {}
        for name, system in systems.items():
            fits[name, None] = Fit(name, system, pairs, inputs[name])
            for k in range(self.folds):
                rows = np.flatnonzero(fold != k)
                fits[name, k] = Fit(f"{name}, fold {k + 1}", system, pairs.iloc[rows], inputs[name][rows])
        trained = dict(zip(fits, fit_all(list(fits.values()), checkpoints, jobs), strict=True))

        votes = np.empty((len(pairs), len(VOTES)))
        votes[:, -1] = inputs["features"][:, FEATURES.index("alignment")]
        for k in range(self.folds):
            held_out = np.flatnonzero(fold == k)
            for column, name in enumerate(BASES):
                votes[held_out, column] = trained[name, k].infer(inputs[name][held_out])

        weights = self.learn(votes / SCALE, pairs["gold"].to_numpy(float), self.name)
        weights |= {f"{name}/{key}": array for name in BASES for key, array in trained[name, None].weights.items()}
        self.trained_on, first = np.unique(pair_hashes(pairs), return_index=True)
        self.weights = weights | {"out_of_fold": np.column_stack([votes, fold + 1])[first].astype(np.float32)}
        return self

    def out_of_fold(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """The votes that the stacker was trained on, and the fold, for those of `pairs` that were training pairs."""
        seen = pairs[self.seen(pairs)]
        stored = self.weights["out_of_fold"][np.searchsorted(self.trained_on, pair_hashes(seen))]
        return pd.DataFrame(stored, columns=[*VOTES, "fold"], index=seen.index, dtype=float).astype({"fold": int})
