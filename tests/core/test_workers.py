import math
import threading
import time
from concurrent.futures import wait

import pytest

from outflank import Control
from outflank.core.concurrency import workers
from outflank.core.concurrency.workers import run_search


def spin(stop, thread):
    while not stop.is_set():
        time.sleep(0.001)
    return thread


def test_the_deadline_stops_every_thread():
    assert run_search(spin, seconds=0.01, threads=3) == [0, 1, 2]


def test_helpers_stop_when_the_first_thread_finishes():
    assert run_search(lambda stop, thread: thread and spin(stop, thread), threads=2) == [0, 1]


def test_a_cancel_stops_running_and_later_searches():
    control = Control()
    threading.Timer(0.01, control.cancel).start()
    assert run_search(spin, control=control) == [0]
    assert run_search(lambda stop, thread: stop.is_set(), control=control) == [True]


def test_a_deadline_is_kept_where_waits_tick_coarsely(monkeypatch):
    now, tick, stopped = [0.0], 0.0156, []

    def pass_time(seconds):
        now[0] += seconds

    def coarse_wait(jobs, timeout=None):
        return wait(jobs) if timeout is None else pass_time(math.ceil(timeout / tick) * tick)

    monkeypatch.setattr(workers, "_TICK_SECONDS", 0.016)
    monkeypatch.setattr(workers, "perf_counter", lambda: now[0])
    monkeypatch.setattr(workers, "sleep", pass_time)
    monkeypatch.setattr(workers, "wait", coarse_wait)
    for seconds in (0.002, 0.02, 0.1):
        now[0] = 0
        run_search(spin, seconds=seconds)
        stopped.append(now[0])
    assert stopped == pytest.approx([0.002, 0.02, 0.1])
