"""Several systems on the same pairs, none of which any of them was trained on."""

import dataclasses
import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from stslib.corpora.pairs import SENTENCES, complete
from stslib.errors import StsError
from stslib.evaluation.metrics import compare, least_squares
from stslib.evaluation.uncertainty import Bootstrap

FEWEST_PAIRS = 3  # for a correlation
FEWEST_LEFT = 100  # after most pairs were left out as trained on
SUMMARIES = ["Mean", "ALL", "ALLnrm", "Spearman"]


def usable(pairs: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """The rows that have both sentences and a gold score, and how many others there are, by what they lack."""
    whole = complete(pairs) if SENTENCES[0] in pairs else np.ones(len(pairs), dtype=bool)
    scored = pairs["gold"].notna().to_numpy()
    kept = pairs[whole & scored]
    if len(kept) < FEWEST_PAIRS:
        raise StsError(f"Only {len(kept)} pairs have both sentences and a gold score. Give at least {FEWEST_PAIRS}.")
    if kept["gold"].nunique() == 1:
        raise StsError(f"Every gold score is {kept['gold'].iloc[0]:g}. Give pairs whose scores differ.")
    return kept, {"missing a sentence": int((~whole).sum()), "without a gold score": int((whole & ~scored).sum())}


def unseen(pairs: pd.DataFrame, systems: Mapping[str, Any]) -> tuple[pd.DataFrame, dict[str, int]]:
    """The pairs that no system was trained on, in any spelling, and how many others there are."""
    seen = {name: rows for name, system in systems.items() if (rows := system.seen(pairs)).any()}
    if not seen:
        return pairs, {}
    kept = pairs[~np.any(list(seen.values()), axis=0)]
    if len(kept) < max(FEWEST_PAIRS, min(FEWEST_LEFT, len(pairs) / 2)) or kept["gold"].nunique() == 1:
        raise StsError(
            f"{len(pairs) - len(kept):,} of the {len(pairs):,} pairs were trained on by {', '.join(seen)}, so too few "
            "remain. Test on other pairs, or train afresh without these."
        )
    return kept, {f"trained on by {', '.join(seen)}": len(pairs) - len(kept)}


def left_out_lines(left_out: Mapping[str, int]) -> list[str]:
    """A sentence for each reason that applies."""
    return [
        f"Left out {count:,} {'pair' if count == 1 else 'pairs'} {why}." for why, count in left_out.items() if count
    ]


@dataclasses.dataclass(repr=False)
class Assessment:
    """`predictions` has a column for each system, and the rows of `pairs`. Printing shows the results."""

    pairs: pd.DataFrame
    predictions: pd.DataFrame
    left_out: dict[str, int]

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each system: Pearson's r in each domain, then Mean, ALL, ALLnrm and Spearman."""
        return compare(self.pairs, self.predictions)

    @property
    def domains(self) -> list[str]:
        """The domains, if there is more than one."""
        names = list(self.pairs["domain"].unique())
        return names if len(names) > 1 else []

    @property
    def measure(self) -> str:
        """What ranks the systems: Mean where every one of several domains has a correlation, else ALL."""
        return "Mean" if self.domains and self.results["Mean"].notna().all() else "ALL"

    @cached_property
    def bootstrap(self) -> Bootstrap:
        """Resamples of the ranking measure."""
        pairs = self.pairs if self.measure == "Mean" else self.pairs.assign(domain="all")
        return Bootstrap(pairs, self.predictions, [self.measure])

    @cached_property
    def table(self) -> pd.DataFrame:
        """The summaries, best system first. `low` and `high` bound a 95% bootstrap interval of the ranking measure."""
        bounds = self.bootstrap.intervals().droplevel("measure")[["low", "high"]]
        others = [name for name in (SUMMARIES if self.domains else ["Spearman"]) if name != self.measure]
        table = pd.concat([self.results[[self.measure]], bounds, self.results[others]], axis=1)
        return table.sort_values(self.measure, ascending=False, kind="stable")

    @cached_property
    def tests(self) -> pd.DataFrame:
        """A paired test of the best system against each other one."""
        best, *others = self.table.index
        return self.bootstrap.tests([(best, other) for other in others], self.measure)

    def errors(self, system: str) -> pd.DataFrame:
        """The pairs, worst first, with the system's scores `fitted` to the gold scale by a straight line."""
        fitted = least_squares(self.predictions[system], self.pairs["gold"])
        order = np.argsort(-np.abs(fitted - self.pairs["gold"].to_numpy()), kind="stable")
        return self.pairs.assign(fitted=fitted).iloc[order]

    def findings(self) -> list[str]:
        """What was measured, and which leads are more than the luck of these pairs."""
        meaning = "in each domain, weighted by size" if self.measure == "Mean" else "over all pairs"
        lines = [
            *left_out_lines(self.left_out),
            f"Evaluated on {len(self.pairs):,} pairs. {self.measure} is Pearson's r {meaning}; "
            "low and high bound its 95% interval.",
        ]
        for name in self.table.index[self.table[self.measure].isna()]:
            lines.append(f"{name} gives every pair the same score, so it has no correlation.")
        for (best, other), test in self.tests.dropna(subset="difference").iterrows():
            p = test["p (Holm)"]
            verdict = (
                "too few pairs to test" if np.isnan(p) else f"{'a real' if p < 0.05 else 'no clear'} lead, p = {p:.3f}"
            )
            lines.append(f"{best} is {test['difference']:.3f} above {other}: {verdict}.")
        return lines

    def __repr__(self) -> str:
        tables = [self.table, *([self.results.loc[self.table.index, self.domains].T] if self.domains else [])]
        printed = [table.to_string(float_format="{:.4f}".format, na_rep="-") for table in tables]
        return "\n\n".join([*printed, "\n".join(self.findings())])

    def to_json(self) -> str:
        """The counts, results and tests. An undefined figure is null."""
        systems = self.results[SUMMARIES].join(self.table[["low", "high"]]).loc[self.table.index]
        systems["domains"] = self.results.loc[systems.index, self.domains].to_dict("index")
        whole = {
            "pairs": len(self.pairs),
            "left_out": {why: count for why, count in self.left_out.items() if count},
            "measure": self.measure,
            "systems": systems.to_dict("index"),
            "tests": self.tests.reset_index().to_dict("records"),
        }
        return json.dumps(json.loads(pd.Series(whole).to_json()), indent=2)


def assess(
    pairs: pd.DataFrame, systems: Mapping[str, Any], outputs: Mapping[str, Iterable[float]] | None = None
) -> Assessment:
    """Evaluate `systems`, and finished `outputs` with a score for each row. A system in both is not run again."""
    pairs = pairs.reset_index(drop=True).assign(domain=lambda rows: rows.get("domain", "all"))
    given = pd.DataFrame({} if outputs is None else dict(outputs), index=pairs.index)
    kept, lacking = usable(pairs)
    kept, trained_on = unseen(kept, systems)
    predictions = given.loc[kept.index]
    for name, missing in predictions.isna().sum().items():
        if missing:
            raise StsError(f"{name} has no score for {missing:,} pairs that have a gold score. Give one for each.")
    for name, system in systems.items():
        if name not in predictions:
            predictions[name] = system.predict(kept)
    return Assessment(kept, predictions, lacking | trained_on)
