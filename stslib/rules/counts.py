"""ReVerb's two look-ups (section 2.4), over a local table of counts.

A table is tab-separated text, gzipped or not. Its number of columns tells which it is:

    4   the default table: argument 1, relation, argument 2, count
    3   Hearst counts: hyponym, hypernym, count
    10  ReVerb's ClueWeb release, of which the three normalised forms and the number after them are read
"""

import bisect
import gzip
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from stslib.errors import StsError
from stslib.files import PACKAGE
from stslib.language.lexicon import is_listed
from stslib.language.resources import stop_words
from stslib.progress import LONG, progress

DEFAULT_TABLE = PACKAGE / "rules" / "counts.tsv.gz"
IS_A = "is-a"
BANDS = (10, 50, 100, 500, 1000)  # the paper's frequencies for 0.2, 0.4, 0.6, 0.8 and 1
REVERB_ROWS = 14_728_268  # in the ClueWeb release, taken as the size for which those bands were chosen

Triple = tuple[str, str, str]  # the first argument is kept only for is-a


class Counts(NamedTuple):
    """How often each verb takes each object, and each word is said to be of each class."""

    objects: dict[str, Counter[str]]
    classes: dict[str, Counter[str]]
    bands: tuple[float, ...]

    def verb_object(self, verb: str, noun: str) -> int:
        """The frequency of "fire rifle"."""
        return self.objects[verb][noun] if verb in self.objects else 0

    def is_a(self, word: str, nouns: Set[str]) -> tuple[int, str]:
        """The highest frequency of "Rihanna is a …" with one of the nouns, and that noun."""
        classes = self.classes.get(word, Counter())
        return max(((classes[noun], noun) for noun in classes.keys() & nouns), default=(0, ""))

    def strength(self, frequency: int) -> float:
        """A frequency as a word score: 0, 0.2, … or 1."""
        return bisect.bisect_right(self.bands, frequency) / len(self.bands)


def _head(phrase: str) -> str:
    return phrase.lower().replace("_", " ").partition(" of ")[0].strip().rpartition(" ")[2]


def _reverb_triple(first: str, relation: str, second: str) -> Triple | None:
    words = relation.lower().split()
    if words in (["be"], ["be", "a"], ["be", "an"]):
        return _head(first), IS_A, _head(second)
    verb = next((word for word in words if word not in stop_words() and is_listed(word, "v")), None)
    return ("", verb, _head(first if words[-1] == "by" else second)) if verb else None


def _count(field: str) -> int:
    if not field.isdecimal():
        raise ValueError
    return int(field)


def _row(fields: list[str]) -> tuple[Triple | None, int]:
    match fields:
        case [hyponym, hypernym, count]:
            return (_head(hyponym), IS_A, _head(hypernym)), _count(count)
        case [first, relation, second, count]:
            return (first.lower(), relation.lower(), second.lower()), _count(count)
        case [_, _, _, _, first, relation, second, count, _, _]:
            return _reverb_triple(first, relation, second), _count(count)
    raise ValueError


def _rows(path: Path) -> Iterator[tuple[Triple | None, int]]:
    """A table's rows, one at a time."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
            large = path.stat().st_size > 1000 * LONG
            lines = progress(file, REVERB_ROWS, f"Reading {path.name}") if large else file
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield _row([field.strip() for field in line.split("\t")])
                except ValueError:
                    raise StsError(
                        f"{path}, line {number}: {line.strip()[:40]!r} is not a row of counts. Give tab-separated "
                        "UTF-8 text without a header: ReVerb's ten columns, or hyponym, hypernym and count."
                    ) from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StsError(f"The count table {path} cannot be read ({cause}). Check the path, or fetch it again.") from None


@lru_cache(maxsize=3)
def _read(path: Path, changed: int) -> Counts:
    objects: dict[str, Counter[str]] = defaultdict(Counter)
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    size = 0
    for triple, count in _rows(path):
        size += 1
        if triple:
            first, relation, second = triple
            (classes[first] if relation == IS_A else objects[relation])[second] += count
    if not size:
        raise StsError(f"The count table {path} is empty. Fetch it again, or use the default table.")
    if not objects and path != DEFAULT_TABLE:
        objects = load_counts().objects
    return Counts(dict(objects), dict(classes), tuple(band * min(1, size / REVERB_ROWS) for band in BANDS))


def load_counts(path: str | Path | None = None) -> Counts:
    """The default table, or the one at `path`, with the paper's bands scaled to its number of rows.

    A table without verbs, as the Hearst counts are, borrows those of the default table.
    """
    table = Path(path).expanduser().resolve() if path else DEFAULT_TABLE
    return _read(table, table.stat().st_mtime_ns if table.is_file() else 0)
