"""BLEU (Papineni et al. 2002): the geometric mean of four n-gram precisions, with a penalty for brevity."""

from collections.abc import Sequence

from stslib.features.mt.tokens import Text, Words, ngram_totals, shared_ngrams, tokens

ORDER = 4


def bleu_statistics(hypothesis: Words, reference: Words) -> list[int]:
    """The two lengths, then the matched and the total n-grams by order. Those of a corpus are its segments' sum."""
    matched = [0] * ORDER
    for gram, count in shared_ngrams(hypothesis, reference).items():
        if len(gram) <= ORDER:
            matched[len(gram) - 1] += count
    return [len(hypothesis), len(reference), *matched, *ngram_totals(hypothesis, ORDER)]


def bleu_from(statistics: Sequence[int]) -> float:
    """BLEU in [0, 1], with mteval's smoothing, over the orders that the hypothesis is long enough to have."""
    from sacrebleu import BLEU

    hypothesis_length, reference_length, *counts = statistics
    result = BLEU.compute_bleu(
        counts[:ORDER], counts[ORDER:], hypothesis_length, reference_length, smooth_method="exp", effective_order=True
    )
    return min(result.score / 100, 1.0)


def bleu_score(hypothesis: Text, reference: Text) -> float:
    """Sentence-level BLEU, from 0 to 1."""
    return bleu_from(bleu_statistics(tokens(hypothesis), tokens(reference)))
