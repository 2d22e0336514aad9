"""Word similarity: 1 for an equal form, lemma or stem, 0.9 for a PPDB pair, and otherwise 0."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from stslib.features.aligner.spelling import number, plain
from stslib.language.analysis import Sentence, is_word
from stslib.language.resources import paraphrases, stop_words
from stslib.language.stems import stem

PARAPHRASE = 0.9
REACH = 12

type Pair = tuple[int, int]


class Word(NamedTuple):
    """What a token is compared by."""

    forms: frozenset[str]
    paraphrases: frozenset[str]
    related: frozenset[str]  # both together
    number: str | None
    is_stop: bool


@lru_cache(maxsize=100_000)
def describe(lower: str, lemma: str) -> Word:
    """The forms and paraphrases of a lower-case token."""
    spelling, value = plain(lower), number(lower)
    if not is_word(spelling):
        return Word(frozenset([spelling]), frozenset(), frozenset([spelling]), None, True)
    forms = frozenset([lower, lemma, spelling, stem(spelling), value or spelling])
    others = paraphrases().get(lower, frozenset()) | paraphrases().get(lemma, frozenset())
    return Word(forms, others, forms | others, value, lower in stop_words())


def word_similarity(a: Word, b: Word) -> float:
    """1, 0.9 or 0. Unequal numbers are never similar, and a stop word is no paraphrase of a content word."""
    if a.number and b.number:
        return float(a.number == b.number)
    if a.forms & b.forms:
        return 1.0
    if a.is_stop == b.is_stop and (a.paraphrases & b.forms and b.paraphrases & a.forms):
        return PARAPHRASE
    return 0.0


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
        for b in {b for form in a.related & forms for b in with_form[form]}:
            if similarity := word_similarity(a, b):
                for n, i in enumerate(uses):
                    for j in right[b][max(n - REACH, 0) : n + REACH + 1]:
                        similar[i, j] = similarity
    return dict(sorted(similar.items()))
