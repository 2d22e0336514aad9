"""`stslib train`."""

from argparse import Namespace

from stslib.corpora.scored import scored_pairs
from stslib.corpora.tables import read_table
from stslib.own_data.training import train


def main(options: Namespace) -> None:
    """Train on the file, and save the system."""
    pairs = scored_pairs(read_table(options.file, options.columns), options.gold_column, options.gold)
    trained = train(pairs, options.system, dict(options.parameter), options.gold_range, options.output, options.replace)
    print(f"Trained {trained.name}. To use it: --system {options.output}")
