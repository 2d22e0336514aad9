"""`stslib evaluate`."""

import sys
from argparse import Namespace
from pathlib import Path

import pandas as pd

from stslib import DEFAULT_SYSTEM
from stslib.corpora.readers import read_scores
from stslib.corpora.scored import read_outputs, scored_pairs
from stslib.corpora.splits import TEST_SETS, load_test
from stslib.corpora.tables import read_table
from stslib.errors import StsError
from stslib.evaluation.assessment import assess
from stslib.systems import load


def main(options: Namespace) -> None:
    """Print the systems' correlations with the gold scores."""
    pairs = _pairs(options)
    outputs = read_outputs(options.outputs, pairs, options.data or str(options.gold))
    systems = {name: load(name) for name in options.system or ([] if outputs else [DEFAULT_SYSTEM])}
    assessment = assess(pairs, systems, outputs)
    print(assessment.to_json() if options.json else assessment)


def _pairs(options: Namespace) -> pd.DataFrame:
    data = options.data
    if data is None:
        if options.system or not (options.gold and options.outputs):
            raise StsError("There are no pairs to score. Give a file or a corpus, or only --gold and --outputs.")
        return pd.DataFrame({"gold": read_scores(options.gold), "domain": "all"})
    if data == "-" or Path(data).expanduser().is_file() or (data not in TEST_SETS and Path(data).name != data):
        return scored_pairs(read_table(data, options.columns), options.gold_column, options.gold)
    if data not in TEST_SETS:
        raise StsError(f"There is no file or corpus {data!r}. Check the path, or choose from {', '.join(TEST_SETS)}.")
    if options.gold or options.gold_column or options.columns:
        raise StsError(f"The corpus {data} has its own columns and gold scores. Leave out the options that name them.")
    if data == "sample":
        print("The sample is model-labelled, and no benchmark.", file=sys.stderr)
    return load_test(data, unscored=bool(options.outputs))
