"""The notebooks as users run them. nbval checks their stored outputs; these check the other paths."""

import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import papermill
import pytest

from stslib.corpora import load_split
from stslib.running.runner import BENCHMARK, find_notebooks, parameter_types, run_notebooks
from stslib.systems import BASES, load

ROOT = Path(__file__).parents[2]


@pytest.fixture
def no_corpus(tmp_path, monkeypatch):
    monkeypatch.setenv("STSLIB_DATA", str(tmp_path / "absent"))


@pytest.mark.usefixtures("no_corpus")
def test_every_notebook_runs_on_the_sample_into_one_report(tmp_path):
    run = run_notebooks([], {"corpus": "sample", "retrain": "false"}, tmp_path)
    report = (run / "report.html").read_text("utf-8")
    assert all(f"{notebook.name[:2]} ·" in report for notebook in find_notebooks([]) if notebook.stem != BENCHMARK)
    assert "no benchmark" in report
    assert len(pd.read_csv(run / "predictions/sample/ensemble.csv")) == 300
    assert not (run / "models").exists()


@pytest.mark.usefixtures("corpus")
def test_retraining_at_a_shrunken_size(tmp_path, capfd):
    given = {"retrain": "true", "max_pairs": "60", "epochs": "1", "folds": "2"}
    run = run_notebooks(["06", "05", "04", "03", "02"], given, tmp_path)
    ensemble = load(run / "models/ensemble")
    assert len(ensemble.trained_on) == ensemble.seen(load_split("2016").train).sum() == 60
    for name in BASES:
        assert len(load(run / "models" / name).weights["losses"]) == len(ensemble.base(name).weights["losses"]) == 1
        assert pd.read_csv(run / f"predictions/2016/{name}.csv")["score"].between(0, 5).sum() == 60
    assert capfd.readouterr().err.count("already finished") == len(BASES)  # 06 reuses the fits of 03 to 05
    assert json.loads((run / "run.json").read_text())["finished"]


@pytest.mark.usefixtures("no_corpus")
def test_plain_papermill_refuses_a_mistyped_parameter(tmp_path):
    with pytest.raises(papermill.PapermillExecutionError, match=r"no parameter corpse\. The valid names are corpus"):
        papermill.execute_notebook(find_notebooks(["00"])[0], tmp_path / "out.ipynb", {"corpse": "sample"})


def test_nbval_fails_on_a_changed_result(tmp_path):
    def cell(stored):
        output = nbformat.v4.new_output("stream", text=f"Mean {stored}\n")
        return nbformat.v4.new_code_cell("print('Mean 0.60')", outputs=[output], execution_count=1)

    nbformat.write(nbformat.v4.new_notebook(cells=[cell("0.60"), cell("0.70")]), tmp_path / "changed.ipynb")
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-c",
        ROOT / "pyproject.toml",
        "--noconftest",
        tmp_path / "changed.ipynb",
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "1 failed, 1 passed" in result.stdout
    assert "Mean 0.70" in result.stdout


@pytest.mark.parametrize("path", find_notebooks([]), ids=lambda path: path.stem)
def test_a_notebook_is_stored_executed_and_wholly_checked(path):
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert cells[0].metadata["tags"] == ["parameters"]
    unchecked = [cell for cell in cells if "nbval" in (cell.source + str(cell.metadata)).lower()]
    assert unchecked == (cells[-1:] if path.stem == BENCHMARK else [])  # its timings


@pytest.mark.parametrize("path", find_notebooks([]), ids=lambda path: path.stem)
def test_papermill_knows_every_parameter(path):
    assert papermill.inspect_notebook(path).keys() == parameter_types(path).keys()
