"""The saved form of a system: a folder with one safetensors file, so that saving is one atomic step.

The file's header holds, under `stslib`, JSON with the format version, the system's name, its settings and a
checksum. Its arrays are the weights and `trained_on`. Nothing in it is executed on loading.
"""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from stslib.errors import StsError
from stslib.files import atomic

FORMAT = 1
FILE = "system.safetensors"


class Saved(NamedTuple):
    """Everything that is stored of a system."""

    name: str
    settings: dict[str, Any]
    weights: dict[str, np.ndarray]
    trained_on: np.ndarray


def _checksum(settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> str:
    digest = hashlib.sha256(json.dumps(settings, sort_keys=True).encode())
    for name in sorted(arrays):
        digest.update(name.encode() + arrays[name].tobytes())
    return digest.hexdigest()


def write(folder: Path, saved: Saved) -> None:
    """Save into `folder`, leaving its other files alone."""
    arrays = {name: np.ascontiguousarray(a) for name, a in (saved.weights | {"trained_on": saved.trained_on}).items()}
    header = {
        "format": FORMAT,
        "system": saved.name,
        "settings": saved.settings,
        "sha256": _checksum(saved.settings, arrays),
    }
    with atomic(folder / FILE) as draft:
        draft.write_bytes(safetensors.numpy.save(arrays, metadata={"stslib": json.dumps(header)}))


def read(folder: Path) -> Saved:
    """What `write` saved, checked for damage."""
    path = folder / FILE
    if not path.is_file():
        raise StsError(f"{folder} holds no saved system: {FILE} is missing.")
    damaged = StsError(f"{path} is damaged. Restore it from a copy, or train the system again.")
    try:
        with safetensors.safe_open(path, framework="numpy") as file:
            header = json.loads(file.metadata()["stslib"])
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if header["format"] > FORMAT:
            raise StsError(f"{path} has format {header['format']}, from a later release. Upgrade stslib.")
        if header["sha256"] != _checksum(header["settings"], arrays):
            raise damaged
        trained_on = arrays.pop("trained_on")
        return Saved(header["system"], header["settings"], arrays, trained_on)
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        raise damaged from error


def part(whole: Saved, name: str) -> Saved:
    """One base system of an ensemble, which keeps its settings under `bases` and its weights under `name/`."""
    prefix = f"{name}/"
    weights = {key.removeprefix(prefix): array for key, array in whole.weights.items() if key.startswith(prefix)}
    return Saved(name, whole.settings["bases"][name], weights, whole.trained_on)
