"""A user's table of pairs: which columns hold the sentences and the gold scores."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pandas as pd

from stslib.corpora.cells import is_blank, number, opened, read_cells
from stslib.corpora.pairs import SENTENCES, complete
from stslib.errors import StsError

Rows = dict[int, list[Any]]  # by line number

STEMS = ("sentence", "sent", "text", "s", "question", "q", "phrase", "string")
SENTENCE_NAMES = [
    *((stem + a, stem + b) for stem in STEMS for a, b in ("12", "ab")),
    *((f"first{stem}", f"second{stem}") for stem in ("sentence", "text", "")),
    ("premise", "hypothesis"),
    ("reference", "hypothesis"),
    ("reference", "candidate"),
    ("source", "target"),
    ("left", "right"),
    ("a", "b"),
]
STSB_COLUMNS = ["genre", "file", "year", "number", "score", "sentence1", "sentence2"]
TITLE_ROWS = 20  # how far down a header is looked for


class Table(NamedTuple):
    """A user's rows as they were, indexed by line number, and the places of the two sentence columns."""

    name: str
    rows: pd.DataFrame
    first: int
    second: int

    def pairs(self) -> pd.DataFrame:
        """The two sentences of each row. A text past the limit is refused, by its line."""
        texts = self.rows.iloc[:, [self.first, self.second]].map(lambda cell: "" if is_blank(cell) else str(cell))
        pairs = texts.set_axis(SENTENCES, axis=1)
        complete(pairs, lambda row: f"{self.name}, line {self.rows.index[row]}")
        return pairs.reset_index(drop=True)

    def incomplete(self) -> pd.Index:
        """The lines that have a missing sentence."""
        return self.rows.index[~complete(self.pairs())]


def missing_message(count: int, line: int | None) -> str:
    """What to say of the rows with a missing sentence, of which the first is at `line`."""
    return f"Rows left unscored for a missing sentence: {count:,}, from line {line}." if count else ""


def read_table(path: str | Path, columns: Sequence[str] | None = None) -> Table:
    """Read a whole file, or standard input for `-`.

    `columns` gives the two sentence columns by their names or, in a file without a header, by number from 1.
    """
    with opened(path) as file:
        return next(read_pieces(file, path, columns))


def read_pieces(
    file: IO[bytes], path: str | Path, columns: Sequence[str] | None = None, size: int | None = None
) -> Iterator[Table]:
    """An `opened` file as tables of `size` rows. The first of them settles the columns."""
    if columns and (len(columns) != 2 or plain(columns[0]) == plain(columns[1])):
        raise StsError(f"The sentence columns are given as {list(columns)}. Give two different ones.")
    name = "standard input" if path == "-" else str(path)
    lines = read_cells(file, name)
    rows = dict(islice(lines, size))
    if not rows:
        raise StsError(f"{name} is empty. Give two columns of sentences.")
    table = _first_piece(name, rows, columns)
    header = next((row for line, row in reversed(rows.items()) if line not in table.rows.index), [])
    yield table
    while rows := dict(islice(lines, size)):
        names = list(table.rows.columns)
        yield table._replace(rows=_frame(_body(name, rows, header, len(names)), names))


def _first_piece(name: str, rows: Rows, columns: Sequence[str] | None) -> Table:
    wanted = [(plain(columns[0]), plain(columns[1]))] if columns else SENTENCE_NAMES
    for line in list(rows)[:TITLE_ROWS]:
        names = [plain(cell) for cell in rows[line]]
        if found := next((pair for pair in wanted if set(pair) <= set(names)), None):
            if any(names.count(column) > 1 for column in found):
                raise StsError(f"{name}, line {line}: two columns have the same name. Rename one.")
            return _under_header(name, rows, line, names.index(found[0]), names.index(found[1]))
    if columns and not all(column.isdecimal() for column in columns):
        raise StsError(f"{name} has no columns named {' and '.join(columns)}. It begins: {_beginning(rows)}.")
    return _without_known_header(name, rows, [int(column) - 1 for column in columns or ()])


