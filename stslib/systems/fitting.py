"""Many fits at once, one to a core, each kept as soon as it is finished."""

import hashlib
import json
import sys
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import joblib
import numpy as np
import pandas as pd
from joblib.externals.loky import get_reusable_executor

from stslib.corpora.pairs import SENTENCES, pair_hashes
from stslib.provenance import versions
from stslib.systems import storage
from stslib.systems.base import System


class Fit(NamedTuple):
    """One system to train on `pairs`, which it has encoded as `inputs`."""

    label: str
    system: System
    pairs: pd.DataFrame
    inputs: Any

    def key(self) -> str:
        """A name that changes with anything that the weights depend on: settings, data, libraries and code."""
        data = self.pairs[[*SENTENCES, "gold"]].to_numpy().tolist()
        described = json.dumps([self.system.name, self.system.settings, data, versions()], sort_keys=True)
        return f"{self.system.name}-{hashlib.sha256(described.encode()).hexdigest()[:20]}"


def _train(fit: Fit, folder: Path | None) -> System:
    weights = fit.system.learn(fit.inputs, fit.pairs["gold"].to_numpy(float), fit.label)
    trained = fit.system.with_weights(weights, np.unique(pair_hashes(fit.pairs)))
    if folder:
        trained.save(folder)
    return trained


def fit_all(fits: list[Fit], checkpoints: str | Path | None = None, jobs: int = -1) -> list[System]:
    """A trained copy of each system. Those already finished in `checkpoints` are read instead of trained."""
    folders = [Path(checkpoints).resolve() / fit.key() if checkpoints else None for fit in fits]
    done: dict[int, System] = {}
    for i, folder in enumerate(folders):
        if folder and (folder / storage.FILE).is_file():
            saved = storage.read(folder)
            done[i] = fits[i].system.with_weights(saved.weights, saved.trained_on)
            print(f"{fits[i].label}: already finished", file=sys.stderr)
    waiting = [i for i in range(len(fits)) if i not in done]
    workers = max(1, min(joblib.effective_n_jobs(jobs), len(waiting)))
    parallel = joblib.Parallel(workers, return_as="generator", batch_size=1, max_nbytes=None)
    with warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "A worker stopped"
        )  # joblib renews a worker that has grown, and loses nothing
        results = parallel(joblib.delayed(_train)(fits[i], folders[i]) for i in waiting)
        for i, trained in zip(waiting, results, strict=True):
            done[i] = trained
            print(f"{fits[i].label}: finished ({len(done)} of {len(fits)})", file=sys.stderr)
    get_reusable_executor(reuse=True).shutdown()  # idle workers would hold a gigabyte each
    return [done[i] for i in range(len(fits))]
