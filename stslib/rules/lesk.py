"""Adapted Lesk (Banerjee and Pedersen): choose the sense whose extended gloss overlaps most with its neighbours'.

A shared phrase of n words is worth n². Such a phrase holds n single words and n(n − 1)/2 longer phrases, so counting
1 for each shared word and 2 for each shared longer phrase gives n² from two set intersections, without any search.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from stslib.language.lexicon import Sense, entry
from stslib.language.resources import stop_words

LONGEST_PHRASE = 4


class Gloss(NamedTuple):
    """The content words of some text, and its runs of two or more of them."""

    words: frozenset[str]
    phrases: frozenset[str]


def gloss(text: str) -> Gloss:
    """A text made ready for `overlap`."""
    stops = stop_words()
    words = [word for word in re.findall(r"[a-z]+", text.lower()) if word not in stops]
    runs = (words[i : i + n] for n in range(2, LONGEST_PHRASE + 1) for i in range(len(words) - n + 1))
    return Gloss(frozenset(words), frozenset(map(" ".join, runs)))


def overlap(first: Gloss, second: Gloss) -> int:
    """The sum of n² over the shared phrases of n words."""
    return len(first.words & second.words) + 2 * len(first.phrases & second.phrases)


def _merged(glosses: Iterable[Gloss]) -> Gloss:
    words, phrases = zip(*glosses, strict=True)
    return Gloss(frozenset().union(*words), frozenset().union(*phrases))


@lru_cache(maxsize=60_000)
def _own_gloss(sense: Sense) -> Gloss:
    own = gloss(entry(sense).definition)
    return own._replace(words=own.words | {word.lower() for word in entry(sense).words})


@lru_cache(maxsize=8_000)
def extended_gloss(senses: tuple[Sense, ...]) -> Gloss:
    """The glosses of some senses and of every sense that any WordNet relation links them to."""
    related = {target for sense in senses for _, target in entry(sense).links}
    return _merged(map(_own_gloss, related.union(senses)))


@lru_cache(maxsize=100_000)
def _support(senses: tuple[Sense, ...], neighbour: tuple[Sense, ...]) -> tuple[int, ...]:
    context = extended_gloss(neighbour)
    return tuple(overlap(extended_gloss((sense,)), context) for sense in senses)


def best_sense(senses: tuple[Sense, ...], window: Iterable[tuple[Sense, ...]]) -> Sense:
    """Which of a word's senses fits the senses of the words in its window. A tie goes to the more frequent."""
    if len(senses) == 1:
        return senses[0]
    support = [_support(senses, neighbour) for neighbour in window if neighbour and neighbour != senses]
    totals = [sum(column) for column in zip(*support, strict=True)] or [0]
    return senses[totals.index(max(totals))]
