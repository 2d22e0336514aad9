"""`stslib score`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from stslib.corpora.cells import opened
from stslib.corpora.output import free_name, write_pieces
from stslib.corpora.tables import Table, missing_message, read_pieces
from stslib.errors import StsError
from stslib.files import atomic, check_writable
from stslib.progress import progress
from stslib.systems import System, load

PIECE = 10_000  # rows held at a time
XLSX_ROWS = 2**20 - 1


def main(options: Namespace) -> None:
    """Write the input's rows with their scores, or the scores alone. The whole file is checked before any is scored."""
    output = options.output
    with opened(options.file) as file:
        if output:
            _check_output(output, options.file)
        rows = _count(read_pieces(file, options.file, options.columns, PIECE))
        if output and output.suffix.lower() == ".xlsx" and rows > XLSX_ROWS:
            raise StsError(f"There are {rows:,} rows, and xlsx holds {XLSX_ROWS:,}. Write CSV instead.")
        pieces = _scored(read_pieces(file, options.file, options.columns, PIECE), load(options.system), rows)
        if not output:
            _write_text(pieces, options.format, sys.stdout.buffer)
        elif options.format == "table":
            write_pieces(pieces, output)
        else:
            with atomic(output) as draft, draft.open("wb") as target:
                _write_text(pieces, options.format, target)


def _count(tables: Iterable[Table]) -> int:
    """The number of rows. Those with a missing sentence are reported."""
    rows, missing, first = 0, 0, None
    for table in tables:
        lines = table.incomplete()
        rows, missing, first = rows + len(table.rows), missing + len(lines), first or next(iter(lines), None)
    if missing:
        print(missing_message(missing, first), file=sys.stderr)
    return rows


def _scored(tables: Iterable[Table], system: System, rows: int) -> Iterator[pd.DataFrame]:
    column = ""
    with progress(None, rows, f"Scoring with {system.name}") as bar:
        for table in tables:
            column = column or free_name(table.rows.columns, "similarity")
            yield table.rows.assign(**{column: system.predict(table.pairs(), bar).round(6)})


def _write_text(pieces: Iterable[pd.DataFrame], format_: str, target: IO[bytes]) -> None:
    for n, piece in enumerate(pieces):
        if format_ == "semeval":
            text = "".join("\n" if np.isnan(value) else f"{value:.6f}\n" for value in piece.iloc[:, -1])
        else:
            text = piece.to_csv(header=n == 0, index=False, lineterminator="\n")
        target.write(text.encode())
        target.flush()


def _check_output(output: Path, file: str) -> None:
    """Refuse before the work, not after it."""
    if output.exists():
        given = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).expanduser().stat()
        if os.path.samestat(given, output.stat()):
            raise StsError(f"{output} is the input file. Give another name to -o.")
        if not output.is_file():
            raise StsError(f"{output} is not a plain file. Give a file's name to -o, or leave -o out to print.")
    check_writable(output.parent)
