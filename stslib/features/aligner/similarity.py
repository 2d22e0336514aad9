"""Word similarity: 1 for an equal form, lemma or stem, 0.9 for a PPDB pair, and otherwise 0."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from stslib.features.aligner.spelling import plain, unequal_numbers
from stslib.language.analysis import Sentence, is_word
from stslib.language.resources import paraphrases
from stslib.language.stems import stem

PARAPHRASE = 0.9
REACH = 12

Pair = tuple[int, int]


class Word(NamedTuple):
    """What a token is compared by."""

    lower: str
    forms: frozenset[str]
    paraphrases: frozenset[str]


@lru_cache(maxsize=100_000)
def describe(lower: str, lemma: str) -> Word:
    """The forms and paraphrases of a lower-case token."""
    spelling, none = plain(lower), frozenset[str]()
    if not is_word(spelling):
        return Word(lower, frozenset([spelling]), none)
    forms = frozenset([lower, lemma, spelling, stem(spelling)])
    return Word(lower, forms, paraphrases().get(lower, none) | paraphrases().get(lemma, none))


def word_similarity(a: Word, b: Word) -> float:
    """1, 0.9 or 0. Unequal numbers are never similar."""
    if unequal_numbers(a.lower, b.lower):
        return 0.0
    if a.forms & b.forms:
        return 1.0
    return PARAPHRASE if a.paraphrases & b.forms and b.paraphrases & a.forms else 0.0


def _places(sentence: Sentence) -> dict[Word, list[int]]:
    places = defaultdict(list)
    for token in sentence:
        places[describe(token.lower, token.lemma)].append(token.i)
    return places


def similar_pairs(first: Sentence, second: Sentence) -> dict[Pair, float]:
    """The similarity of every pair of tokens that has any.

    The n-th use of a word meets only uses n − 12 to n + 12 of the other word, so that repetitive texts stay cheap.
    """
    right = _places(second)
    with_form = defaultdict(list)
    for word in right:
        for form in word.forms:
            with_form[form].append(word)
    forms = set(with_form)
    similar = {}
    for a, uses in _places(first).items():
        for b in {b for form in (a.forms & forms) | (a.paraphrases & forms) for b in with_form[form]}:
            if similarity := word_similarity(a, b):
                for n, i in enumerate(uses):
                    for j in right[b][max(n - REACH, 0) : n + REACH + 1]:
                        similar[i, j] = similarity
    return dict(sorted(similar.items()))
