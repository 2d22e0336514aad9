"""NIST (Doddington 2002): n-gram precisions in which a match is worth the information that it carries."""

import math
from collections import Counter
from collections.abc import Sequence

from stslib.features.mt.tokens import MAX_ORDER, Text, Words, ngram_totals, ngrams, shared_ngrams, tokens

BETA = math.log(0.5) / math.log(2 / 3) ** 2  # two thirds of the reference's length halves the score


def nist_statistics(hypothesis: Words, reference: Words, counts: Counter[Words], size: int) -> list[float]:
    """The two lengths, then the matched bits and the total n-grams by order. Those of a corpus are its segments' sum.

    An n-gram's information is the surprise of its last word, in a text of `size` words with these n-gram `counts`.
    """
    bits = [0.0] * MAX_ORDER
    for gram, matched in shared_ngrams(hypothesis, reference).items():
        contexts = counts[gram[:-1]] if len(gram) > 1 else size
        bits[len(gram) - 1] += matched * math.log2(contexts / counts[gram])
    return [len(hypothesis), len(reference), *bits, *ngram_totals(hypothesis, MAX_ORDER)]


def nist_from(statistics: Sequence[float]) -> float:
    """NIST on its own scale, which has no upper limit."""
    hypothesis_length, reference_length, *rest = statistics
    if not hypothesis_length or not reference_length:
        return 0.0
    information = sum(bits / total for bits, total in zip(rest[:MAX_ORDER], rest[MAX_ORDER:], strict=True) if total)
    return information * math.exp(BETA * math.log(min(hypothesis_length / reference_length, 1)) ** 2)


def nist_score(hypothesis: Text, reference: Text) -> float:
    """NIST as a share of the reference's score against itself, from 0 to 1. The weights come from the reference."""
    h, r = tokens(hypothesis), tokens(reference)
    if not h or not r:
        return 0.0
    if len(r) == 1:  # a lone word carries no information, and the share tends to the precision
        return (r[0] in h) / len(h)
    score, perfect = (nist_from(nist_statistics(words, r, ngrams(r), len(r))) for words in (h, r))
    return min(score / perfect, 1.0)
