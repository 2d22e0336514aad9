"""Stage 3: names, and the acronyms made from them."""

from collections.abc import Iterator

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.spelling import plain
from stslib.features.aligner.window import window_context
from stslib.language.analysis import Sentence

LONGEST_ACRONYM = 6


def _spelt_out(short: Sentence, long: Sentence) -> Iterator[tuple[int, list[int]]]:
    acronyms = {plain(token.lower): token.i for token in short if token.text.isupper()}
    if not acronyms:
        return
    words = [token for token in long if token.is_content]
    for start in range(len(words)):
        initials = words[start].lower[0]
        for end in range(start + 1, min(start + LONGEST_ACRONYM, len(words))):
            initials += words[end].lower[0]
            if initials in acronyms and all(word.text[0].isupper() for word in words[start : end + 1]):
                yield acronyms[initials], list(range(words[start].i, words[end].i + 1))


def names_and_acronyms(alignment: Alignment) -> Proposals:
    """Equal words within named entities, then each acronym with the words that spell it out."""
    first, second = alignment.first, alignment.second
    names = [
        (i, j)
        for i, j in alignment.candidates()
        if first[i].entity and second[j].entity and first[i].pos == "PROPN" and first[i].lower == second[j].lower
    ]
    yield from alignment.best_first(window_context(alignment, names))
    yield from alignment.both_ways(_spelt_out)
