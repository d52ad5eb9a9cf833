import threading
import time

from outflank import Control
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
