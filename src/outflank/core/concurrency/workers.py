"""Run kernels on worker threads, so that a deadline, a cancel or Ctrl-C stops them at once."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from time import perf_counter, sleep
from typing import TypeVar

import numpy as np

from outflank.core.search import Control

Result = TypeVar("Result")

MAX_THREADS = 256
_WAKE_SECONDS = 0.05  # Windows delivers Ctrl-C only between waits
_TICK_SECONDS = 0.016 if sys.platform == "win32" else 0  # a wait there may end this much late
_NAP_SECONDS = 0.0005


class StopFlag:
    """Tells a search to stop. A kernel polls its `address` with `native.threads.should_stop`."""

    def __init__(self) -> None:
        self._word = np.zeros(1, np.int64)

    @property
    def address(self) -> int:
        return self._word.ctypes.data

    def set(self) -> None:
        self._word[0] = 1

    def is_set(self) -> bool:
        return bool(self._word[0])


NEVER_STOP = StopFlag()
"""The flag for a search that runs without `run_search`. Nothing may set it."""


def core_count() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_search(
    work: Callable[[StopFlag, int], Result],
    *,
    seconds: float | None = None,
    threads: int = 1,
    control: Control | None = None,
) -> list[Result]:
    """Call `work(stop, thread)` on each of `threads` threads, and return their results.

    `stop` is set when thread 0 returns, the time is up, the control is cancelled or Ctrl-C arrives.
    """
    stop = StopFlag()
    deadline = perf_counter() + (float("inf") if seconds is None else seconds)
    jobs = []
    with (control or Control()).on_cancel(stop.set):
        try:
            for thread in range(threads):
                jobs.append(_pool(os.getpid()).submit(work, stop, thread))
            while not jobs[0].done() and (left := deadline - perf_counter()) > 0:
                if left > _TICK_SECONDS:
                    wait(jobs[:1], min(left - _TICK_SECONDS, _WAKE_SECONDS))
                else:
                    sleep(min(left, _NAP_SECONDS))  # which has a finer timer
        finally:
            stop.set()
            wait(jobs)
    return [job.result() for job in jobs]


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Return the threads of this process; a forked child has lost its parent's."""
    return ThreadPoolExecutor(4 * MAX_THREADS, thread_name_prefix="search")
