"""`stslib run`: notebooks through papermill, in dependency order, into one run folder."""

import logging
import os
import sys
import time
from pathlib import Path
from typing import Any

import nbformat
import papermill
import zmq
from nbclient.exceptions import DeadKernelError
from traitlets.config import Config

from stslib.corpora.sources import data_folder
from stslib.errors import StsError
from stslib.files import bundled
from stslib.running import parameters
from stslib.running.folders import REPORT, RunFolder
from stslib.running.report import write_report

BENCHMARK = "12_speed"  # runs only when it is named
HEADLINE_TABLES = "tables/*-beside-*.txt"  # printed as soon as they are made, and at the end of the run
# Without these, worker processes' progress is printed twice, and a clean shutdown is logged as an error.
QUIET_KERNEL = ["--IPKernelApp.capture_fd_output=False", "--IPKernelApp.log_level=CRITICAL"]


def find_notebooks(names: list[str]) -> list[Path]:
    """The notebooks meant by numbers, names or paths, or all. Their numbers are their dependency order."""
    known = sorted(bundled("notebooks").glob("*.ipynb"))
    found = set()
    for name in names:
        aliases = {name.removesuffix(".ipynb").replace("-", "_"), name.zfill(2)}
        matches = [path for path in known if aliases & {path.stem, *path.stem.split("_", 1)}]
        if name.endswith(".ipynb") and Path(name).is_file():
            matches = [Path(name).resolve()]
        if not matches:
            raise StsError(f"There is no notebook {name!r}. Choose from {', '.join(path.stem for path in known)}.")
        found.update(matches)
    return sorted(found or known, key=lambda path: path.name)


def parameter_types(notebook: Path) -> dict[str, Any]:
    """The names and types in a notebook's `parameters` cell."""
    try:
        cells = nbformat.read(notebook, as_version=4).cells
    except (ValueError, nbformat.ValidationError) as error:
        raise StsError(f"{notebook} is not a readable notebook. Open and save it in Jupyter.") from error
    return parameters.declared(next((c.source for c in cells if "parameters" in c.metadata.get("tags", [])), ""))


def plan(notebooks: list[Path], given: dict[str, Any]) -> dict[Path, dict[str, Any]]:
    """Each notebook's share of the given parameters. A name that none of them has is refused."""
    types = {notebook: parameter_types(notebook) for notebook in notebooks}
    parameters.refuse_unknown(given, {name for declared in types.values() for name in declared})
    if "output" in given:
        raise StsError("stslib run sets output to a run folder of its own. Choose where it goes with --runs.")
    return {
        notebook: parameters.convert({name: given[name] for name in given if name in declared}, declared)
        for notebook, declared in types.items()
    }


def run_notebooks(names: list[str], given: dict[str, Any], runs: Path) -> Path:
    """Run the notebooks and write the report. Returns the run folder."""
    notebooks = [notebook for notebook in find_notebooks(names) if names or notebook.stem != BENCHMARK]
    steps = plan(notebooks, given)
    has_corpus = os.environ.get("STSLIB_DATA") or (data_folder() / "sts").is_dir()
    on_sample = not has_corpus and not given.keys() & {"corpus", "retrain"}
    if on_sample and any("corpus" in parameter_types(notebook) for notebook in notebooks):
        print("No corpus is on this machine, so the run uses the bundled sample.", file=sys.stderr)
        given = given | {"corpus": "sample"}
        steps = plan(notebooks, given)
    run = RunFolder(runs, [notebook.stem for notebook in notebooks], given)
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this environment's kernel, not one that the user has installed
    logging.getLogger("papermill").setLevel(logging.ERROR)
    for notebook, values in steps.items():
        output = {"output": str(run.path)} if "output" in parameter_types(notebook) else {}
        printed = set(run.path.glob(HEADLINE_TABLES))
        _execute(notebook, run.path / notebook.name, values | output)
        if notebook != notebooks[-1]:
            _print_tables(set(run.path.glob(HEADLINE_TABLES)) - printed)
    report = run.path / REPORT
    if len(notebooks) > 1 or not report.exists():  # a notebook that runs alone may have written its own
        write_report([run.path / notebook.name for notebook in notebooks], report)
    run.finish()
    _print_tables(set(run.path.glob(HEADLINE_TABLES)))
    print(f"Report: {report}")
    return run.path


def _print_tables(tables: set[Path]) -> None:
    for table in sorted(tables):
        print(f"\n{table.stem}\n{table.read_text('utf-8')}", flush=True)


def _execute(notebook: Path, executed: Path, values: dict[str, Any]) -> None:
    print(f"Running {notebook.stem}", file=sys.stderr)
    start = time.monotonic()
    encrypted = Config({"KernelManager": {"transport_encryption": "auto" if zmq.has("curve") else "disabled"}})
    try:
        result = papermill.execute_notebook(
            notebook,
            executed,
            values,
            progress_bar=False,
            log_output=True,
            stderr_file=sys.stderr,
            config=encrypted,
            extra_arguments=QUIET_KERNEL,
            shutdown_kernel="immediate",  # with any workers that an interruption left
        )
    except papermill.PapermillExecutionError as error:
        cause = error.evalue if error.ename == StsError.__name__ else f"{error.ename}: {error.evalue} (see {executed})"
        raise StsError(f"{notebook.stem}: {cause}") from error
    except DeadKernelError as error:
        raise StsError(
            f"{notebook.stem}: Python was killed, perhaps for lack of memory. Lower jobs, and run again."
        ) from error
    if any(cell.metadata.papermill.status != "completed" for cell in result.cells):
        raise KeyboardInterrupt
    print(f"Finished {notebook.stem} in {time.monotonic() - start:.0f} s", file=sys.stderr)
