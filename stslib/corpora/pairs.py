"""The table of pairs that every part of the library shares, and what makes two pairs the same.

Its columns are `sentence1` and `sentence2` and, where known, `id`, `domain` and `gold`.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from stslib.errors import StsError

SENTENCES = ["sentence1", "sentence2"]
MAX_CHARACTERS = 5_000


def make_pairs(firsts: str | Iterable[str], seconds: str | Iterable[str]) -> pd.DataFrame:
    """A table of pairs from two strings, lists or Series, matched by position."""
    left, right = ([texts] if isinstance(texts, str) else list(texts) for texts in (firsts, seconds))
    if len(left) != len(right):
        raise StsError(f"There are {len(left)} first sentences and {len(right)} second ones. Give as many of each.")
    return pd.DataFrame({"sentence1": left, "sentence2": right}, dtype=object)


def complete(pairs: pd.DataFrame) -> np.ndarray:
    """Which rows have both sentences. Refuses a value that is not text, or is longer than the limit."""
    if not set(SENTENCES) <= set(pairs.columns):
        raise StsError(f"A table of pairs needs the columns sentence1 and sentence2; this has {list(pairs.columns)}.")
    whole = np.ones(len(pairs), dtype=bool)
    for column in SENTENCES:
        for row, text in enumerate(pairs[column].tolist()):
            if not isinstance(text, str):
                if pd.isna(text) is not True:
                    raise StsError(f"Pair {row + 1}: {column} is of type {type(text).__name__}. Give a string.")
                whole[row] = False
            elif len(text) > MAX_CHARACTERS:
                raise StsError(
                    f"Pair {row + 1}: {column} has {len(text):,} characters, past the limit of {MAX_CHARACTERS:,}. "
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
