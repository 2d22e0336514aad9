"""Stage 6: content words that match more loosely. Sultan et al. have no such stage."""

from functools import lru_cache

from rapidfuzz.distance import OSA

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.content import is_content
from stslib.features.aligner.spelling import unequal_numbers
from stslib.language.analysis import Token
from stslib.language.resources import wordnet

REACH = 50


@lru_cache(maxsize=100_000)
def _senses(lemma: str) -> frozenset[str]:
    return frozenset(synset.name() for synset in wordnet().synsets(lemma))


def are_variants(a: Token, b: Token) -> bool:
    """Whether two words are WordNet synonyms, or one is a hyphenated part, a clipping or a misspelling of the other."""
    if _senses(a.lemma) & _senses(b.lemma):
        return True
    short, long = sorted([a.lower, b.lower], key=len)
    if short in long.split("-"):
        return True
    if short[0] != long[0] or len(short) < 4:
        return False
    if long.startswith(short):
        return True
    both_known = _senses(a.lemma) and _senses(b.lemma)  # horse is no misspelling of house
    return len(short) >= 5 and not both_known and OSA.distance(short, long, score_cutoff=1) <= 1


def by_variants(alignment: Alignment) -> Proposals:
    """The free content words that are variants. The n-th of them meets only the n − 50th to the n + 50th."""
    left = [token for token in alignment.first if token.i not in alignment.taken_first and is_content(token)]
    right = [token for token in alignment.second if token.i not in alignment.taken_second and is_content(token)]
    pairs = [
        (a.i, b.i)
        for n, a in enumerate(left)
        for b in right[max(n - REACH, 0) : n + REACH + 1]
        if are_variants(a, b) and not unequal_numbers(a.lower, b.lower)
    ]
    return ([pair] for pair in sorted(pairs, key=lambda pair: alignment.drift(*pair)))
