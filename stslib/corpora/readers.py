"""SemEval 2012–2016, SICK and the STS Benchmark as tables of `id`, `domain`, `sentence1`, `sentence2` and `gold`.

These files are tab-separated without quoting: a quotation mark is part of its sentence.
"""

from pathlib import Path, PurePosixPath

import numpy as np
import pandas as pd

from stslib.corpora.cells import number, opened, text_lines
from stslib.corpora.sources import downloads, fetch
from stslib.errors import StsError
from stslib.files import bundled

COLUMNS = ["id", "domain", "sentence1", "sentence2", "gold"]
SEMEVAL_FOLDERS = {
    "2012-train": "2012-train",
    "2012-test": "2012-test-gold",
    "2013": "2013",
    "2014": "2014",
    "2015": "2015",
    "2016": "2016",
}
SAMPLE = bundled("data") / "sample-model-labelled.csv"
SICK_FILES = {"train": "SICK_train.txt", "trial": "SICK_trial.txt", "test": "SICK_test_annotated.txt"}


def _lines(path: Path) -> list[str]:
    with opened(path) as file:
        return [line.removesuffix("\n") for line in text_lines(file, str(path))]


def _fields(path: Path, at_least: int) -> list[list[str]]:
    lines = _lines(path)
    while lines and not lines[-1].strip():
        lines.pop()
    rows = [line.split("\t") for line in lines]
    for n, row in enumerate(rows, 1):
        if len(row) < at_least:
            raise StsError(f"{path}, line {n}: expected {at_least} tab-separated fields, and found {len(row)}.")
    return rows


def read_scores(path: Path, pairs: int | None = None, source: str = "") -> np.ndarray:
    """A SemEval gold or output file: the first number of each line, and NaN for a blank (unscored) line.

    With `pairs`, it must have that many lines, one for each pair of `source`. Further blank lines are ignored.
    """
    scores = []
    for n, line in enumerate(_lines(path), 1):
        scores.append(number(line.split()[0]) if line.strip() else np.nan)
        if scores[-1] is None:
            raise StsError(f"{path}, line {n}: {line[:40]!r} is not a score. Give one number, such as 3.5, to a line.")
    values = np.array(scores, dtype=float)
    if pairs is not None and (len(values) < pairs or not np.isnan(values[pairs:]).all()):
        raise StsError(f"{path} has {len(values):,} lines, but {source} has {pairs:,} pairs. Give one line a pair.")
    return values[:pairs]


def read_semeval(inputs: Path, gold: Path) -> pd.DataFrame:
    """One SemEval input file with its gold file. An unscored pair has a `gold` of NaN."""
    pairs = pd.DataFrame([row[:2] for row in _fields(inputs, 2)], columns=["sentence1", "sentence2"])
    return pairs.assign(gold=read_scores(gold, len(pairs), str(inputs)))


def load_semeval(*parts: str, unscored: bool = False) -> pd.DataFrame:
    """The named parts: `2012-train`, `2012-test`, `2013` … `2016`. An id is `part/domain/line`, counted from 1."""
    tables = []
    for part in map(str, parts):
        if part not in SEMEVAL_FOLDERS:
            raise StsError(f"SemEval has no part {part!r}. Choose from {', '.join(SEMEVAL_FOLDERS)}.")
        for name in downloads().index:
            if name.startswith(f"sts/{SEMEVAL_FOLDERS[part]}/") and ".input." in name:
                domain = PurePosixPath(name).stem.split(".")[-1]
                pairs = read_semeval(fetch(name), fetch(name.replace(".input.", ".gs.")))
                tables.append(pairs.assign(id=[f"{part}/{domain}/{n + 1}" for n in pairs.index], domain=domain))
    table = pd.concat(tables)[COLUMNS]
    return (table if unscored else table.dropna(subset="gold")).reset_index(drop=True)


def load_sick(part: str) -> pd.DataFrame:
    """SICK's `train`, `trial` or `test` part, with its own pair numbers. Its gold runs from 1 to 5."""
    if part not in SICK_FILES:
        raise StsError(f"SICK has no part {part!r}. Choose from {', '.join(SICK_FILES)}.")
    rows = _fields(fetch(f"sick/{SICK_FILES[part]}"), 4)[1:]
    return pd.DataFrame([(f"sick/{r[0]}", "sick", r[1], r[2], float(r[3])) for r in rows], columns=COLUMNS)


def load_stsb(part: str) -> pd.DataFrame:
    """The STS Benchmark's `train`, `dev` or `test` part. An id is `stsb/part/line`."""
    if part not in ("train", "dev", "test"):
        raise StsError(f"The STS Benchmark has no part {part!r}. Choose from train, dev, test.")
    rows = enumerate(_fields(fetch(f"stsbenchmark/sts-{part}.csv"), 7), 1)
    return pd.DataFrame([(f"stsb/{part}/{n}", r[1], r[5], r[6], float(r[4])) for n, r in rows], columns=COLUMNS)


def load_sample() -> pd.DataFrame:
    """The bundled sample. A language model wrote and labelled it: it shows that things run, and is no benchmark."""
    table = pd.read_csv(SAMPLE, keep_default_na=False)
    return table[COLUMNS]
