"""A user's file as rows of cells, before any column has a meaning. Text files are read a block at a time."""

import csv
import io
import json
import re
import shutil
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from stslib.errors import StsError

Lines = Iterator[tuple[int, list[Any]]]  # rows with their line numbers

BLOCK = 2**17  # bytes; larger ones fragment the heap
LONGEST_CELL = 5_000  # lines
DELIMITERS = "\t;,|"
FORMULA = re.compile(r"'*[=+\-@]")  # how a cell begins that a spreadsheet would compute, with any guards before it


@contextmanager
def opened(path: str | Path) -> Iterator[IO[bytes]]:
    """A file, or standard input for `-`, that can be read more than once."""
    try:
        file = open(sys.stdin.fileno(), "rb", closefd=False) if path == "-" else Path(path).expanduser().open("rb")  # noqa: SIM115
    except OSError as error:
        raise StsError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    with file:
        if file.seekable() and file.tell() == 0:
            yield file
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                yield copy


def read_cells(file: IO[bytes], name: str) -> Lines:
    """The rows that hold anything, from CSV, TSV, JSON Lines or the first sheet of an xlsx workbook."""
    suffix = Path(name).suffix.lower()
    if suffix == ".xlsx":
        rows = _workbook(file, name)
    elif re.match(r'\s*\{\s*"', start := next(_blocks(file, name), "")) or suffix in (".jsonl", ".ndjson"):
        rows = _json_lines(file, name)
    else:
        rows = _delimited(file, name, start)
    return ((line, row) for line, row in rows if not all(map(is_blank, row)))


def is_blank(cell: Any) -> bool:
    """Whether a cell holds nothing but white space."""
    return cell is None or not str(cell).strip()


def number(cell: Any) -> float | None:
    """A cell's value if it is a number, with a decimal point or a decimal comma."""
    text = str(cell).strip().replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", text) else None


def _blocks(file: IO[bytes], name: str) -> Iterator[str]:
    """The text from the start, with one kind of line ending, in blocks that end at a line and not within quotes."""
    from bs4 import UnicodeDammit

    file.seek(0)
    while data := file.read(BLOCK):
        parts = [data, file.read() if b"\0" in data else file.readline()]  # UTF-16 cannot be cut at a byte
        if sum(part.count(b'"') for part in parts) % 2:
            for line in islice(file, LONGEST_CELL):
                parts.append(line)
                if line.count(b'"') % 2:
                    break
        text = UnicodeDammit(b"".join(parts), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
        if "\0" in text:
            raise StsError(f"{name} is not a text file. Save it as CSV in UTF-8, or as xlsx.")
        yield text.replace("\r\n", "\n").replace("\r", "\n")


def text_lines(file: IO[bytes], name: str) -> Iterator[str]:
    """Each line of the text, with its ending."""
    return (line for block in _blocks(file, name) for line in io.StringIO(block))


def _workbook(file: IO[bytes], name: str) -> Lines:
    import openpyxl

    try:
        sheet = openpyxl.load_workbook(file, data_only=True).worksheets[0]
    except (zipfile.BadZipFile, KeyError, OSError) as error:
        raise StsError(f"{name} is not a readable xlsx workbook. Save it again, or as CSV.") from error
    return enumerate(map(list, sheet.values), 1)


def _records(file: IO[bytes], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for n, line in enumerate(text_lines(file, name), 1):
        if line.strip():
            try:
                yield n, {**json.loads(line, parse_constant=lambda _: None)}
            except (TypeError, ValueError):
                raise StsError(f"{name}, line {n} is not a JSON object. Give one object to a line.") from None


def _json_lines(file: IO[bytes], name: str) -> Lines:
    keys = list(dict.fromkeys(key for _, record in _records(file, name) for key in record))
    yield 0, keys
    yield from ((n, [record.get(key) for key in keys]) for n, record in _records(file, name))


def _delimited(file: IO[bytes], name: str, start: str) -> Lines:
    declared = re.match(r'"?sep=(.)"?\n', start)  # Excel's own way to name the delimiter
    delimiter = declared[1] if declared else max(DELIMITERS, key=lambda mark: _regularity(start[:50_000], mark))
    skipped = 1 if declared else 0
    lines = islice(text_lines(file, name), skipped, None)
    if delimiter == "\t" and not all(map(_is_quoted_tsv, _blocks(file, name))):
        yield from enumerate((line.removesuffix("\n").split("\t") for line in lines), 1 + skipped)
        return
    csv.field_size_limit(2**31 - 1)
    reader, line = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t"), 1 + skipped
    try:
        for row in reader:
            yield line, [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row]
            line = reader.line_num + 1 + skipped
    except csv.Error:
        raise StsError(
            f"{name}, line {line}: a cell opens with a quotation mark and does not close with one. "
            "Put the cell in quotation marks and double those inside it, or separate the cells with tabs."
        ) from None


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
    if '"' not in text:
        return True
    quoted = re.compile(r'(?<![^\t\n])"[^"]*(?:""[^"]*)*"(?![^\t\n])')
    swallows_rows = any("\t" in cell and "\n" in cell for cell in quoted.findall(text))
    return '"' not in quoted.sub("", text) and not swallows_rows