def plain(name: Any) -> str:
    """A column's name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(name).lower())


def _beginning(rows: Rows) -> str:
    return ", ".join(repr(str(cell)[:30]) for cell in next(iter(rows.values()))[:8])


def _frame(rows: Rows, names: list[Any]) -> pd.DataFrame:
    cells = [(row + [""] * len(names))[: len(names)] for row in rows.values()]
    return pd.DataFrame(cells, index=list(rows), columns=names, dtype=object)


def _width(row: list[Any]) -> int:
    return max(i for i, cell in enumerate(row, 1) if not is_blank(cell))


def _body(name: str, rows: Rows, header: list[Any], width: int) -> Rows:
    for n, row in rows.items():
        if len(row) > width and _width(row) > width:
            raise StsError(
                f"{name}, line {n} has {_width(row)} cells in a table of {width} columns. "
                "Put a cell that holds the delimiter in quotation marks."
            )
    return {n: row for n, row in rows.items() if row != header}  # joined files repeat their header


def _under_header(name: str, rows: Rows, line: int, first: int, second: int) -> Table:
    header = rows[line]
    body = _body(name, {n: row for n, row in rows.items() if n > line}, header, len(header))
    names = ["" if cell is None else cell for cell in header[: max(map(_width, [header, *body.values()]))]]
    return Table(name, _frame(body, names), first, second)


def _without_known_header(name: str, rows: Rows, given: list[int]) -> Table:
    width = max(map(_width, rows.values()))
    table = _frame(rows, [f"column{i + 1}" for i in range(width)])
    numbers = table.map(lambda cell: is_blank(cell) or number(cell) is not None)
    numeric = numbers.iloc[1:].all() if len(table) > 1 else numbers.all()
    texts = np.flatnonzero(~(numeric & table.map(lambda cell: not is_blank(cell)).any())).tolist()
    texts = [i for i in texts if not table.iloc[:, i].map(is_blank).all()]
    names = list(table.columns)
    if given:
        if not all(0 <= i < width for i in given):
            raise StsError(f"{name} has {width} columns. Give two column numbers from 1 to {width}.")
        texts = given
    elif width >= len(STSB_COLUMNS) and numbers.iloc[:, 3:5].all(axis=None) and {5, 6} <= set(texts):
        return Table(name, table.set_axis(STSB_COLUMNS + names[len(STSB_COLUMNS) :], axis=1), 5, 6)
    elif re.match(r"STS.*\.input\.", Path(name).name):  # 2016 adds two columns of sources
        texts = texts[:2]
    elif len(texts) == 2 and _one_is_labels(table.iloc[:, texts]):
        texts = []
    elif len(texts) == 2 and (numeric & ~numbers.iloc[0]).any():  # a name above a column of numbers
        return _under_header(name, rows, table.index[0], *texts)
    elif len(texts) == 2 and len(table) > 1 and not numeric.any() and _could_be_names(table.iloc[:, texts]):
        texts = []
    if len(texts) != 2:
        raise StsError(
            f"Cannot tell which two columns of {name} hold the sentences. It begins: {_beginning(rows)}. "
            "Name them sentence1 and sentence2, or give --columns with their names, or numbers if there is no header."
        )
    names[texts[0]], names[texts[1]] = "sentence1", "sentence2"
    if len(others := [i for i in np.flatnonzero(numeric) if i not in texts]) == 1:
        names[others[0]] = "score"
    return Table(name, table.set_axis(names, axis=1), *texts)


def _one_is_labels(texts: pd.DataFrame) -> bool:
    """Whether one column reads as ids or classes beside one of sentences: many rows, and never a second word."""
    spaced = texts.iloc[1:].map(lambda cell: len(str(cell).split()) > 1).sum()
    return bool(spaced.min() == 0 and spaced.max() >= 3)


def _could_be_names(texts: pd.DataFrame) -> bool:
    """Whether the first row reads as a header above sentences: a word or two in each cell, and no full stop."""
    short = texts.map(lambda cell: re.fullmatch(r"[\w-]+( [\w-]+)?", str(cell).strip()) is not None)
    return bool(short.iloc[0].all() and not short.all(axis=None))
