import gc
import os
import socket
import sys
from contextlib import suppress
from types import SimpleNamespace

import distributed
import joblib
import pandas as pd
import psutil
import pytest

import stslib
from stslib import StsError, provenance, workers
from stslib.corpora import load_sample
from stslib.running.runner import run_notebooks
from stslib.systems import load


def local_cluster(**options):
    pages = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    return distributed.LocalCluster(host="127.0.0.1", memory_limit=0, **pages, **options)


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(n_workers=2, threads_per_worker=2) as started:
        yield started.scheduler_address


@pytest.mark.parametrize("system", ["lstm", "tree-lstm"])
def test_a_sweep_gives_the_same_digits_alone_in_processes_and_on_a_cluster(system, cluster):
    pairs, grid = load_sample().iloc[::5], {"hidden_size": [8, 64], "epochs": 2}
    given = pairs["sentence1"], pairs["sentence2"], pairs["gold"], system, grid
    places = {"jobs": 1}, {"jobs": 2}, {"cluster": cluster}
    alone, *others = (stslib.sweep(*given, seeds=2, folds=2, **place) for place in places)
    assert alone.predictions.T.duplicated().sum() == 0
    for other in others:
        pd.testing.assert_frame_equal(other.predictions, alone.predictions, check_exact=True)


def test_a_notebook_trains_on_the_cluster(cluster, tmp_path):
    given = {"corpus": "sample", "retrain": True, "epochs": 1, "hidden_size": 4, "cluster": cluster}
    with distributed.Client(cluster, set_as_default=False) as client, distributed.get_task_stream(client) as stream:
        run = run_notebooks(["04"], given, tmp_path)
    assert len(stream.data) == 2  # the default and the literal reading
    assert load(run / "models/lstm").settings["hidden_size"] == 4


@pytest.mark.parametrize("place", [2, "cluster"])
def test_tasks_run_elsewhere_on_one_thread_and_their_errors_come_back(place, cluster, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    jobs = cluster if place == "cluster" else place
    found = dict(workers.as_finished(lambda n: (n * n, os.getpid(), workers.cores()), range(11), jobs))
    assert [found[n][0] for n in range(11)] == [n * n for n in range(11)]
    assert os.getpid() not in {pid for _, pid, _ in found.values()}
    assert place == "cluster" or {cores for _, _, cores in found.values()} == {1}
    with pytest.raises(StsError, match="no system 'absent'"):
        list(workers.as_finished(load, ["absent", "absent"], jobs))


def test_a_killed_worker_is_one_line():
    with pytest.raises(StsError, match="lack of memory"):
        list(workers.as_finished(os._exit, [1, 1], 2))


def test_a_cluster_with_other_source_is_refused(cluster, monkeypatch):
    monkeypatch.setitem(provenance.versions(), "source", "edited")
    with pytest.raises(StsError, match="differs in source"):
        workers.check_jobs(cluster)


def test_an_absent_empty_or_unusable_cluster_is_refused(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(StsError, match="No Dask scheduler answers"):
            workers.check_jobs(f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    with pytest.raises(StsError, match="No Dask scheduler answers"):
        workers.check_jobs("nonsense://")
    with local_cluster(n_workers=0) as empty, pytest.raises(StsError, match="has no workers"):
        workers.check_jobs(empty.scheduler_address)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(StsError, match=r"\[cluster\]"):
        workers.check_jobs("nonsense://")


@pytest.mark.parametrize(
    ("jobs", "gigabytes", "expected"), [(-1, 64, 8), (-2, 64, 7), (-1, 5, 2), (-1, 1, 1), (6, 1, 6)]
)
def test_the_default_fits_the_cores_and_the_memory(jobs, gigabytes, expected, monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 8)
    monkeypatch.setattr(psutil.Process, "children", lambda _: [])
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=gigabytes * 10**9))
    assert workers.worker_count(jobs) == expected


def test_the_garbage_collector_is_left_as_it_was_found():
    before = gc.get_threshold()
    with suppress(KeyError), workers.rare_collections():
        inside = gc.get_threshold()
        raise KeyError
    assert inside != before
    assert gc.get_threshold() == before
