"""Stage 2: a word that the other sentence writes in parts."""

import re
from collections import defaultdict

from stslib.features.aligner.alignment import Alignment, Expansions, Proposals
from stslib.language.analysis import Sentence

MOST_TOKENS = 5  # mother - in - law
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[- ]+(?=\d)")


def _solid(text: str) -> str:
    """The text without spaces and hyphens, except that `3 - 1` does not become `31`."""
    return _BETWEEN_DIGITS.sub("|", text).replace("-", "").replace(" ", "")


def _written_apart(whole: Sentence, parted: Sentence) -> Expansions:
    uses = defaultdict(list)
    for token in whole:
        if token.is_content:
            uses[_solid(token.lower)].append(token.i)
    beginnings = {word[:n] for word in uses for n in range(1, len(word))}
    for start in parted:
        if start.is_word and _solid(start.lower) in beginnings:
            text = start.lower
            for end in parted[start.i + 1 : start.i + MOST_TOKENS]:
                text += f" {end.lower}"
                if end.is_word and (found := uses.get(_solid(text))):
                    yield found, range(start.i, end.i + 1)


def hyphenated_words(alignment: Alignment) -> Proposals:
    """`well-lit` with `well lit`, and `ceasefire` with `cease - fire`: the whole is linked to every part."""
    return alignment.one_to_many(_written_apart)
