import sys

import pandas as pd
import pytest

import stslib
from stslib import StsError
from stslib.benchmark import interfaces, workloads
from stslib.benchmark.__main__ import main


@pytest.mark.parametrize("text", workloads.TEXTS)
@pytest.mark.parametrize("size", [1, 300, 1_000])
def test_a_workload_repeats_no_pair(text, size):
    source = workloads.sentence_pairs("sample")
    pairs = workloads.workload(source, text, size)
    assert len(pairs.drop_duplicates()) == size
    assert size == 1 or pairs.map(len).mean(axis=None) == pytest.approx(
        workloads.TEXTS[text] * source.map(len).mean(axis=None), rel=0.15
    )


def test_the_three_interfaces_give_the_functions_scores(tmp_path, capsys):
    main(["--systems", "cosine", "--texts", "short", "--sizes", "20", "--corpus", "sample", "--runs", str(tmp_path)])
    timings = pd.read_csv(next(tmp_path.glob("*/tables/timings.csv")))
    pairs = workloads.workload(workloads.sentence_pairs("sample"), "short", 20)
    assert timings["interface"].tolist() == ["function", "command", "papermill"]
    assert timings["mean"].tolist() == pytest.approx([stslib.score(*pairs.T.to_numpy(), "cosine").mean()] * 3, abs=1e-4)
    assert " / ".join(map(str, timings["seconds"])) in capsys.readouterr().out


def test_finished_timings_are_not_repeated(tmp_path, monkeypatch):
    sizes, source = [], workloads.sentence_pairs("sample")

    def timed(system, interface, pairs):
        sizes.append(len(pairs))
        return interfaces.Usage(1, 1), pairs.index.to_numpy()

    monkeypatch.setattr(interfaces, "timed", timed)
    for wanted in ([1], [1, 2]):
        table = interfaces.time_all(source, ["cosine"], ["short"], wanted, ["command"], tmp_path / "timings.csv")
    assert sizes == table["pairs"].tolist() == [1, 2]


def test_a_grandchilds_memory_is_seen_and_a_failure_is_no_timing(tmp_path):
    inner = "import time; held = b'x' * 300_000_000; time.sleep(1)"
    outer = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {inner!r}])"
    assert 300 <= interfaces.measure([sys.executable, "-c", outer], tmp_path).megabytes < 400
    with pytest.raises(StsError, match="ZeroDivisionError"):
        interfaces.measure([sys.executable, "-c", "1 / 0"], tmp_path)
