"""Independent jobs, run in this process, in local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from outflank.core.errors import BadInput, MissingExtra, OutflankError, excerpt

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_JOBS = 61 if os.name == "nt" else 1024  # Windows waits on at most 63 handles
TASKS_PER_WORKER = 2  # one running and one queued, so that no worker idles
CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60


def run_jobs(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[tuple[Task, Result], None, None]:
    """Yield `(task, function(task))` for every task, as each one finishes.

    One job runs in this process and more run in new ones. `scheduler`, the address of a Dask
    scheduler, replaces both; a task whose Dask worker is lost runs again on another. `function`
    must be importable, and tasks and results must pickle. Tasks are drawn as they are needed.

    An error in a task is raised here. Closing the generator abandons the unfinished tasks, and
    local processes never outlive this one, however it ends.
    """
    if not 1 <= jobs <= MAX_JOBS:
        raise BadInput(f"jobs must be between 1 and {MAX_JOBS}, got {jobs}")
    if scheduler is not None:
        return _on_cluster(function, iter(tasks), scheduler)
    if jobs > 1:
        return _in_processes(function, iter(tasks), jobs)
    return ((task, function(task)) for task in tasks)


def _in_processes(
    function: Callable[[Task], Result], tasks: Iterator[Task], jobs: int
) -> Generator[tuple[Task, Result], None, None]:
    # Forking would copy locks that the search threads hold, and Windows cannot do it.
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _live_while_open, (lifeline,))
    running: dict[Future[Result], Task] = {}
    try:
        while True:
            for task in islice(tasks, jobs * TASKS_PER_WORKER - len(running)):
                with _ctrl_c_held():
                    running[pool.submit(function, task)] = task
            if not running:
                return
            # Ctrl-C does not interrupt an endless wait on Windows.
            for future in wait(running, 0.1, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except BrokenProcessPool as error:
        raise OutflankError(
            "a worker process died: memory ran out, or the calling script does its work outside "
            'an `if __name__ == "__main__":` block'
        ) from error
    finally:
        held_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Delay Ctrl-C. A worker started meanwhile inherits that, so it is deaf while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _live_while_open(lifeline: Connection) -> None:
    """Make this worker exit as soon as its parent closes the lifeline, or dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(
    function: Callable[[Task], Result], tasks: Iterator[Task], scheduler: str
) -> Generator[tuple[Task, Result], None, None]:
    with _connect(scheduler) as client:
        from distributed import KilledWorker, as_completed

        finished: Any = as_completed(loop=client.loop)  # type: ignore[no-untyped-call]
        running: dict[Any, Task] = {}
        while True:
            # Workers come and go, so count them again each time.
            room = max(1, sum(client.nthreads().values())) * TASKS_PER_WORKER - len(running)
            for task in islice(tasks, max(0, room)):
                future = client.submit(function, task, pure=False)
                running[future] = task
                finished.add(future)
            if not running:
                return
            future = next(finished)
            try:
                result = future.result()
            except KilledWorker as error:
                raise OutflankError("every Dask worker that ran one of the jobs died") from error
            yield running.pop(future), result


@contextmanager
def _connect(scheduler: str) -> Iterator[Any]:
    """Yield a Dask client whose cluster has at least one worker."""
    try:
        import distributed
    except ImportError as error:
        raise MissingExtra.named("cluster", "a scheduler") from error
    connect: Any = distributed.Client
    try:
        client = connect(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise BadInput(f"{excerpt(scheduler)} is not an address like tcp://HOST:8786") from error
    except OSError as error:
        raise OutflankError(f"no Dask scheduler answers at {scheduler}") from error
    try:
        try:
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            raise OutflankError(f"the Dask scheduler at {scheduler} has no workers") from error
        yield client
    finally:
        client.close()
