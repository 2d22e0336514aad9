"""Stage 6: content words that match more loosely. Sultan et al. have no such stage."""

from rapidfuzz.distance import OSA

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.content import is_content
from stslib.features.aligner.spelling import unequal_numbers
from stslib.language.analysis import Token
from stslib.language.lexicon import sense_set

REACH = 50


def are_variants(a: Token, b: Token) -> bool:
    """Whether two words are WordNet synonyms, or one is a hyphenated part, a clipping or a misspelling of the other."""
    if sense_set(a.lemma) & sense_set(b.lemma):
        return True
    short, long = sorted([a.lower, b.lower], key=len)
    if short in long.split("-"):
        return True
    if short[0] != long[0] or len(short) < 4:
        return False
    if long.startswith(short):
        return True
    both_known = sense_set(a.lemma) and sense_set(b.lemma)  # horse is no misspelling of house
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
