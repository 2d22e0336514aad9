"""Writing a user's rows back, so that their text stays text."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from stslib.corpora.cells import FORMULA, number
from stslib.errors import StsError
from stslib.files import atomic


def free_name(columns: pd.Index, wanted: str) -> str:
    """A name for a new column, so that none of the user's is replaced."""
    name = wanted
    while name in columns:
        name += "_new"
    if name != wanted:
        print(f"The input's own {wanted} column is kept; the scores are in {name}.", file=sys.stderr)
    return name


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write xlsx, JSON Lines or TSV by the file's ending, and CSV for any other."""
    write_pieces([table], path)


def write_pieces(pieces: Iterable[pd.DataFrame], path: Path) -> None:
    """`write_table` for a table that comes a piece at a time. Only xlsx needs it whole."""
    suffix = path.suffix.lower()
    with atomic(path) as draft:
        if suffix == ".xlsx":
            _write_workbook(pd.concat(pieces), draft)
            return
        with draft.open("w", encoding="utf-8", newline="") as file:
            for n, table in enumerate(pieces):
                if suffix in (".jsonl", ".ndjson"):
                    file.writelines(_json_lines(table))
                else:
                    guarded = table.map(_guard).rename(columns=_guard)
                    guarded.to_csv(file, header=n == 0, index=False, sep="\t" if suffix == ".tsv" else ",")


def _json_lines(table: pd.DataFrame) -> list[str]:
    if table.columns.has_duplicates:
        raise StsError("JSON Lines cannot hold two columns of one name. Rename one, or write CSV.")
    records = table.astype(object).where(table.notna(), None).to_dict("records")
    return [json.dumps(record, ensure_ascii=False, default=str) + "\n" for record in records]


def _guard(cell: Any) -> Any:
    """An apostrophe before text that a spreadsheet would compute. The reader takes it off again."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) and number(cell) is None else cell


def _write_workbook(table: pd.DataFrame, path: Path) -> None:
    from openpyxl.utils.exceptions import IllegalCharacterError

    try:
        with pd.ExcelWriter(path, engine="openpyxl") as writer:
            table.to_excel(writer, index=False)
            for row in writer.book.active.iter_rows():
                for cell in row:
                    if isinstance(cell.value, str):
                        cell.data_type = "s"  # not a formula or an error value, whatever it begins with
    except IllegalCharacterError as error:
        raise StsError("A cell holds a control character, which xlsx cannot store. Write CSV instead.") from error
