"""The aligner against the Edinburgh++ corpus, whose links were labelled by people."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from stslib import StsError, align
from stslib.features.aligner.similarity import Pair
from stslib.progress import progress


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Where there was nothing to find, or nothing was proposed, nothing is wrong."""
    return np.where(whole > 0, part / np.maximum(whole, 1), 1.0)


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def agreement(found: Iterable[set[Pair]], gold: Iterable[set[Pair]]) -> pd.Series:
    """Precision, recall and F1, averaged in two ways.

    precision, recall, F1  micro-averaged: over all links together
    … per pair             the means of each sentence pair's precision and recall, and the F1 of those two means
    """
    right, proposed, wanted = np.array([(len(f & g), len(f), len(g)) for f, g in zip(found, gold, strict=True)]).T
    scores: dict[str, float] = {}
    for suffix, precision, recall in [
        ("", _share(right.sum(), proposed.sum()), _share(right.sum(), wanted.sum())),
        (" per pair", _share(right, proposed), _share(right, wanted)),
    ]:
        p, r = float(precision.mean()), float(recall.mean())
        scores |= {f"precision{suffix}": p, f"recall{suffix}": r, f"F1{suffix}": _f1(p, r)}
    return pd.Series(scores)


def _links(text: str) -> set[Pair]:
    return {(int(i), int(j)) for i, j in (link.split("-") for link in text.split())}


def edinburgh(path: Path) -> pd.Series:
    """The `agreement` of `stslib.align` with the sure links in one of the corpus's JSON files."""
    remedy = "Give an Edinburgh++ file, such as gold.test.sure.json."
    try:
        rows = json.loads(Path(path).read_text("utf-8"))
        sentences = [(row["source"].split(), row["target"].split()) for row in rows]
        gold = [_links(row["sureAlign"]) for row in rows]
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise StsError(f"Cannot read alignments from {path} ({type(error).__name__}: {error}). {remedy}") from error
    if not rows:
        raise StsError(f"{path} holds no sentence pairs. {remedy}")
    return agreement((set(align(*pair)) for pair in progress(sentences, len(sentences), "Aligning")), gold)
