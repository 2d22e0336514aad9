"""How far a correlation could move on another draw of test pairs: bootstrap intervals and paired tests.

Pairs are drawn with replacement within each domain, so every resample keeps the domains' sizes. All systems are scored
on the same resamples, which is what makes a test of their difference paired.
"""

import zlib
from collections.abc import Iterable
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from stslib.errors import StsError
from stslib.evaluation.metrics import compare

RESAMPLES = 2_000
CELLS = 2_000_000  # resamples × pairs held at a time
TAILS = (2.5, 97.5)


def _counts(rng: np.random.Generator, resamples: int, size: int) -> np.ndarray:
    """How often each pair is drawn, in each resample."""
    drawn = rng.integers(size, size=(resamples, size)) + size * np.arange(resamples)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)


def _moments(counts: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The means of x, y, x², y² and xy: five arrays of resamples × systems."""
    terms = np.broadcast_arrays(x, y, x * x, y * y, x * y)
    return np.stack(np.split(counts @ np.hstack(terms) / len(x), 5, axis=1))


def _correlation(moments: np.ndarray) -> np.ndarray:
    x, y, xx, yy, xy = moments
    spreads = [
        np.where(square - mean**2 > 1e-12 * square, square - mean**2, np.nan) for mean, square in ((x, xx), (y, yy))
    ]
    return np.clip((xy - x * y) / np.sqrt(spreads[0] * spreads[1]), -1, 1)


def _spearman(counts: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Ranks come from running totals of the counts, so that nothing is sorted again for each resample."""

    def centred_ranks(values: np.ndarray) -> np.ndarray:
        _, level, sizes = np.unique(values, return_inverse=True, return_counts=True)
        tied = np.add.reduceat(counts[:, np.argsort(values)], np.cumsum(sizes) - sizes, axis=1)
        return (tied.cumsum(axis=1) - tied / 2 - len(values) / 2)[:, level]

    gold = centred_ranks(y[:, 0])
    weighted, r = counts * gold, []
    for column in x.T:
        ranks = centred_ranks(column)
        spread = np.einsum("ij,ij,ij->i", counts, ranks, ranks) * np.einsum("ij,ij->i", weighted, gold)
        r.append(np.einsum("ij,ij->i", weighted, ranks) / np.sqrt(np.where(spread > 0, spread, np.nan)))
    return np.column_stack(r)


def _measures(
    counts: dict[str, np.ndarray], x: dict[str, np.ndarray], y: dict[str, np.ndarray], ranked: bool
) -> dict[str, np.ndarray]:
    """What `evaluate` gives, as resamples × systems, from each domain's counts, predictions and gold scores."""
    moments = {domain: _moments(counts[domain], x[domain], y[domain]) for domain in counts}
    r = {domain: _correlation(moments[domain]) for domain in counts}

    def pooled(values: Iterable[np.ndarray]) -> np.ndarray:
        return np.asarray(np.average(list(values), axis=0, weights=[len(gold) for gold in y.values()]))

    whole = pooled(moments.values())
    unexplained = pooled((m[3] - m[1] ** 2) * (1 - np.nan_to_num(r[domain]) ** 2) for domain, m in moments.items())
    total = whole[3] - whole[1] ** 2
    measures = r | {
        "Mean": pooled(r.values()),
        "ALL": _correlation(whole),
        "ALLnrm": np.sqrt(np.clip(1 - unexplained / np.where(total > 1e-12 * whole[3], total, np.nan), 0, 1)),
    }
    if ranked:
        measures["Spearman"] = _spearman(
            np.hstack(list(counts.values())), *(np.vstack(list(v.values())) for v in (x, y))
        )
    return measures


class Bootstrap:
    """Several systems' scores on seeded resamples of one table of pairs, which needs `gold` and may have `domain`.

    `measures` are among the domains and the summaries of `evaluate`. Intervals hold 95%, by the percentile method.
    The resamples depend only on the seed and the domains' sizes.
    """

    def __init__(
        self,
        pairs: pd.DataFrame,
        predictions: dict[str, ArrayLike] | pd.DataFrame,
        measures: Iterable[str] | None = None,
        resamples: int = RESAMPLES,
        seed: int = 0,
    ) -> None:
        if resamples < 100 or seed < 0:
            raise StsError(f"resamples is {resamples} and seed {seed}. Give at least 100, and a seed from 0 up.")
        observed = compare(pairs, predictions)
        wanted = list(observed.columns if measures is None else measures)
        if unknown := [measure for measure in wanted if measure not in observed]:
            raise StsError(f"There is no measure {unknown[0]!r}. Choose from {', '.join(map(str, observed))}.")
        self.observed, self.seed = observed[wanted], seed

        table = pairs.reset_index(drop=True).assign(domain=lambda rows: rows.get("domain", "all")).dropna(subset="gold")
        scores = np.column_stack([np.asarray(predictions[name], dtype=float) for name in observed.index])
        scores, gold = scores - scores[table.index].mean(axis=0), table["gold"] - table["gold"].mean()
        rows = {domain: part.index for domain, part in table.groupby("domain", sort=False, dropna=False)}
        x = {domain: scores[index] for domain, index in rows.items()}
        y = {domain: gold[index].to_numpy(float)[:, None] for domain, index in rows.items()}
        rng, step, batches = np.random.default_rng(seed), max(1, CELLS // len(table)), []
        for start in range(0, resamples, step):
            counts = {domain: _counts(rng, min(step, resamples - start), len(rows[domain])) for domain in rows}
            batches.append(_measures(counts, x, y, "Spearman" in wanted))
        self.draws = {
            measure: pd.DataFrame(np.vstack([batch[measure] for batch in batches]), columns=observed.index)
            for measure in wanted
        }

    def intervals(self) -> pd.DataFrame:
        """`r`, `low` and `high` for each system and measure."""
        rows = {
            (system, measure): [self.observed.loc[system, measure], *interval(draws[system])]
            for system in self.observed.index
            for measure, draws in self.draws.items()
        }
        return pd.DataFrame(rows, index=["r", "low", "high"]).T.rename_axis(["system", "measure"])

    def _side(self, runs: str | list[str], measure: str) -> tuple[float, pd.Series]:
        """The mean r of the runs, as observed and in each resample, which draws the runs afresh as well."""
        runs = [runs] if isinstance(runs, str) else runs
        rng = np.random.default_rng([self.seed, zlib.crc32(str(runs).encode())])
        draws = self.draws[measure][runs].to_numpy()
        drawn = np.take_along_axis(draws, rng.integers(len(runs), size=draws.shape), axis=1)
        return self.observed.loc[runs, measure].mean(skipna=False), pd.Series(drawn.mean(axis=1))

    def test(self, first: str | list[str], second: str | list[str], measure: str = "Mean") -> pd.Series:
        """`difference` (first − second), its `low` and `high`, and the two-sided `p`.

        A list holds one system's runs from several seeds. The test then allows for the luck of the seeds too.
        """
        (a, a_draws), (b, b_draws) = self._side(first, measure), self._side(second, measure)
        differences = (a_draws - b_draws).round(12)
        low, high = interval(differences)
        rarer = min((differences <= 0).sum(), (differences >= 0).sum())
        p = np.nan if np.isnan(low) else min(1, 2 * (rarer + 1) / (differences.count() + 1))
        return pd.Series({"difference": a - b, "low": low, "high": high, "p": p})

    def tests(self, contests: Iterable[tuple[str, str]] | None = None, measure: str = "Mean") -> pd.DataFrame:
        """`test` for each (first, second), or for every two systems. `p (Holm)` allows for making that many tests."""
        contests = list(combinations(self.observed.index, 2) if contests is None else contests)
        index = pd.MultiIndex.from_tuples(contests, names=["first", "second"])
        tests = [self.test(*contest, measure) for contest in contests]
        table = pd.DataFrame(tests, index=index, columns=["difference", "low", "high", "p"], dtype=float)
        return table.assign(**{"p (Holm)": holm(table["p"])})


def interval(draws: pd.Series) -> tuple[float, float]:
    """The middle 95%, or NaN if so many draws are undefined that they could fill a tail, as with very few pairs."""
    if draws.isna().mean() > TAILS[0] / 100:
        return np.nan, np.nan
    low, high = np.nanpercentile(draws, TAILS)
    return low, high


def holm(p: ArrayLike) -> np.ndarray:
    """Holm's adjustment, which keeps the chance of any false finding among the tests under the chosen level."""
    values = np.asarray(p, dtype=float)
    order, adjusted = np.argsort(values), np.empty(len(values))
    adjusted[order] = np.maximum.accumulate(values[order] * np.arange(len(values), 0, -1))
    return np.minimum(adjusted, 1)
