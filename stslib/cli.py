"""The `stslib` command's options. The work is in `stslib.commands`, imported on use so that `--help` is instant."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from stslib import DEFAULT_SYSTEM, StsError

COMMANDS = {
    "score": "Score the pairs in a file: its rows, with a similarity column from 0 to 5.",
    "evaluate": "Compare systems, or finished outputs, with gold scores. Pairs that were trained on are left out.",
    "train": "Train a system on a file of pairs with gold scores, and save it in a folder.",
    "sweep": "Compare settings of a system on development data, with folds and seeds side by side.",
    "explain": "Show how a system comes to its score for one pair.",
    "run": "Run notebooks through papermill, in order, into a new run folder with an HTML report.",
}
FILE = "CSV, TSV, xlsx, JSON Lines or a SemEval input file; - for standard input"


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _columns(add: Callable[..., Any], gold: bool) -> None:
    add("--columns", nargs=2, metavar=("FIRST", "SECOND"), help="the sentence columns; numbers if there is no header")
    if gold:
        add("--gold-column", metavar="COLUMN", help="the column of gold scores, by name or number")
        add("--gold", type=_path, metavar="FILE", help="a file of gold scores, one line for each pair")


def _parameters(add: Callable[..., Any], meaning: str) -> None:
    add("-p", "--parameter", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"), help=meaning)


def _gold_range(add: Callable[..., Any]) -> None:
    add("--gold-range", nargs=2, type=float, metavar=("LOW", "HIGH"), help="the gold scale, if it is not 0 to 5")


def _runs(add: Callable[..., Any]) -> None:
    add("--runs", type=_path, default=Path("runs"), metavar="FOLDER", help="holds the run folders (default: runs)")


def parser() -> argparse.ArgumentParser:
    """The subcommands and their options."""
    top = argparse.ArgumentParser(prog="stslib", description="Semantic textual similarity, from 0 to 5.")
    commands = top.add_subparsers(required=True, metavar="COMMAND", dest="command")
    parsers = {name: commands.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()}

    add = parsers["score"].add_argument
    add("file", metavar="FILE", help=FILE)
    add("--system", default=DEFAULT_SYSTEM, help="a system's name, or a saved folder (default: %(default)s)")
    add("-o", "--output", type=_path, metavar="OUT", help="a .csv, .tsv, .xlsx or .jsonl file (default: print CSV)")
    add("--format", choices=["table", "semeval"], default="table", help="semeval: only one score to a line")
    _columns(add, gold=False)

    add = parsers["evaluate"].add_argument
    add("data", nargs="?", metavar="DATA", help=f"a corpus, such as 2016, sick or stsb, or a file: {FILE}")
    add("--system", nargs="+", action="extend", help=f"names or saved folders (default: {DEFAULT_SYSTEM})")
    add("--outputs", nargs="+", action="extend", default=[], type=_path, metavar="PATH", help="SemEval output files")
    add("--json", action="store_true", help="print JSON instead of a table")
    _columns(add, gold=True)

    add = parsers["train"].add_argument
    add("file", metavar="FILE", help=FILE)
    add("--system", default=DEFAULT_SYSTEM, help="a trainable system's name (default: %(default)s)")
    add("-o", "--output", type=_path, required=True, metavar="FOLDER", help="where to save it")
    add("--replace", action="store_true", help="replace a system that is saved there")
    _gold_range(add)
    _parameters(add, "a setting of the system, such as -p epochs 5; repeatable")
    _columns(add, gold=True)

    add = parsers["sweep"].add_argument
    add("data", metavar="DATA", help=f"2015, sick-trial, 2012-train, sample, or a file: {FILE}")
    add("--system", default=DEFAULT_SYSTEM, help="a system's name (default: %(default)s)")
    tried = "a setting and the values to try, such as -p epochs 5 10; repeatable"
    add("-p", "--parameter", nargs="+", action="append", default=[], metavar=("NAME", "VALUE"), help=tried)
    add("--seeds", type=int, default=1, help="runs of each combination (default: %(default)s)")
    add("--folds", type=int, help="of the cross-validation (default: 5)")
    add("--dev", metavar="FILE", help="pairs to score, in place of cross-validation")
    add("--jobs", type=int, default=-1, help="fits at a time (default: one for each core)")
    add("--cluster", metavar="ADDRESS", help="a Dask scheduler that runs the fits, such as tcp://host:8786")
    _runs(add)
    _gold_range(add)
    _columns(add, gold=True)

    add = parsers["explain"].add_argument
    add("first", help="a sentence")
    add("second", help="another sentence")
    add("--system", default="rules", help="a system's name, or a saved folder (default: %(default)s)")

    add = parsers["run"].add_argument
    add("notebooks", nargs="*", metavar="NOTEBOOK", help="such as 04, lstm or a path (default: all but 12)")
    _parameters(add, "a notebook parameter; repeatable")
    _runs(add)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. A problem that the user can mend is one line on standard error, and exit status 1."""
    options = parser().parse_args(arguments)
    try:
        importlib.import_module(f"stslib.commands.{options.command}").main(options)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (StsError, OSError) as error:
        print(f"stslib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("stslib: interrupted.", file=sys.stderr)
        return 130
    return 0
