"""Corpora and users' files as tables of pairs."""

from stslib.corpora.pairs import make_pairs, pair_hashes
from stslib.corpora.readers import load_sample, load_semeval, load_sick, load_stsb, read_scores, read_semeval
from stslib.corpora.splits import Split, assign_folds, drop_duplicates, load_split, make_split

__all__ = [
    "Split",
    "assign_folds",
    "drop_duplicates",
    "load_sample",
    "load_semeval",
    "load_sick",
    "load_split",
    "load_stsb",
    "make_pairs",
    "make_split",
    "pair_hashes",
    "read_scores",
    "read_semeval",
]
