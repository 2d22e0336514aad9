"""The table of pairs that every part of the library shares, and what makes two pairs the same.

Its columns are `sentence1` and `sentence2` and, where known, `id`, `domain` and `gold`.
"""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from stslib.errors import StsError

SENTENCES = ["sentence1", "sentence2"]
MAX_CHARACTERS = 5_000


def make_pairs(
    firsts: str | Iterable[str], seconds: str | Iterable[str], gold: Iterable[float] | None = None
) -> pd.DataFrame:
    """A table of pairs from two strings, lists or Series, matched by position, and perhaps their gold scores."""
    left, right = _listed(firsts), _listed(seconds)
    if len(left) != len(right):
        raise StsError(f"There are {len(left)} first sentences and {len(right)} second ones. Give as many of each.")
    pairs = pd.DataFrame({"sentence1": left, "sentence2": right}, dtype=object)
    if gold is None:
        return pairs
    given = pd.Series(_listed(gold), dtype=object)
    if len(given) != len(pairs):
        raise StsError(f"There are {len(given)} gold scores for {len(pairs)} pairs. Give one for each pair.")
    scores = pd.to_numeric(given, errors="coerce").astype(float)
    if len(wrong := given[given.notna() & ~np.isfinite(scores)]):
        raise StsError(
            f"Pair {wrong.index[0] + 1}: the gold score {wrong.iloc[0]!r} is no number. Mend it, or give None."
        )
    return pairs.assign(gold=scores)


def _listed(values: Any) -> list[Any]:
    if isinstance(values, pd.DataFrame | Mapping | Set):
        raise StsError(f"A {type(values).__name__} is no sequence of values. Give a list, or one column.")
    return list(values) if pd.api.types.is_list_like(values) else [values]


def one_pair(first: str, second: str) -> pd.DataFrame:
    """A table of one pair that has both its sentences."""
    pair = make_pairs([first], [second])
    if not complete(pair)[0]:
        raise StsError("One of the sentences is empty. Give two sentences to explain.")
    return pair


def complete(pairs: pd.DataFrame, place: Callable[[int], str] = lambda row: f"Pair {row + 1}") -> np.ndarray:
    """Which rows have both sentences. Refuses a value that is not text, or is longer than the limit, by its `place`."""
    if not set(SENTENCES) <= set(pairs.columns):
        raise StsError(f"A table of pairs needs the columns sentence1 and sentence2; this has {list(pairs.columns)}.")
    whole = np.ones(len(pairs), dtype=bool)
    for column in SENTENCES:
        for row, text in enumerate(pairs[column].tolist()):
            if not isinstance(text, str):
                if pd.isna(text) is not True:
                    raise StsError(f"{place(row)}: {column} is of type {type(text).__name__}. Give a string.")
                whole[row] = False
            elif len(text) > MAX_CHARACTERS:
                raise StsError(
                    f"{place(row)}: {column} has {len(text):,} characters, past the limit of {MAX_CHARACTERS:,}. "
                    "Shorten or split it."
                )
            elif not text.strip():
                whole[row] = False
    return whole


def _spelling(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[\W_]+", "", folded) or folded.strip()


def pair_hashes(pairs: pd.DataFrame) -> np.ndarray:
    """A 64-bit hash for each pair that ignores case, punctuation, spacing and the order of the two sentences."""
    keys = ("\t".join(sorted(map(_spelling, pair))) for pair in pairs[SENTENCES].to_numpy().tolist())
    digests = b"".join(hashlib.blake2b(key.encode(), digest_size=8).digest() for key in keys)
    return np.frombuffer(digests, dtype="<u8")
