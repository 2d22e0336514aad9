"""Word vectors: the spaCy model's, or a GloVe or word2vec file's."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, cast

import numpy as np

from stslib.errors import StsError
from stslib.language.resources import nlp
from stslib.progress import progress

TYPICAL = 1_000  # the first words of a table, whose spread an unknown word's vector takes


def fingerprint(source: str) -> str:
    """Tells one vector file from another, wherever it is kept, by its size and its first megabyte."""
    path = Path(source)
    if not path.is_file():
        raise StsError(f"There is no vector file {source}. Set `vectors` to a GloVe or word2vec file.")
    with path.open("rb") as file:
        return f"{path.stat().st_size}-{hashlib.sha256(file.read(2**20)).hexdigest()[:16]}"


class VectorFile:
    """An index of where each word's vector lies in a file, so that gigabytes need not be held in memory.

    A name that ends in `.bin` or `.bin.gz` means word2vec's binary format. Any other means text, with word2vec's
    header line or, as in GloVe, without.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.binary = path, path.name.removesuffix(".gz").endswith(".bin")
        self.offsets: dict[bytes, int] = {}
        self.size = 0
        try:
            with self._open() as file:
                for word, offset in progress(self._scan(file), None, f"Indexing {path.name}"):
                    self.offsets.setdefault(word, offset)
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise self._unreadable(error) from error
        self.spread = float(self._at(list(islice(self.offsets.values(), TYPICAL))).std())

    def _open(self) -> IO[bytes]:
        return cast(IO[bytes], gzip.open(self.path)) if self.path.suffix == ".gz" else self.path.open("rb")

    def _unreadable(self, cause: Exception) -> StsError:
        return StsError(f"{self.path} is not a whole GloVe or word2vec file: {cause}. Unzip it, or fetch it again.")

    def _scan(self, file: IO[bytes]) -> Iterator[tuple[bytes, int]]:
        start = file.seek(3 if file.read(3) == b"\xef\xbb\xbf" else 0)
        first = file.readline().split()
        if len(first) == 2 and all(field.isdigit() for field in first):
            promised, self.size = int(first[0]), int(first[1])
        elif self.binary or len(first) < 3:
            raise ValueError("its first line is neither a header nor a word with its vector")
        else:
            promised, self.size = 0, len(first) - 1
            file.seek(start)
        found = 0
        for entry in self._binary_entries(file) if self.binary else self._text_entries(file):
            found += 1
            yield entry
        if found < max(promised, 1):
            raise ValueError(f"its header promises {promised} words, and it holds {found}")

    def _text_entries(self, file: IO[bytes]) -> Iterator[tuple[bytes, int]]:
        offset = file.tell()
        for number, line in enumerate(file, 1):
            if entry := line.rstrip().replace(b"\t", b" "):
                extra = entry.count(b" ") - self.size  # a few of GloVe's words hold spaces
                if extra < 0:
                    raise ValueError(f"word {number} has fewer than {self.size} numbers")
                word = b" ".join(entry.split(b" ", extra + 1)[:-1])
                yield word, offset + len(word) + 1
            offset += len(line)

    def _binary_entries(self, file: IO[bytes]) -> Iterator[tuple[bytes, int]]:
        word = b""
        while byte := file.read(1):
            if byte != b" ":
                word += byte
                continue
            offset = file.tell()
            if len(file.read(4 * self.size)) == 4 * self.size:
                yield word.lstrip(b"\n"), offset
            word = b""

    def __contains__(self, word: str) -> bool:
        return word.encode() in self.offsets

    def read(self, words: Sequence[str]) -> np.ndarray:
        """The vectors of words that the file holds, read in one pass."""
        return self._at([self.offsets[word.encode()] for word in words])

    def _at(self, offsets: list[int]) -> np.ndarray:
        table = np.empty((len(offsets), self.size), np.float32)
        with self._open() as file:
            for row in np.argsort(offsets):
                file.seek(offsets[row])
                try:
                    table[row] = (
                        np.frombuffer(file.read(4 * self.size), "<f4")
                        if self.binary
                        else np.array(file.readline().split(), np.float32)
                    )
                except ValueError as error:
                    raise self._unreadable(error) from error
        if not np.isfinite(table).all():
            raise self._unreadable(ValueError("it holds numbers that are not finite"))
        return table


class SpacyVectors:
    """The spaCy model's 300-dimensional vectors."""

    def __init__(self) -> None:
        self.vocab = nlp().vocab
        self.size = self.vocab.vectors_length
        self.spread = float(self.vocab.vectors.data[:TYPICAL].std())

    def __contains__(self, word: str) -> bool:
        return bool(self.vocab.has_vector(word))

    def read(self, words: Sequence[str]) -> np.ndarray:
        """The vectors of words that the model holds."""
        return np.asarray(self.vocab.vectors.data[self.vocab.vectors.find(keys=words)] if words else [], np.float32)


@lru_cache(maxsize=2)
def _indexed(source: str, _fingerprint: str, _modified: int) -> VectorFile:
    return VectorFile(Path(source))


def look_up(words: Sequence[str], source: str | None = None) -> np.ndarray:
    """One row for each word: the vector of its lower-case form or, failing that, of the form given.

    An unknown word gets a random vector that its spelling decides, so it matches itself and nothing else.
    """
    vectors: SpacyVectors | VectorFile
    vectors = _indexed(source, fingerprint(source), Path(source).stat().st_mtime_ns) if source else SpacyVectors()
    forms = [next((form for form in (word.lower(), word) if form in vectors), None) for word in words]
    known = sorted({form for form in forms if form is not None})
    rows = dict(zip(known, vectors.read(known), strict=True))
    table = np.empty((len(words), vectors.size), np.float32)
    for i, (word, form) in enumerate(zip(words, forms, strict=True)):
        if form is None:
            table[i] = np.random.default_rng(zlib.crc32(word.lower().encode())).normal(0, vectors.spread, vectors.size)
        else:
            table[i] = rows[form]
    return table
