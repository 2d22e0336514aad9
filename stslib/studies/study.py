"""What notebooks 07 and 08 do with their parameters: read the stored predictions, or make them afresh."""

import dataclasses
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stslib.corpora import pair_hashes
from stslib.errors import StsError
from stslib.evaluation.predictions import Store, describe_pairs
from stslib.evaluation.typesetting import markdown
from stslib.running.experiment import Experiment
from stslib.running.folders import CHECKPOINTS
from stslib.systems import BASES, load

DECIMALS = 3  # of a study's scores, which moves a correlation by about 0.00001


@dataclasses.dataclass
class Study(Experiment):
    """An experiment on the ensemble. Its further fields are notebook 06's parameters, `trained` and `seeds`."""

    device: str = "cpu"
    folds: int = 5
    layers: int = 3
    units: int = 40
    stacker_epochs: int = 20
    stacker_l2: float = 0.0004
    epochs: int | None = None
    bases: dict[str, dict[str, Any]] = dataclasses.field(default_factory=dict)
    vectors: str | None = None
    seed: int = 0
    trained: str | None = None
    seeds: int = 1

    def __post_init__(self) -> None:
        names = [field.name for field in dataclasses.fields(self)]
        defaults = {name: getattr(Study, name, {}) for name in names[names.index("folds") : names.index("trained")]}
        changed = [name for name, default in defaults.items() if getattr(self, name) != default]
        if not self.retrain and (changed or self.trained):
            raise StsError(f"The stored predictions do not depend on {[*changed, 'trained'][0]}. Set retrain to true.")
        if self.trained and changed:
            raise StsError(f"A trained ensemble keeps its own {changed[0]}. Leave out either that or trained.")
        if self.seeds < 1:
            raise StsError(f"seeds is {self.seeds}. Give at least 1.")

    @property
    def store(self) -> Store:
        """This run's predictions, and behind them the stored ones."""
        return Store(self.output)

    @property
    def checkpoints(self) -> Path:
        """Where the run's notebooks share their finished fits."""
        return Path(str(self.output)) / CHECKPOINTS

    def wanted(self) -> Any:
        """The untrained ensemble that the parameters describe."""
        from stslib.systems.ensemble import Ensemble

        shared = {"vectors": self.vectors} | ({} if self.epochs is None else {"epochs": self.epochs})
        return Ensemble(
            folds=self.folds,
            layers=self.layers,
            units=self.units,
            epochs=self.stacker_epochs,
            l2=self.stacker_l2,
            bases={name: shared | self.bases.get(name, {}) for name in [*BASES, *self.bases]},
            seed=self.seed,
            device=self.device,
        )

    def ensemble(self) -> Any:
        """The ensemble, trained on this split's training pairs and no others. Keeps its and its bases' predictions."""
        train, test = self.split
        if self.trained:
            ensemble: Any = load(self.trained, device=self.device)
            if ensemble.name != "ensemble" or not np.array_equal(ensemble.trained_on, np.unique(pair_hashes(train))):
                raise StsError(f"{self.trained} is no ensemble of exactly these training pairs. Leave out trained.")
        else:
            ensemble = self.wanted().fit(train, self.checkpoints, self.workers)
        self.keep_pairs(self.label, test)
        self.predict({"ensemble": ensemble} | {name: ensemble.base(name) for name in BASES})
        return ensemble

    def keep_pairs(self, label: str, pairs: pd.DataFrame) -> None:
        """Write what is stored of a set's pairs into the run folder."""
        self._write(f"predictions/{label}/pairs.csv", describe_pairs(pairs))

    def keep_scores(self, name: str, keys: pd.Series, scores: pd.DataFrame) -> None:
        """Write a study's scores into the run folder, after the pairs' ids or the epochs."""
        self._write(f"predictions/{name}.csv", pd.concat([keys, scores.round(DECIMALS)], axis=1))

    def show(self, name: str, table: pd.DataFrame) -> Any:
        """Keep a table in the run folder, and give it for display."""
        from IPython.display import Markdown

        self._write(f"tables/{name}.csv", table.reset_index())
        return Markdown(markdown(table))
