import itertools
import math
import os
import signal
import socket
import subprocess
import time

import psutil
import pytest

from outflank.core.concurrency import jobs
from outflank.core.concurrency.jobs import run_jobs
from outflank.core.errors import BadInput, OutflankError
from tests.processes import is_gone, started, wait_until

SLEEPERS = """
import time
from outflank.core.concurrency.jobs import run_jobs
try:
    for _ in run_jobs(time.sleep, [0, 600, 600, 600], jobs=2):
        print("running", flush=True)
except KeyboardInterrupt:
    pass
"""


@pytest.mark.parametrize("count", [1, 2])
def test_every_task_comes_back_once_with_its_result(count):
    results = list(run_jobs(math.factorial, range(30), jobs=count))
    assert sorted(results) == [(n, math.factorial(n)) for n in range(30)]


def test_closing_abandons_endless_and_slow_tasks():
    before = set(psutil.Process().children())
    results = run_jobs(time.sleep, itertools.chain([0], itertools.repeat(600)), jobs=2)
    assert next(results) == (0, None)
    workers = [
        p for p in set(psutil.Process().children()) - before if "spawn_main" in str(p.cmdline())
    ]
    results.close()
    assert workers
    assert all(map(is_gone, workers))


def test_an_error_in_a_task_is_raised():
    with pytest.raises(ValueError, match="negative"):
        list(run_jobs(math.factorial, [3, -1], jobs=2))


def test_a_dead_worker_is_a_clear_error():
    with pytest.raises(OutflankError, match="worker process died"):
        list(run_jobs(os._exit, [1], jobs=2))


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["ctrl-c", "kill -9"])
def test_workers_end_with_their_parent_and_say_nothing(how):
    with started("-c", SLEEPERS, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == "running\n"
        children = parent.children(recursive=True)
        os.killpg(parent.pid, signal.SIGINT) if how == "ctrl-c" else parent.kill()
        wait_until(lambda: all(map(is_gone, children)), 30)
        assert len(children) >= 2
        assert "Traceback" not in parent.stderr.read()


def test_a_scheduler_that_is_not_there_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(jobs, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(OutflankError, match="no Dask scheduler answers"):
            list(run_jobs(abs, [1], scheduler=address))
    with pytest.raises(BadInput, match="not an address"):
        list(run_jobs(abs, [1], scheduler="nonsense://"))


def test_no_jobs_is_refused():
    with pytest.raises(BadInput, match="jobs must be between"):
        run_jobs(abs, [1], jobs=0)
