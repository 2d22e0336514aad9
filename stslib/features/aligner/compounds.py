"""Stage 2: a word that the other sentence writes in parts."""

from collections.abc import Iterator

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.spelling import plain
from stslib.language.analysis import Sentence

MOST_PARTS = 5


def _written_apart(whole: Sentence, parted: Sentence) -> Iterator[tuple[int, range]]:
    words = {plain(token.lower).replace("-", ""): token.i for token in whole if token.is_content}
    parts = [plain(token.lower).replace("-", "") for token in parted]
    for start, token in enumerate(parted):
        joined = parts[start]
        for end in range(start + 1, min(start + MOST_PARTS, len(parts))):
            joined += parts[end]
            if joined in words and token.is_word and parted[end].is_word and not joined.isdigit():
                yield words[joined], range(start, end + 1)


def hyphenated_words(alignment: Alignment) -> Proposals:
    """`well-lit` with `well lit`, and `ceasefire` with `cease - fire`: the whole is linked to every part."""
    yield from alignment.both_ways(_written_apart)
