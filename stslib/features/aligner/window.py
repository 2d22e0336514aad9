"""Stage 5: the remaining content words, ranked by the words around them."""

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.similarity import Pair
from stslib.language.analysis import Sentence

WINDOW = 3


def _around(i: int, sentence: Sentence) -> list[int]:
    return [token.i for token in sentence[max(i - WINDOW, 0) : i + WINDOW + 1] if token.is_content and token.i != i]


def window_context(alignment: Alignment, pairs: list[Pair]) -> dict[Pair, float]:
    """For each pair, the summed similarity of the content words within three tokens of its two ends."""
    context = {}
    for i, j in pairs:
        left, right = _around(i, alignment.first), _around(j, alignment.second)
        context[i, j] = sum(alignment.similar.get((k, m), 0.0) for k in left for m in right)
    return context


def by_window(alignment: Alignment) -> Proposals:
    """All similar content words that are still free. Context decides between rivals, and is not required."""
    pairs = [pair for pair in alignment.candidates() if alignment.both_content(*pair)]
    yield from alignment.best_first(window_context(alignment, pairs))
