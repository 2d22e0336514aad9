"""Many fits at once, one to a core, each kept as soon as it is finished."""

import hashlib
import json
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from stslib.corpora.pairs import SENTENCES, pair_hashes
from stslib.provenance import versions
from stslib.systems import storage
from stslib.systems.base import System
from stslib.workers import Jobs, as_finished, rare_collections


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


_ALONE = threading.Lock()  # torch's threads and seed belong to a process, and a Dask worker may have several threads


def _learn(task: tuple[System, Any, np.ndarray, str]) -> dict[str, np.ndarray]:
    system, inputs, gold, label = task
    with _ALONE, threadpool_limits(1), rare_collections():
        return system.learn(inputs, gold, label)


def fit_each(fits: list[Fit], checkpoints: str | Path | None = None, jobs: Jobs = -1) -> Iterator[tuple[int, System]]:
    """Each fit's place and a trained copy of its system, as they finish. Those in `checkpoints` are only read."""
    folders = [Path(checkpoints).resolve() / fit.key() if checkpoints else None for fit in fits]
    waiting = []
    for i, folder in enumerate(folders):
        if folder and (folder / storage.FILE).is_file():
            saved = storage.read(folder)
            print(f"{fits[i].label}: already finished", file=sys.stderr)
            yield i, fits[i].system.with_weights(saved.weights, saved.trained_on)
        else:
            waiting.append(i)
    tasks = [(fits[i].system, fits[i].inputs, fits[i].pairs["gold"].to_numpy(float), fits[i].label) for i in waiting]
    for done, (place, weights) in enumerate(as_finished(_learn, tasks, jobs), len(fits) - len(waiting) + 1):
        i = waiting[place]
        trained = fits[i].system.with_weights(weights, np.unique(pair_hashes(fits[i].pairs)))
        if folder := folders[i]:
            trained.save(folder)
        print(f"{fits[i].label}: finished ({done} of {len(fits)})", file=sys.stderr)
        yield i, trained


def fit_all(fits: list[Fit], checkpoints: str | Path | None = None, jobs: Jobs = -1) -> list[System]:
    """A trained copy of each system, in the order given."""
    trained = dict(fit_each(fits, checkpoints, jobs))
    return [trained[i] for i in range(len(fits))]
