"""`stslib score`."""

import os
import sys
from argparse import Namespace
from pathlib import Path

import numpy as np

from stslib.corpora.output import with_scores, write_table
from stslib.corpora.tables import read_table
from stslib.errors import StsError
from stslib.files import atomic, check_writable
from stslib.systems import load


def main(options: Namespace) -> None:
    """Write the input's rows with their scores, or the scores alone."""
    table, output = read_table(options.file, options.columns), options.output
    if output:
        _check_output(output, options.file)
    pairs = table.pairs()
    if message := table.missing():
        print(message, file=sys.stderr)
    scores = load(options.system).predict(pairs)
    if options.format == "semeval":
        text = "".join("\n" if np.isnan(value) else f"{value:.6f}\n" for value in scores)
        if output:
            with atomic(output) as draft:
                draft.write_text(text, "utf-8")
            return
    else:
        rows = with_scores(table.rows, {"similarity": scores})
        if output:
            write_table(rows, output)
            return
        text = rows.to_csv(index=False, lineterminator="\n")
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


def _check_output(output: Path, file: str) -> None:
    """Refuse before the work, not after it."""
    if output.exists():
        given = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).expanduser().stat()
        if os.path.samestat(given, output.stat()):
            raise StsError(f"{output} is the input file. Give another name to -o.")
        if not output.is_file():
            raise StsError(f"{output} is not a plain file. Give a file's name to -o, or leave -o out to print.")
    check_writable(output.parent)
