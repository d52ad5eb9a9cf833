"""Helpers for tests that start and kill real processes."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def started(*command, **options):
    """Run a Python command line in a process group of its own, and kill it afterwards."""
    command = [sys.executable, *map(str, command)]
    with psutil.Popen(command, cwd=ROOT, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


@contextmanager
def dask_cluster(folder):
    """Yield the address of a real scheduler on loopback, and its two worker processes."""
    card = folder / "scheduler.json"
    shared = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    shared += "--scheduler-file", card
    worker = "-m", "dask", "worker", "--nthreads", 1, "--no-nanny", "--local-directory", folder
    quiet = {"stderr": subprocess.DEVNULL}
    with (
        started("-m", "dask", "scheduler", "--port", 0, *shared, **quiet),
        started(*worker, *shared, **quiet) as first,
        started(*worker, *shared, **quiet) as second,
    ):
        from distributed import Client

        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, (first, second)
