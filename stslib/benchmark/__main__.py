"""`make timings`: every system through every interface, into a run folder. The same command resumes it."""

import argparse
import sys
from pathlib import Path

from stslib.benchmark import interfaces, workloads
from stslib.errors import StsError
from stslib.evaluation.typesetting import markdown
from stslib.running.folders import CHECKPOINTS, RunFolder
from stslib.systems import CLASSES


def main(arguments: list[str] | None = None) -> None:
    """Print the seconds of each combination, and the memory of each system."""
    parser = argparse.ArgumentParser(prog="python -m stslib.benchmark", description=__doc__)
    ways, texts = list(interfaces.commands("")), list(workloads.TEXTS)
    parser.add_argument("--systems", nargs="+", default=list(CLASSES), choices=list(CLASSES))
    parser.add_argument("--texts", nargs="+", default=texts, choices=texts)
    parser.add_argument("--sizes", nargs="+", default=[1, 1_000, 30_000], type=int)
    parser.add_argument("--interfaces", nargs="+", default=ways, choices=ways)
    parser.add_argument("--corpus", default="all", choices=["all", "sample"], help="all: SemEval and SICK")
    parser.add_argument("--runs", default=Path("runs"), type=Path)
    options = vars(parser.parse_args(arguments))
    source, runs = workloads.sentence_pairs(options["corpus"]), options.pop("runs")
    run = RunFolder(runs, [], options)
    (run.path / CHECKPOINTS).mkdir(exist_ok=True)
    wanted = options["systems"], options["texts"], options["sizes"], options["interfaces"]
    timings = interfaces.time_all(source, *wanted, run.path / "tables" / "timings.csv")
    run.finish()
    rows = timings.groupby(["text", "system", "pairs"], sort=False)
    table = rows["seconds"].agg(lambda seconds: " / ".join(map(str, seconds))).unstack(sort=False)
    table = table.rename(columns="{:,}".format)
    table["MB"] = rows["megabytes"].max().groupby(["text", "system"]).max()
    print(f"Seconds, by {' / '.join(options['interfaces'])}\n\n{markdown(table)}\n\nThe results are in {run.path}")


if __name__ == "__main__":
    try:
        main()
    except StsError as error:
        sys.exit(f"stslib: {error}")
