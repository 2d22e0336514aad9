"""The systems, by name."""

import importlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stslib.errors import StsError
from stslib.files import PACKAGE
from stslib.systems import outside, storage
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
    "fast": "adapted.Fast",
    "best": "adapted.Best",
}
BASES = ("features", "lstm", "tree-lstm")  # these ship once, as parts of the ensemble
# A model at Hugging Face is `owner/name`. The best-known families of sentence-transformers need no owner.
HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*|(all|paraphrase|multi-qa|stsb)-[\w.-]+-v\d")
FUNCTION_NAME = re.compile(r"(.+\.py|[\w.]+):[\w.]+")

Source = str | Path | System | Callable[[list[str], list[str]], Any]


def system_class(name: str) -> type[System]:
    """The class of the named system. Its module, and the libraries behind it, are imported only now."""
    if name not in CLASSES:
        raise StsError(
            f"There is no system {name!r}. Choose from {', '.join(CLASSES)}, or give a saved folder, "
            "a sentence-transformers model as owner/name, or file.py:function."
        )
    module, _, attribute = CLASSES[name].rpartition(".")
    found: type[System] = getattr(importlib.import_module(f"{__name__}.{module}"), attribute)
    return found


def load(system: Source, **changes: Any) -> System:
    """A system that is ready to predict.

    `system` is the name of one that ships, a folder written by `save`, a sentence-transformers model's name or folder,
    or a function of two lists of sentences, itself or as `file.py:function`. `changes` replace settings that say where
    things are, such as `device`.
    """
    if isinstance(system, System):
        return system
    if callable(system):
        return outside.Function(function=system)
    if system in BASES:
        saved = storage.part(storage.read(WEIGHTS / "ensemble"), str(system))
    elif isinstance(system, str) and system.replace("-", "").isalnum() and (WEIGHTS / system).is_dir():
        saved = storage.read(WEIGHTS / system)
    elif system in CLASSES:
        return system_class(str(system))(**changes)
    elif Path(system).is_dir() and not _holds_outside_model(Path(system)):
        saved = storage.read(Path(system))
    else:
        return _outside(system, changes)
    return system_class(saved.name).restore(saved, **changes)


def _holds_outside_model(folder: Path) -> bool:
    present = {path.name for path in folder.iterdir()}
    return storage.FILE not in present and bool(present & {"modules.json", "config.json"})


def _outside(system: str | Path, changes: dict[str, Any]) -> System:
    name = str(system)
    if Path(name).is_dir():
        return outside.SentenceModel(model=name, **changes)
    if FUNCTION_NAME.fullmatch(name):
        return outside.Function(function=outside.find_function(name))
    mistyped_folder = isinstance(system, Path) or Path(Path(name).parts[0] if name else "").exists()
    if HUB_NAME.fullmatch(name) and not mistyped_folder:
        return outside.SentenceModel(model=name if "/" in name else f"sentence-transformers/{name}", **changes)
    return system_class(name)(**changes)
