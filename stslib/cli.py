"""The `stslib` command. Libraries are imported by the subcommand that needs them, so that `--help` is instant."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from stslib import DEFAULT_SYSTEM, StsError


def score(options: argparse.Namespace) -> None:
    """Score the pairs in a file: its rows, with a similarity column from 0 to 5."""
    import numpy as np

    from stslib.corpora.output import write_table
    from stslib.corpora.pairs import complete
    from stslib.corpora.tables import read_table
    from stslib.files import atomic
    from stslib.systems import load

    table, output = read_table(options.file, options.columns), options.output
    if output and output.exists() and _is_input(output, options.file):
        raise StsError(f"{output} is the input file. Give another name to -o.")
    if output and output.exists() and not output.is_file():
        raise StsError(f"{output} is not a plain file. Give a file's name to -o, or leave -o out to print.")
    pairs = table.pairs()
    if len(missing := table.rows.index[~complete(pairs)]):
        print(f"Rows left unscored for a missing sentence: {len(missing)}, from line {missing[0]}.", file=sys.stderr)
    scores = load(options.system).predict(pairs)
    if options.format == "semeval":
        text = "".join("\n" if np.isnan(value) else f"{value:.6f}\n" for value in scores)
        if output:
            with atomic(output) as draft:
                draft.write_text(text, "utf-8")
            return
    else:
        column = "similarity"
        while column in table.rows.columns:
            print(f"The input's own {column} column is kept; the scores are in {column}_new.", file=sys.stderr)
            column += "_new"
        rows = table.rows.assign(**{column: scores.round(6)})
        if output:
            write_table(rows, output)
            return
        text = rows.to_csv(index=False, lineterminator="\n")
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


def _is_input(output: Path, file: str) -> bool:
    given = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).expanduser().stat()
    return os.path.samestat(given, output.stat())


def explain(options: argparse.Namespace) -> None:
    """Show how the rule-based system scores one pair."""
    from stslib.systems import load

    system = load(options.system)
    if not hasattr(system, "explain"):
        raise StsError(f"{system.name} gives no explanations. Choose rules or rules-tuned.")
    print(system.explain(options.first, options.second))


def run(options: argparse.Namespace) -> None:
    """Run notebooks through papermill, in order, into a new run folder with an HTML report."""
    from stslib.running.runner import run_notebooks

    run_notebooks(options.notebooks, dict(options.parameter), options.runs)


def parser() -> argparse.ArgumentParser:
    """The subcommands and their options."""
    top = argparse.ArgumentParser(prog="stslib", description="Semantic textual similarity, from 0 to 5.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    parsers = {}
    for action in (score, explain, run):
        parsers[action] = commands.add_parser(action.__name__, help=action.__doc__, description=action.__doc__)
        parsers[action].set_defaults(action=action)

    add = parsers[score].add_argument
    add("file", metavar="FILE", help="CSV, TSV, xlsx or JSON Lines; - for standard input")
    add("--system", default=DEFAULT_SYSTEM, help="a system's name, or a saved folder (default: %(default)s)")
    add("-o", "--output", type=Path, metavar="OUT", help="a .csv, .tsv, .xlsx or .jsonl file (default: print CSV)")
    add("--format", choices=["table", "semeval"], default="table", help="semeval: only one score to a line")
    add("--columns", nargs=2, metavar=("FIRST", "SECOND"), help="the sentence columns; numbers if there is no header")

    add = parsers[explain].add_argument
    add("first", help="a sentence")
    add("second", help="another sentence")
    add("--system", default="rules", help="rules (default), rules-tuned, or a saved folder")

    add = parsers[run].add_argument
    add("notebooks", nargs="*", metavar="NOTEBOOK", help="such as 04, lstm or a path (default: all)")
    add("-p", "--parameter", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"), help="repeatable")
    add("--runs", type=Path, default=Path("runs"), metavar="FOLDER", help="holds the run folders (default: runs)")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. A problem that the user can mend is one line on standard error, and exit status 1."""
    options = parser().parse_args(arguments)
    try:
        options.action(options)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (StsError, OSError) as error:
        print(f"stslib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("stslib: interrupted.", file=sys.stderr)
        return 130
    return 0
