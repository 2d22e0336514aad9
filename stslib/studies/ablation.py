"""The two dense networks, trained with some of their inputs withheld."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

from stslib.corpora import Split
from stslib.corpora.pairs import SENTENCES
from stslib.features.mt import METRICS
from stslib.features.table import FEATURES
from stslib.language.analysis import analyse
from stslib.systems import BASES
from stslib.systems.fitting import Fit, fit_all
from stslib.workers import Jobs

LONGEST, MOST_PRONOUNS = 50, 5  # counts are divided by these, and capped at 1

# Each variant's name, and the inputs that it goes without.
TABLE_2 = {
    "all": [],
    "without average pronoun count": ["pronouns"],
    "without average length": ["average length"],
    "without embedding similarity": ["centroid"],
    "without edit distance": ["edit distance"],
    "without alignment ratio": ["alignment"],
    "without sentence length": ["length 1", "length 2"],
    "scores and alignment ratio only": [
        "pronouns",
        "average length",
        "centroid",
        "edit distance",
        "length 1",
        "length 2",
    ],
}
TABLE_2["scores only"] = [*TABLE_2["scores and alignment ratio only"], "alignment"]
BY_FEATURE = {
    "all": [],
    "without alignment ratio": ["alignment"],
    "without embedding similarity": ["centroid"],
    "without bag of words": ["bag_of_words"],
    "without all MT metrics": list(METRICS),
} | {f"without {'TERp' if metric == 'terp' else metric.upper()}": [metric] for metric in METRICS}
BY_BASE: dict[str, list[str]] = {"all": []} | {f"without {name}": [name] for name in BASES}


def surface_features(pairs: pd.DataFrame) -> pd.DataFrame:
    """Table 2's candidates that the feature-based system does not compute, each from 0 to 1."""
    sides = [analyse(pairs[column]) for column in SENTENCES]
    lengths = np.array([[len(sentence) for sentence in side] for side in sides]) / LONGEST
    pronouns = np.array([[sum(t.tag in ("PRP", "PRP$") for t in sentence) for sentence in side] for side in sides])
    texts = pairs[SENTENCES].to_numpy()
    features = {
        "length 1": lengths[0],
        "length 2": lengths[1],
        "average length": lengths.mean(axis=0),
        "pronouns": pronouns.mean(axis=0) / MOST_PRONOUNS,
        "edit distance": [Levenshtein.normalized_distance(a.lower(), b.lower()) for a, b in texts],
    }
    return pd.DataFrame(features, index=pairs.index).clip(upper=1)


def base_features(ensemble: Any, split: Split) -> Split:
    """The feature-based system's inputs."""
    return Split(*(pd.DataFrame(ensemble.base("features").inputs(part), part.index, FEATURES) for part in split))


def votes(ensemble: Any, split: Split) -> Split:
    """The stacker's inputs: out-of-fold scores to train on, and the whole base systems' scores to test on."""
    from stslib.systems.ensemble import SCALE, VOTES

    return Split(ensemble.out_of_fold(split.train)[VOTES] / SCALE, ensemble.votes(split.test) / SCALE)


def candidates(ensemble: Any, split: Split, features: Split) -> Split:
    """All the inputs of Table 2's first row, given the `base_features`."""
    parts = zip(votes(ensemble, split), features, split, strict=True)
    return Split(*(voted.join(base["centroid"]).join(surface_features(pairs)) for voted, base, pairs in parts))


def ablate(
    network: Any,
    pairs: pd.DataFrame,
    inputs: Split,
    variants: dict[str, list[str]],
    seeds: Iterable[int],
    jobs: Jobs = -1,
) -> pd.DataFrame:
    """Test predictions in columns named `variant/seed`, from copies of the network trained on the `pairs`' inputs."""
    fits, tests, seeds = [], [], list(seeds)
    for name, withheld in variants.items():
        train, test = (part.drop(columns=withheld).to_numpy() for part in inputs)
        fits += [Fit(f"{name}/{seed}", replace(network, seed=seed), pairs, train) for seed in seeds]
        tests += [test] * len(seeds)
    trained = fit_all(fits, None, jobs)  # no checkpoints: their names do not tell one choice of inputs from another
    scores = {fit.label: system.infer(test) for fit, system, test in zip(fits, trained, tests, strict=True)}
    return pd.DataFrame(scores, index=inputs.test.index)
