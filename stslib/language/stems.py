"""Word stems, remembered."""

from functools import cache, lru_cache
from typing import Any


@cache
def _stemmer() -> Any:
    from nltk.stem.snowball import EnglishStemmer

    return EnglishStemmer()


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """The lower-case Snowball (Porter 2) stem."""
    return str(_stemmer().stem(word))
