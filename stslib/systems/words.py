"""Pairs of sentences as rows of a table of word vectors: the input of both LSTMs."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np

from stslib.errors import StsError
from stslib.language.vectors import fingerprint, look_up
from stslib.systems.base import System


@dataclasses.dataclass(kw_only=True)
class UsesVectors(System):
    """The `vectors` setting: a GloVe or word2vec file, or None for the spaCy model's vectors."""

    vectors: str | Path | None = None
    vectors_fingerprint: str | None = None  # filled in, so that saved weights never meet other vectors

    def __post_init__(self) -> None:
        super().__post_init__()
        self.vectors = str(Path(self.vectors).expanduser().resolve()) if self.vectors else None
        found = fingerprint(self.vectors) if self.vectors else "spacy"
        if self.vectors_fingerprint not in (None, found):
            raise StsError(f"This {self.name} was trained with other vectors. Give the same ones, or train it afresh.")
        self.vectors_fingerprint = found

    def embed(self, sentences: Sequence[Sequence[str]]) -> tuple[np.ndarray, list[np.ndarray]]:
        """A table with the vector of each distinct word, and each sentence as row numbers in it."""
        rows: dict[str, int] = {}
        numbered = [np.array([rows.setdefault(word, len(rows)) for word in words], np.int64) for words in sentences]
        return look_up(list(rows), str(self.vectors) if self.vectors else None), numbered


@dataclasses.dataclass(frozen=True)
class WordPairs:
    """`sentences` holds every first sentence and then every second one, each an array with one row for a word."""

    table: np.ndarray
    sentences: list[np.ndarray]

    def __len__(self) -> int:
        return len(self.sentences) // 2

    def __getitem__(self, rows: np.ndarray) -> Self:
        return dataclasses.replace(self, sentences=[self.sentences[i] for i in (*rows, *(rows + len(self)))])

    def lengths(self) -> np.ndarray:
        """The number of words in each sentence."""
        return np.array([len(sentence) for sentence in self.sentences])
