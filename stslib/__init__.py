"""Semantic textual similarity: score two sentences from 0 to 5 for sameness of meaning.

Sentences are given as two strings, or as two lists or Series that are matched by position. A `system` is a system's
name, a saved folder, or anything else that `stslib.systems.load` takes.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stslib.errors import StsError

if TYPE_CHECKING:
    import numpy as np

    from stslib.evaluation.assessment import Assessment
    from stslib.studies.sweep import Sweep
    from stslib.systems import System

__all__ = ["DEFAULT_SYSTEM", "StsError", "align", "evaluate", "explain", "score", "sweep", "train"]

DEFAULT_SYSTEM = "fast"

Texts = str | Iterable[str]


def score(firsts: Texts, seconds: Texts, system: Any = DEFAULT_SYSTEM) -> "np.ndarray":
    """One score in [0, 5] for each pair, or NaN where a sentence is missing."""
    from stslib.corpora.pairs import make_pairs
    from stslib.systems import load

    pairs = make_pairs(firsts, seconds)
    return load(system).predict(pairs)


def evaluate(firsts: Texts, seconds: Texts, gold: Iterable[float], systems: Any = DEFAULT_SYSTEM) -> "Assessment":
    """Compare one system, a list, or a dict of labels and systems, with gold scores on any scale.

    Pairs that one of them was trained on are left out. Print the result, or take its `table`.
    """
    from stslib.corpora.pairs import make_pairs
    from stslib.evaluation.assessment import assess
    from stslib.systems import load

    pairs = make_pairs(firsts, seconds, gold)
    if not isinstance(systems, Mapping):
        listed = systems if isinstance(systems, list | tuple) else [systems]
        labels = [str(s) if isinstance(s, str | Path) else load(s).name for s in listed]
        labels = [f"{label} ({n})" if labels.count(label) > 1 else label for n, label in enumerate(labels, 1)]
        systems = dict(zip(labels, listed, strict=True))
    if not systems:
        raise StsError("There is no system to evaluate. Give at least one.")
    return assess(pairs, {label: load(system) for label, system in systems.items()})


def train(
    firsts: Texts,
    seconds: Texts,
    gold: Iterable[float],
    system: str = DEFAULT_SYSTEM,
    gold_range: tuple[float, float] | None = None,
    **settings: Any,
) -> "System":
    """The named system, trained on these pairs. Pass it as a `system`, or `save` it to a folder.

    `gold_range` gives the lowest and highest possible gold scores, if they are not 0 and 5.
    """
    from stslib.corpora.pairs import make_pairs
    from stslib.own_data import training

    return training.train(make_pairs(firsts, seconds, gold), system, settings, gold_range)


def sweep(
    firsts: Texts,
    seconds: Texts,
    gold: Iterable[float],
    system: str = DEFAULT_SYSTEM,
    grid: Mapping[str, Any] | None = None,
    *,
    seeds: int = 1,
    folds: int = 5,
    gold_range: tuple[float, float] | None = None,
    jobs: int = -1,
    cluster: str | None = None,
) -> "Sweep":
    """Cross-validate the named system under each combination in `grid`, such as `{"epochs": [5, 10]}`.

    The fits run `jobs` at a time, or on the Dask `cluster` at that address. Print the result, or take its `best`.
    """
    from stslib.corpora.pairs import make_pairs
    from stslib.own_data.training import trainable_pairs
    from stslib.studies import sweep as sweeps

    pairs = trainable_pairs(make_pairs(firsts, seconds, gold), gold_range)
    return sweeps.sweep(sweeps.plan(system, grid or {}, sweeps.cross_validation(pairs, folds), seeds, cluster or jobs))


def explain(first: str, second: str, system: Any = "rules") -> Any:
    """How a system comes to its score for one pair. Print it or show it in a notebook; `score` holds the number."""
    from stslib.systems import load

    return load(system).explain(first, second)


def align(first: Sequence[str], second: Sequence[str]) -> list[tuple[int, int]]:
    """Zero-based index pairs of the words that correspond, for two lists of tokens kept as given."""
    from stslib.features.aligner import align_sentences
    from stslib.language.analysis import analyse_tokens

    return align_sentences(analyse_tokens(first), analyse_tokens(second))
