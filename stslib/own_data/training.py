"""Fit a system on a user's pairs."""

import dataclasses
import shutil
import sys
import typing
from pathlib import Path
from typing import Any

import pandas as pd

from stslib.corpora.scored import rescale
from stslib.errors import StsError
from stslib.evaluation.assessment import left_out_lines, usable
from stslib.files import check_writable
from stslib.running.parameters import convert
from stslib.systems import System, storage, system_class

UNFINISHED = ".unfinished-fits"


def configured(name: str, settings: dict[str, Any]) -> System:
    """The named system, untrained. The settings may be text, as a command gets them."""
    kind = system_class(name)
    hints = typing.get_type_hints(kind)
    return kind(**convert(settings, {field.name: hints[field.name] for field in dataclasses.fields(kind)}))


def trainable_pairs(pairs: pd.DataFrame, gold_range: tuple[float, float] | None) -> pd.DataFrame:
    """The rows that have both sentences and a gold score, on the 0–5 scale. The others are counted in a message."""
    pairs, left_out = usable(pairs)
    pairs = rescale(pairs, gold_range)
    for line in left_out_lines(left_out):
        print(line, file=sys.stderr)
    return pairs


def train(
    pairs: pd.DataFrame,
    name: str,
    settings: dict[str, Any],
    gold_range: tuple[float, float] | None = None,
    folder: Path | None = None,
    replace: bool = False,
) -> System:
    """The named system, trained afresh and, given a folder, saved. All that can be refused is refused first."""
    if not system_class(name).trainable:
        raise StsError(f"{name} has nothing to train. Score with it as it is, or choose another system.")
    system = configured(name, settings)
    if folder and (folder / storage.FILE).exists() and not replace:
        raise StsError(f"{folder} already holds a saved system. Give another folder, or ask to replace it.")
    if folder:
        check_writable(folder)
    pairs = trainable_pairs(pairs, gold_range)
    print(f"Training {name} on {len(pairs):,} pairs.", file=sys.stderr)
    system.fit(pairs, **({"checkpoints": folder / UNFINISHED} if folder and system.stacked else {}))
    if folder:
        system.save(folder)
        shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
    return system
