"""Gold scores, and other programs' scores, for a user's table or a corpus."""

from pathlib import Path

import numpy as np
import pandas as pd

from stslib.corpora.cells import is_blank, number
from stslib.corpora.readers import read_scores
from stslib.corpora.tables import Table, plain
from stslib.errors import StsError

GOLD_NAMES = ("gold", "goldscore", "gs", "score", "similarityscore", "relatednessscore", "label", "similarity")
UNSCORED = ("NA", "NaN", "nan")  # how R and numpy write a missing number


def scored_pairs(table: Table, gold_column: str | None = None, gold_file: str | Path | None = None) -> pd.DataFrame:
    """The table's pairs with `id` (the line number), `domain` and `gold`, which is NaN where a row is unscored."""
    gold = find_gold(table, gold_column, gold_file)
    if gold is None:
        raise StsError(f"{table.name} has no gold scores. Name their column gold, or give a gold column or file.")
    names = [plain(name) for name in table.rows.columns]
    domain = table.rows.iloc[:, names.index("domain")].astype(str).to_numpy() if "domain" in names else "all"
    return table.pairs().assign(id=table.rows.index.astype(str), domain=domain, gold=gold)


def find_gold(table: Table, column: str | None = None, file: str | Path | None = None) -> np.ndarray | None:
    """The gold scores in the given file or column, else under a usual name, else in SemEval's gold file beside it."""
    if file and column:
        raise StsError("Both a gold column and a gold file are given. Give one.")
    if file:
        return read_scores(Path(file).expanduser(), len(table.rows), table.name)
    names = [plain(name) for name in table.rows.columns]
    if column and column.isdecimal() and plain(column) not in names:
        found = [i for i in range(len(names)) if i + 1 == int(column)]
    else:
        wanted = [plain(column)] if column else ["gold"] if "gold" in names else GOLD_NAMES
        found = [i for i, name in enumerate(names) if name in wanted]
    if len(found) > 1:
        listed = ", ".join(str(table.rows.columns[i]) for i in found)
        raise StsError(f"{table.name} has several columns named like gold scores: {listed}. Give the gold column.")
    if found:
        return _numbers(table.rows.iloc[:, found[0]], table.name)
    if column:
        raise StsError(f"{table.name} has no column {column}. Choose from {', '.join(map(str, table.rows.columns))}.")
    path = Path(table.name).expanduser()
    beside = path.with_name(path.name.replace(".input.", ".gs."))
    return find_gold(table, file=beside) if beside != path and beside.is_file() else None


def _numbers(cells: pd.Series, name: str) -> np.ndarray:
    for line, cell in cells.items():
        if not is_blank(cell) and cell not in UNSCORED and number(cell) is None:
            raise StsError(f"{name}, line {line}: the gold score {str(cell)[:40]!r} is no number. Mend or clear it.")
    return np.array([number(cell) for cell in cells], dtype=float)


def rescale(pairs: pd.DataFrame, gold_range: tuple[float, float] | list[float] | None) -> pd.DataFrame:
    """The pairs with their gold scores moved from the stated range to 0–5. With no range they must be on 0–5."""
    gold = pairs["gold"]
    if gold_range and len(gold_range) != 2:
        raise StsError(f"The gold range is {gold_range}. Give two numbers: the lowest possible score and the highest.")
    low, high = gold_range or (0, 5)
    span = f"The gold scores run from {gold.min():g} to {gold.max():g}"
    if not (np.isfinite([low, high]).all() and low < high):
        raise StsError(
            f"The gold range {low:g} to {high:g} is no range. Give the lowest possible score, then the highest."
        )
    if not gold.dropna().between(low, high).all():
        raise StsError(f"{span}, outside {low:g} to {high:g}. State the gold range.")
    if not gold_range and gold.max() <= 1:
        raise StsError(f"{span}, which looks like a scale of 0 to 1. State the gold range, even if it is 0 to 5.")
    return pairs.assign(gold=(5 * ((gold - low) / (high - low))) if gold_range else gold)


def read_outputs(paths: list[Path], pairs: pd.DataFrame, name: str) -> dict[str, np.ndarray]:
    """SemEval output files as predictions for `pairs`, which is called `name` in messages.

    A file holds a score for each pair. Files that are named for the domains, as in `STS.output.MSRpar.txt`, hold one
    run together, and a folder stands for such files in it.
    """
    domains = list(pairs["domain"].unique())
    outputs: dict[str, np.ndarray] = {}
    runs: dict[Path, dict[str, Path]] = {}
    for path in paths:
        for file in sorted(path.glob("*.output.*")) or [path]:
            domain = next((domain for domain in domains if file.stem.endswith(f".{domain}")), None)
            if domain and len(domains) > 1:
                if runs.setdefault(file.parent, {}).setdefault(domain, file) != file:
                    raise StsError(f"{file.parent} has two output files for {domain}. Give each run its own folder.")
            elif file == path or len(domains) == 1:
                outputs[str(file)] = read_scores(file, len(pairs), name)
            else:
                runs.setdefault(path, {})  # a domain that these pairs lack
    for folder, files in runs.items():
        scores = outputs[str(folder)] = np.empty(len(pairs))
        for domain in domains:
            if domain not in files:
                raise StsError(f"{folder} lacks an output file for {domain}. Give one for each domain of {name}.")
            rows = (pairs["domain"] == domain).to_numpy()
            scores[rows] = read_scores(files[domain], int(rows.sum()), f"{domain} in {name}")
    return outputs
