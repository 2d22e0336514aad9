"""Stages 7 and 8: stop words and punctuation, which follow their neighbours."""

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.content import is_content
from stslib.features.aligner.similarity import Pair
from stslib.features.aligner.window import WINDOW

ROUNDS = 3
_STEPS = [(way * a, way * b) for way in (-1, 1) for a in range(1, WINDOW + 1) for b in range(1, WINDOW + 1)]


def _anchors(alignment: Alignment) -> set[Pair]:
    """The links, with the sentences' two starts and two ends."""
    return alignment.linked | {(-1, -1), (len(alignment.first), len(alignment.second))}


def _linked_neighbours(alignment: Alignment, anchors: set[Pair], i: int, j: int) -> int:
    """How many are linked of the two tokens before, the two after, and the two heads under the same relation."""
    a, b = alignment.first[i], alignment.second[j]
    above = a.is_word and a.dep == b.dep and (a.head, b.head) in anchors
    return ((i - 1, j - 1) in anchors) + ((i + 1, j + 1) in anchors) + above


def by_neighbours(alignment: Alignment) -> Proposals:
    """Similar tokens with a linked neighbour, then equal tokens with a link up to three tokens before or after."""
    for _ in range(ROUNDS):  # a new link can be the next one's neighbour
        anchors = _anchors(alignment)
        counts = {pair: _linked_neighbours(alignment, anchors, *pair) for pair in alignment.candidates()}
        yield from alignment.best_first({pair: count for pair, count in counts.items() if count})
    anchors = _anchors(alignment)
    nearness = {
        (i, j): sum(1 / abs(a + b) for a, b in _STEPS if (i + a, j + b) in anchors)
        for i, j in alignment.candidates()
        if alignment.similar[i, j] == 1
    }
    yield from alignment.best_first({pair: near for pair, near in nearness.items() if near})


def by_slot(alignment: Alignment) -> Proposals:
    """Unlike function words or marks that do one job in one place, as in `sleeps under it`, `sleeps beside it`.

    They need the same part of speech and two links around them: before, after, above, or between their dependents.
    """
    first, second, anchors = alignment.first, alignment.second, _anchors(alignment)
    heads = {(first[i].head, second[j].head) for i, j in alignment.linked}
    for i, j in sorted({(i + way, j + way) for i, j in anchors for way in (-1, 1)}):
        if 0 <= i < len(first) and 0 <= j < len(second) and alignment.is_free(i, j):
            a, b = first[i], second[j]
            around = _linked_neighbours(alignment, anchors, i, j) + ((i, j) in heads)
            if around >= 2 and a.pos == b.pos and not is_content(a) and not is_content(b):
                yield [(i, j)]
