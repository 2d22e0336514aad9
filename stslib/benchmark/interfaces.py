"""A system timed as a user meets it: in a new process, through the function, the command or papermill."""

import os
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil

from stslib.benchmark.workloads import workload
from stslib.corpora.output import write_table
from stslib.errors import StsError
from stslib.files import bundled

KEYS = ["system", "text", "pairs", "interface"]
SAMPLE_SECONDS = 0.02
CALL = """
import sys, pandas as pd, stslib
pairs = pd.read_json("pairs.jsonl", lines=True, dtype=False)
scores = stslib.score(pairs["sentence1"], pairs["sentence2"], sys.argv[1])
pd.DataFrame({"similarity": scores}).to_csv("scores.csv")
"""


class Usage(NamedTuple):
    """From start to exit: the wall time, and the most memory that any one process held."""

    seconds: float
    megabytes: float


def measure(command: list[str], folder: Path) -> Usage:
    """Run a command in a folder, and watch it and the processes that it starts."""
    environment = os.environ | {"JUPYTER_PREFER_ENV_PATH": "1"}
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):  # one of them has just ended
                peak = max(peak, *(own.memory_info().rss for own in [process, *process.children(recursive=True)]))
            with suppress(psutil.TimeoutExpired):
                process.wait(max(SAMPLE_SECONDS, min(0.5, (time.perf_counter() - start) / 100)))
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            raise StsError(f"A timed command failed: {log.read().decode(errors='replace')[-500:]}")
    return Usage(round(seconds, 1), round(peak / 1e6))


def commands(system: str) -> dict[str, list[str]]:
    """For each interface, the command that turns `pairs.jsonl` into `scores.csv`."""
    notebook = str(bundled("notebooks") / "11_your_data.ipynb")
    parameters = ["-p", "data", "pairs.jsonl", "-p", "systems", system, "-p", "output", "."]
    return {
        "function": [sys.executable, "-c", CALL, system],
        "command": [sys.executable, "-m", "stslib", "score", "pairs.jsonl", "--system", system, "-o", "scores.csv"],
        "papermill": [sys.executable, "-m", "papermill", notebook, "out.ipynb", *parameters],
    }


def timed(system: str, interface: str, pairs: pd.DataFrame) -> tuple[Usage, np.ndarray]:
    """What it takes to score the pairs, and the scores."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_table(pairs, folder / "pairs.jsonl")
        usage = measure(commands(system)[interface], folder)
        return usage, pd.read_csv(folder / "scores.csv").iloc[:, -1].to_numpy()


def time_all(
    source: pd.DataFrame,
    systems: Iterable[str],
    texts: Iterable[str],
    sizes: Iterable[int],
    interfaces: Iterable[str],
    kept: Path,
) -> pd.DataFrame:
    """Time each combination that `kept` lacks, and add it there at once. `mean` shows that the interfaces agree."""
    rows = pd.read_csv(kept).to_dict("records") if kept.is_file() else []
    for size, text, system, interface in product(sizes, texts, systems, interfaces):
        cell = dict(zip(KEYS, (system, text, size, interface), strict=True))
        if not any(cell.items() <= row.items() for row in rows):
            usage, scores = timed(system, interface, workload(source, text, size))
            rows.append(cell | usage._asdict() | {"mean": scores.mean().round(4)})
            write_table(pd.DataFrame(rows), kept)
            print(f"{system}, {size:,} {text}, {interface}: {usage.seconds} s", file=sys.stderr)
    return pd.DataFrame(rows)
