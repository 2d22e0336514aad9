"""A user's file as rows of cells, before any column has a meaning."""

import csv
import io
import json
import re
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

from stslib.errors import StsError

type Rows = dict[int, list[Any]]  # by line number

DELIMITERS = "\t;,|"
FORMULA = re.compile(r"'*[=+\-@]")  # how a cell begins that a spreadsheet would compute, with any guards before it


def read_cells(data: bytes, name: str) -> Rows:
    """The rows that hold anything, from CSV, TSV, JSON Lines or the first sheet of an xlsx workbook."""
    if Path(name).suffix.lower() == ".xlsx":
        rows = _workbook(data, name)
    else:
        text = decode(data, name)
        json_lines = Path(name).suffix.lower() in (".jsonl", ".ndjson") or re.match(r'\s*\{\s*"', text)
        rows = _json_lines(text, name) if json_lines else _delimited(text, name)
    return {line: row for line, row in rows.items() if not all(map(is_blank, row))}


def is_blank(cell: Any) -> bool:
    """Whether a cell holds nothing but white space."""
    return cell is None or not str(cell).strip()


def number(cell: Any) -> float | None:
    """A cell's value if it is a number, with a decimal point or a decimal comma."""
    text = str(cell).strip().replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", text) else None


def read_bytes(path: Path) -> bytes:
    """A file's contents."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise StsError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def decode(data: bytes, name: str) -> str:
    """Text with one kind of line ending."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise StsError(f"{name} is not a text file. Save it as CSV in UTF-8, or as xlsx.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _workbook(data: bytes, name: str) -> Rows:
    import openpyxl

    try:
        sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True).worksheets[0]
    except (zipfile.BadZipFile, KeyError, OSError) as error:
        raise StsError(f"{name} is not a readable xlsx workbook. Save it again, or as CSV.") from error
    return dict(enumerate(map(list, sheet.values), 1))


def _json_lines(text: str, name: str) -> Rows:
    records = {}
    for n, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                records[n] = {**json.loads(line, parse_constant=lambda _: None)}
            except (TypeError, ValueError):
                raise StsError(f"{name}, line {n} is not a JSON object. Give one object to a line.") from None
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    return {0: keys} | {n: [record.get(key) for key in keys] for n, record in records.items()}


def _delimited(text: str, name: str) -> Rows:
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's own way to name the delimiter
        text, delimiter = text[declared.end() - 1 :], declared[1]
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _regularity(text[:50_000], candidate))
    plain = {n: line.split(delimiter) for n, line in enumerate(text.split("\n"), 1)}
    if delimiter == "\t" and not _is_quoted_tsv(text):
        return plain
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
    rows, line = {}, 1
    try:
        for row in reader:
            rows[line] = [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row]
            line = reader.line_num + 1
    except csv.Error:
        raise StsError(
            f"{name}, line {line}: a cell opens with a quotation mark and does not close with one. "
            "Put the cell in quotation marks and double those inside it, or separate the cells with tabs."
        ) from None
    return rows


def _regularity(text: str, delimiter: str) -> float:
    """The share of lines that the delimiter cuts into the usual number of cells. Sentences hold no tabs."""
    unquoted = text if delimiter == "\t" else re.sub(r'(?<![^\n;,| ])"[^"]*(?:""[^"]*)*"(?![^\n;,|])', "x", text)
    counts = [line.count(delimiter) for line in unquoted.split("\n") if line.strip()]
    cut = [count for count in counts if count]
    if delimiter == "\t" and 2 * len(cut) > len(counts):
        return 2.0
    return max(Counter(cut).values(), default=0) / max(len(counts), 1)


def _is_quoted_tsv(text: str) -> bool:
    """Whether a spreadsheet could have written this. If not, as in the STS corpora, quotation marks are text."""
    quoted = re.compile(r'(?<![^\t\n])"[^"]*(?:""[^"]*)*"(?![^\t\n])')
    swallows_rows = any("\t" in cell and "\n" in cell for cell in quoted.findall(text))
    return '"' not in quoted.sub("", text) and not swallows_rows
