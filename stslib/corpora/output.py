"""Writing a user's rows back, so that their text stays text."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stslib.corpora.cells import FORMULA, number
from stslib.errors import StsError
from stslib.files import atomic


def with_scores(rows: pd.DataFrame, scores: dict[str, np.ndarray]) -> pd.DataFrame:
    """The rows with a new column for each set of scores. No column of the user's is replaced."""
    rows = rows.copy()
    for wanted, values in scores.items():
        column = wanted
        while column in rows.columns:
            column += "_new"
        if column != wanted:
            print(f"The input's own {wanted} column is kept; the scores are in {column}.", file=sys.stderr)
        rows[column] = values.round(6)
    return rows


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write xlsx, JSON Lines or TSV by the file's ending, and CSV for any other."""
    with atomic(path) as draft:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(table, draft)
        elif path.suffix.lower() in (".jsonl", ".ndjson"):
            if table.columns.has_duplicates:
                raise StsError("JSON Lines cannot hold two columns of one name. Rename one, or write CSV.")
            records = table.astype(object).where(table.notna(), None).to_dict("records")
            draft.write_text("".join(json.dumps(r, ensure_ascii=False, default=str) + "\n" for r in records), "utf-8")
        else:
            guarded = table.map(_guard).rename(columns=_guard)
            guarded.to_csv(draft, index=False, sep="\t" if path.suffix.lower() == ".tsv" else ",")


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
