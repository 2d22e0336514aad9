"""Per-pair predictions on disk: ids and numbers, from which every table and figure is computed.

A set's folder holds `pairs.csv` (id, domain, gold, length) and files of scores. `SYSTEM.csv` has the columns id and
score; a study's file has id and a column for each of its runs.
"""

import dataclasses
import json
from pathlib import Path

import pandas as pd

from stslib.corpora.output import write_table
from stslib.corpora.pairs import SENTENCES
from stslib.errors import StsError
from stslib.files import atomic, bundled
from stslib.systems import BASES

SIMIHAWK = ["ensemble", *BASES]
MODERN = ["best", "fast"]
LITERAL = ["lstm-literal", "tree-lstm-literal"]
RULES = ["rules-tuned", "rules", "rules-wup", "cosine", "token-cosine"]
COSINES = ["all-mpnet-base-v2", "all-MiniLM-L6-v2"]
LEAKY = "stsb-roberta-base"
KEPT = {  # the files that are stored of each set, besides its pairs
    "2016": [*MODERN, *SIMIHAWK, *LITERAL, "token-cosine", "seeds", "losses", "base-ablation", *COSINES, LEAKY],
    "2016-folds": ["out-of-fold", "domain-held-out"],
    "2015": ["stacker-ablation", "feature-ablation", "fast-2015", "best-2012", *COSINES],
    "2012": ["best-2012", "fast-2012", *RULES, *COSINES],
    "2012-train": ["rules", "rules-wup", "cosine"],
    "sick": ["tree-lstm-sick"],
    "sick-unseen": [*MODERN, *COSINES],  # SICK's test pairs, less those that SemEval holds too
}
OTHER_DATA = ("max_pairs", "train_file", "test_file")
ORIGINS = "origins.csv"


def describe_pairs(pairs: pd.DataFrame) -> pd.DataFrame:
    """What is stored of each pair. Its length is the mean of its two sentences' numbers of words."""
    words = [pairs[column].str.split().str.len() for column in SENTENCES]
    return pairs[["id", "domain"]].assign(gold=pairs["gold"].round(5), length=(words[0] + words[1]) / 2)


def runs_of(columns: pd.Index) -> dict[str, list[str]]:
    """The columns that are named `variant/seed`, by their variant."""
    runs: dict[str, list[str]] = {}
    for column in columns[columns.str.contains("/")]:
        runs.setdefault(column.rpartition("/")[0], []).append(column)
    return runs


def _read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype={"id": str, "domain": str}, keep_default_na=False, na_values=[""])


@dataclasses.dataclass
class Store:
    """The stored predictions. Where the `run` folder has a file of its own, that one is read instead."""

    run: str | Path | None = None
    stored: Path = dataclasses.field(default_factory=lambda: bundled("data") / "predictions")

    def _own(self, name: str) -> Path | None:
        path = Path(self.run or "") / "predictions" / f"{name}.csv"
        return path if self.run and path.is_file() else None

    def _path(self, name: str) -> Path:
        return self._own(name) or self.stored / f"{name}.csv"

    def present(self, label: str, names: list[str]) -> list[str]:
        """Those of the named files that the set has."""
        return [name for name in names if self._path(f"{label}/{name}").is_file()]

    def table(self, name: str) -> pd.DataFrame:
        """One file, such as `2016/losses`."""
        if not self._path(name).is_file():
            raise StsError(f"There are no predictions {name}. Restore data/predictions, or set retrain to true.")
        return _read(self._path(name))

    def read(self, label: str, *names: str) -> pd.DataFrame:
        """A set's pairs with the columns of the named files. A shrunken run narrows them to the pairs that it has."""
        scored = self.table(f"{label}/pairs")
        for name in names:
            scores = self.table(f"{label}/{name}").rename(columns={"score": name})
            if not self._own(f"{label}/{name}") and not scored["id"].isin(scores["id"]).all():
                raise StsError(f"The stored {label}/{name}.csv lacks some pairs. Restore it, or promote a full run.")
            scored = scored.merge(scores, on="id", validate="one_to_one")
        return scored

    def sources(self, *labels: str) -> str:
        """One line on which predictions of these sets are the run's own."""
        folder = Path(self.run or "") / "predictions"
        own = [f"{label}/{path.stem}" for label in labels for path in sorted((folder / label).glob("*.csv"))]
        if not (self.run and own):
            return "All predictions are the stored ones, from the full runs on the SemEval data."
        return f"This run's own predictions: {', '.join(own)}. Any others are the stored ones."

    def promote(self, run: Path) -> list[str]:
        """Replace stored files by those of a finished run on the whole data, and note where they came from."""
        described = run / "run.json"
        record = json.loads(described.read_text("utf-8")) if described.is_file() else {}
        if not record.get("finished"):
            raise StsError(f"{run} is not the folder of a finished run. Give one that `make paper` has written.")
        if other := [name for name in OTHER_DATA if record["parameters"].get(name)]:
            raise StsError(f"{run} was run with {other[0]}. Only a run on the whole SemEval data can be promoted.")
        kept = (f"{label}/{name}" for label, names in KEPT.items() for name in names)
        files = {name: path for name in kept if (path := Store(run)._own(name))}
        if not files:
            raise StsError(f"{run} has no predictions for {', '.join(KEPT)}. Give a run on the SemEval data.")
        for name, path in files.items():
            table, pairs = _read(path), _read(self.stored / path.parent.name / "pairs.csv")
            if "id" in table and (sorted(table["id"]) != sorted(pairs["id"]) or table.isna().any(axis=None)):
                raise StsError(
                    f"{name} in {run} does not score each of the set's {len(pairs):,} pairs. Run it in full."
                )
        for name, path in files.items():
            with atomic(self.stored / f"{name}.csv") as draft:
                draft.write_bytes(path.read_bytes())
        origin = {key: json.dumps(record[key], sort_keys=True) for key in ("notebooks", "parameters", "versions")}
        earlier = [_read(self.stored / ORIGINS)] if (self.stored / ORIGINS).is_file() else []
        origins = pd.concat([*earlier, pd.DataFrame({"file": list(files)} | origin)])
        write_table(origins.drop_duplicates("file", keep="last").sort_values("file"), self.stored / ORIGINS)
        return list(files)
