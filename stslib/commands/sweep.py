"""`stslib sweep`."""

import sys
from argparse import Namespace
from pathlib import Path

import pandas as pd

from stslib.corpora.output import write_table
from stslib.corpora.scored import scored_pairs
from stslib.corpora.splits import TEST_SETS, load_split, load_test, make_split
from stslib.corpora.tables import read_table
from stslib.errors import StsError
from stslib.own_data.training import trainable_pairs
from stslib.running.folders import CHECKPOINTS, RunFolder
from stslib.studies.sweep import Folds, cross_validation, held_out, plan, sweep

HELD_OUT = ("2015", "sick-trial")
CROSS_VALIDATED = ("2012-train", "sample")
FOLDS = 5


def main(options: Namespace) -> None:
    """Print the ranking, and keep it with every prediction in a run folder."""
    grid = _grid(options.parameter)
    folds, jobs = _folds(options), options.cluster or options.jobs
    planned = plan(options.system, grid, folds, options.seeds, jobs)
    described = {name: getattr(options, name) for name in ("data", "dev", "system", "seeds", "folds")}
    run = RunFolder(options.runs, [], described | {"grid": grid})
    result = sweep(planned, run.path / CHECKPOINTS)
    write_table(result.table.reset_index(), run.path / "tables" / "sweep.csv")
    predictions = pd.concat([result.pairs[["id", "gold"]], result.predictions.round(6)], axis=1)
    write_table(predictions, run.path / "predictions" / "sweep.csv")
    run.finish()
    print(f"{result}\nThe results are in {run.path}")


def _grid(parameters: list[list[str]]) -> dict[str, list[str]]:
    grid: dict[str, list[str]] = {}
    for name, *values in parameters:
        grid.setdefault(name, []).extend(values)
    return grid


def _folds(options: Namespace) -> Folds:
    data = options.data
    is_corpus = data in TEST_SETS and not Path(data).is_file()
    if options.folds is not None and (options.dev or (is_corpus and data in HELD_OUT)):
        raise StsError(f"{options.dev or data} is held out whole, so there are no folds. Leave out --folds.")
    count = FOLDS if options.folds is None else options.folds
    if not is_corpus:
        if options.dev and options.gold:
            raise StsError("--gold cannot serve two files. Put the gold scores in a column of each.")
        pairs = _read(data, options)
        dev = _read(options.dev, options) if options.dev else None
        return cross_validation(pairs, count) if dev is None else held_out(make_split(pairs, dev))
    if data not in HELD_OUT + CROSS_VALIDATED:
        raise StsError(f"No settings are chosen on {data}. Give {', '.join(HELD_OUT + CROSS_VALIDATED)} or a file.")
    if options.dev or options.gold or options.gold_column or options.gold_range or options.columns:
        raise StsError(f"The corpus {data} has its own columns and gold scores. Leave out the options for files.")
    if data == "sample":
        print("The sample is model-labelled, and no benchmark.", file=sys.stderr)
    return held_out(load_split(data)) if data in HELD_OUT else cross_validation(load_test(data), count)


def _read(file: str, options: Namespace) -> pd.DataFrame:
    pairs = scored_pairs(read_table(file, options.columns), options.gold_column, options.gold)
    return trainable_pairs(pairs, options.gold_range)
