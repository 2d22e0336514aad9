"""Stage 6: stop words and punctuation, which follow their neighbours."""

from stslib.features.aligner.alignment import Alignment, Proposals


def _linked_neighbours(alignment: Alignment, i: int, j: int) -> int:
    a, b = alignment.first[i], alignment.second[j]
    linked = alignment.linked
    before = (i - 1, j - 1) in linked or i == j == 0
    after = (i + 1, j + 1) in linked or (i + 1, j + 1) == (len(alignment.first), len(alignment.second))
    above = a.is_word and a.dep == b.dep and (a.head, b.head) in linked
    return before + after + above


def by_neighbours(alignment: Alignment) -> Proposals:
    """Similar tokens whose heads or adjacent tokens are linked. The sentences' starts and ends count as linked."""
    for _ in range(3):
        context = {pair: n for pair in alignment.candidates() if (n := _linked_neighbours(alignment, *pair))}
        yield from alignment.best_first(context)
