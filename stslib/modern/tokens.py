"""Texts as token ids, and how the encoder reads them without cutting any."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from stslib.modern.pretrained import POSITIONS, Base, tokenizer

WINDOW = 128  # the length at which both encoders were trained to embed sentences
NEGATIONS = ("no", "not", "never", "none", "nobody", "nothing", "nowhere", "neither", "nor", "cannot")


class Reading(NamedTuple):
    """Tokens that attend to each other: a window of one sentence, or a window of each sentence of a pair."""

    ids: np.ndarray
    positions: np.ndarray
    second: np.ndarray  # whether each token is of the pair's second sentence


def tokenize(base: Base, texts: Sequence[str]) -> list[np.ndarray]:
    """Each text's ids, between the encoder's start and end marks."""
    valid = [text.encode(errors="replace").decode() for text in texts]  # a lone surrogate is no Unicode
    return [np.array(encoding.ids) for encoding in tokenizer(base).encode_batch_fast(valid)]


def spell(base: Base, token: int) -> str:
    """A token's text. One that continues a word begins with ##."""
    return str(tokenizer(base).id_to_token(token))


def readings(*sentences: np.ndarray) -> list[Reading]:
    """One sentence alone, or two together. Positions start afresh in each, so neither comes first.

    Long sentences are split into equally many windows, each with its own marks, and every token is read once.
    """
    count = max(1, -(-(max(map(len, sentences)) - 2) // (WINDOW - 2)))
    windows = [
        [ids] if count == 1 else [np.r_[ids[0], part, ids[-1]] for part in np.array_split(ids[1:-1], count)]
        for ids in sentences
    ]
    return [
        Reading(
            np.concatenate(together),
            np.concatenate([np.arange(len(window)) for window in together]),
            np.repeat([False, True][: len(together)], [len(window) for window in together]),
        )
        for together in zip(*windows, strict=True)
    ]


def distances(positions: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each query and key of a batch of readings, its row in the encoder's `distances`: 0 across sentences."""
    return (positions[:, None, :] - positions[:, :, None] + POSITIONS) * (second[:, None, :] == second[:, :, None])


def tokenize_pairs(base: Base, firsts: list[str], seconds: list[str]) -> np.ndarray:
    """An array with a row for each pair, which holds its two sentences' ids."""
    distinct = list(dict.fromkeys(firsts + seconds))
    ids = dict(zip(distinct, tokenize(base, distinct), strict=True))
    return np.fromiter((ids[text] for text in firsts + seconds), object).reshape(2, -1).T


def rarity(base: Base, sentences: Iterable[np.ndarray]) -> np.ndarray:
    """Each token's inverse document frequency among the distinct sentences, scaled so that an unseen one has 1."""
    distinct = [np.unique(ids) for ids in {ids.tobytes(): ids for ids in sentences}.values()]
    counts = np.bincount(np.concatenate(distinct), minlength=tokenizer(base).get_vocab_size())
    return 1 - np.log1p(counts) / np.log1p(len(distinct))


@cache
def _ids_of(base: Base) -> tuple[list[int], list[int], list[int], int]:
    """The tokens that are numbers, negations and apostrophes, and the t of n't."""
    vocabulary = tokenizer(base).get_vocab()
    numbers = [i for token, i in vocabulary.items() if token.removeprefix("##").isdecimal()]
    return numbers, [vocabulary[word] for word in NEGATIONS], [vocabulary[mark] for mark in "'’"], vocabulary["t"]


def traits(base: Base, ids: np.ndarray, rarities: np.ndarray) -> np.ndarray:
    """For each token of a running text: its rarity, whether it is a number, and whether it negates."""
    numbers, negations, apostrophes, t = _ids_of(base)
    negates = np.isin(ids, negations) | ((ids == t) & np.isin(np.roll(ids, 1), apostrophes))
    return np.column_stack([rarities[ids], np.isin(ids, numbers), negates]).astype(np.float32)


def padded(lengths: Sequence[int] | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For runs of these lengths laid end to end: each run's indices as a padded row, and which of them are real."""
    sizes = np.asarray(lengths)[:, None]
    mask = np.arange(sizes.max()) < sizes
    return (np.cumsum(sizes)[:, None] - sizes + np.arange(sizes.max())) * mask, mask
