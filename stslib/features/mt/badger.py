"""A stand-in for BADGER (Parker 2008): Smith-Waterman-Gotoh similarity of characters.

The distributed BADGER program writes its scores under that name. Secondary sources tie the paper to compression
distance, which is not built here. There is no BADGER output to check against.
"""

from stslib.features.mt.tokens import Text, tokens


def badger_score(hypothesis: Text, reference: Text) -> float:
    """Smith-Waterman-Gotoh similarity, from 0 to 1. It is symmetric, and 1 when one text contains the other."""
    from stslib.features.mt.characters import local_similarity

    return local_similarity(" ".join(tokens(hypothesis)), " ".join(tokens(reference)))
