"""Many tasks at once: in worker processes on this machine's cores, or on a Dask cluster."""

import gc
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any
from uuid import uuid4

from stslib.errors import StsError

Jobs = int | str  # tasks at a time, with -1 for one to a core; or the address of a Dask scheduler

WORKER_BYTES = 2 * 10**9  # what a worker with torch and spaCy may need
IDLE_SECONDS = 30  # after which a worker leaves, and gives that back
CONNECT_SECONDS = 10
RARE_COLLECTIONS = 5_000, 10, 1_000  # young objects are still searched often: Keras leaves its tensors in cycles


def cores() -> int:
    """As many as OMP_NUM_THREADS allows. joblib and Dask set it in their workers."""
    import joblib

    allowed = os.environ.get("OMP_NUM_THREADS", "")
    return min(joblib.cpu_count(), int(allowed)) if allowed.isdigit() and int(allowed) else int(joblib.cpu_count())


def worker_count(jobs: int = -1) -> int:
    """`jobs` or, for -1, one for each core that has memory free. -2 leaves a core out, and so on."""
    import joblib
    import psutil

    if jobs == 0:
        raise StsError("jobs is 0. Give at least 1, or -1 for one to each core.")
    if jobs > 0:
        return jobs
    free = psutil.virtual_memory().available
    for waiting in psutil.Process().children():  # workers of an earlier call, which serve again
        with suppress(psutil.Error):
            free += waiting.memory_info().rss
    return int(max(1, min(joblib.cpu_count() + 1 + jobs, free // WORKER_BYTES)))


@contextmanager
def rare_collections() -> Iterator[None]:
    """Make Python search all its objects for garbage seldom. With spaCy and WordNet loaded, that takes a second."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*RARE_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _numbered(number: int, work: Callable[[Any], Any], task: Any) -> tuple[int, Any]:
    return number, work(task)


def as_finished(work: Callable[[Any], Any], tasks: Sequence[Any], jobs: Jobs) -> Iterator[tuple[int, Any]]:
    """The place of each task and the result of `work` on it, as they finish. They start in the order given."""
    return _on_cluster(work, tasks, jobs) if isinstance(jobs, str) else _on_cores(work, tasks, worker_count(jobs))


def _on_cores(work: Callable[[Any], Any], tasks: Sequence[Any], workers: int) -> Iterator[tuple[int, Any]]:
    if min(workers, len(tasks)) < 2:
        yield from enumerate(map(work, tasks))
        return
    import joblib
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    config = joblib.parallel_config("loky", inner_max_num_threads=1, idle_worker_timeout=IDLE_SECONDS)
    with config:
        parallel = joblib.Parallel(workers, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "A worker stopped")  # joblib renews one that has grown, and loses nothing
        warnings.filterwarnings("ignore", r"\d+ tasks ")  # and says so when the caller stops early
        try:
            yield from parallel(joblib.delayed(_numbered)(n, work, task) for n, task in enumerate(tasks))
        except TerminatedWorkerError as error:
            raise StsError("A worker was killed, perhaps for lack of memory. Lower jobs or OMP_NUM_THREADS.") from error


@contextmanager
def cluster(address: str) -> Iterator[Any]:
    """A client of the Dask scheduler at `address`. Its workers must have this stslib, so that results are equal."""
    from stslib.provenance import versions

    try:
        import distributed
    except ImportError as error:
        raise StsError("A cluster needs Dask. In a clone of stslib, run: pip install '.[cluster]'") from error
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise StsError(f"No Dask scheduler answers at {address!r}. Give an address like tcp://host:8786.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            found = client.run(versions)
        except TimeoutError as error:
            raise StsError(f"The cluster at {address} has no workers. Start some with dask worker.") from error
        except ImportError as error:
            raise StsError(f"A worker at {address} lacks stslib. Install it there and on the scheduler.") from error
        for worker, theirs in found.items():
            shared = theirs.keys() & versions().keys() - {"python"}
            if other := [name for name in shared if theirs[name] != versions()[name]]:
                raise StsError(f"The worker {worker} differs in {min(other)}. Install the same stslib and libraries.")
        yield client


def check_jobs(jobs: Jobs) -> None:
    """Refuse a number or a cluster that cannot serve, before any long work."""
    if isinstance(jobs, str):
        with cluster(jobs):
            return
    worker_count(jobs)


def _on_cluster(work: Callable[[Any], Any], tasks: Sequence[Any], address: str) -> Iterator[tuple[int, Any]]:
    if not tasks:
        return
    with cluster(address) as client, warnings.catch_warnings():
        from distributed import KilledWorker, as_completed

        warnings.filterwarnings("ignore", "Sending large graph")  # a fit's inputs, which would be sent in any case
        running, waiting = as_completed(loop=client.loop), enumerate(tasks)

        def fill() -> None:
            """Two tasks for each worker. All of them at once could exhaust the scheduler's memory."""
            for n, task in islice(waiting, max(0, 2 * max(1, len(client.nthreads())) - running.count())):
                running.add(client.submit(partial(_numbered, n, work, task), key=f"stslib-{uuid4().hex}", priority=-n))

        try:
            fill()
            for future in running:
                yield future.result()
                fill()
        except KilledWorker as error:
            raise StsError(f"Workers at {address} died, perhaps for lack of memory. Give each 4 GB.") from error
