"""How each word of one text relates to each word of another: the four stages of METEOR and TERp."""

from functools import lru_cache

import numpy as np

from stslib.features.mt.tokens import Words
from stslib.language.lexicon import sense_set
from stslib.language.resources import paraphrases
from stslib.language.stems import stem

UNRELATED, PARAPHRASE, SYNONYM, STEM, EXACT = range(5)


def _numbered(words: Words) -> dict[str, int]:
    return {word: number for number, word in enumerate(dict.fromkeys(words))}


def exact_relations(hypothesis: Words, reference: Words) -> np.ndarray:
    """EXACT or UNRELATED, with a row for each hypothesis word and a column for each reference word."""
    numbers = _numbered(reference)
    equal = np.equal.outer([numbers.get(word, -1) for word in hypothesis], [numbers[word] for word in reference])
    return equal * np.uint8(EXACT)


@lru_cache(maxsize=2)
def _relations(first: Words, second: Words) -> np.ndarray:
    rows, columns = _numbered(first), _numbered(second)
    by_stem: dict[str, list[int]] = {}
    for word, j in columns.items():
        by_stem.setdefault(stem(word), []).append(j)
    column_senses = [sense_set(word) for word in columns]
    any_sense = frozenset().union(*column_senses)

    table = np.full((len(rows), len(columns)), UNRELATED, np.uint8)
    for word, i in rows.items():  # a closer relation overwrites a looser one
        for other in paraphrases().get(word, frozenset()).intersection(columns):
            table[i, columns[other]] = PARAPHRASE
        if shared := sense_set(word) & any_sense:
            for j, others in enumerate(column_senses):
                if not shared.isdisjoint(others):
                    table[i, j] = SYNONYM
        for j in by_stem.get(stem(word), ()):
            table[i, j] = STEM
        if word in columns:
            table[i, columns[word]] = EXACT
    return table.take([rows[word] for word in first], axis=0).take([columns[word] for word in second], axis=1)


def relations(hypothesis: Words, reference: Words) -> np.ndarray:
    """The closest relation of each hypothesis word (row) to each reference word (column)."""
    table = _relations(hypothesis, reference) if hypothesis <= reference else _relations(reference, hypothesis).T
    return table.copy()  # both directions and both metrics share the look-ups
