"""The systems, by name."""

import importlib
from pathlib import Path
from typing import Any

from stslib.errors import StsError
from stslib.files import PACKAGE
from stslib.systems import storage
from stslib.systems.base import System

WEIGHTS = PACKAGE / "weights"
CLASSES = {
    "token-cosine": "cosine.TokenCosine",
    "cosine": "cosine.Cosine",
    "rules": "rule_based.Rules",
    "rules-tuned": "rule_based.RulesTuned",
    "features": "feature_based.FeatureBased",
    "lstm": "lstm.LSTM",
    "tree-lstm": "tree_lstm.TreeLSTM",
    "ensemble": "ensemble.Ensemble",
}
BASES = ("features", "lstm", "tree-lstm")  # these ship once, as parts of the ensemble


def system_class(name: str) -> type[System]:
    """The class of the named system. Its module, and the libraries behind it, are imported only now."""
    if name not in CLASSES:
        raise StsError(f"There is no system {name!r}. Choose from {', '.join(CLASSES)}, or give a saved folder.")
    module, _, attribute = CLASSES[name].rpartition(".")
    found: type[System] = getattr(importlib.import_module(f"{__name__}.{module}"), attribute)
    return found


def load(system: str | Path, **changes: Any) -> System:
    """A system that is ready to predict: one that ships, by its name, or a folder written by `save`.

    `changes` replace settings that say where things are, such as `device`.
    """
    if system in BASES:
        saved = storage.part(storage.read(WEIGHTS / "ensemble"), str(system))
    elif isinstance(system, str) and system.replace("-", "").isalnum() and (WEIGHTS / system).is_dir():
        saved = storage.read(WEIGHTS / system)
    elif system not in CLASSES and Path(system).is_dir():
        saved = storage.read(Path(system))
    else:
        return system_class(str(system))(**changes)
    return system_class(saved.name).restore(saved, **changes)
