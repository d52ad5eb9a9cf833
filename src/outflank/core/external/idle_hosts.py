"""The child processes of users' bots, kept for a moment between games.

Starting Python and importing a bot take longer than a quick game, so the next one reuses them.
"""

import os
import threading
from typing import NamedTuple

from outflank.core.program import Program

IDLE_SECONDS = 5


class _Key(NamedTuple):
    version: object
    process: int
    """A forked child inherits the list, but not the threads that talk to the hosts on it."""
    host: int


_idle: dict[_Key, tuple[Program, threading.Timer]] = {}


def keep(version: object, host: Program) -> None:
    key = _Key(version, os.getpid(), id(host))
    timer = threading.Timer(IDLE_SECONDS, _end, [key])
    timer.daemon = True
    _idle[key] = host, timer
    timer.start()


def take(version: object) -> Program | None:
    """Return a waiting host of this version of a bot, if there is one."""
    return next(filter(None, (_claim(key) for key in list(_idle) if key.version == version)), None)


def end_all() -> None:
    for key in list(_idle):
        _end(key)


def _end(key: _Key) -> None:
    if host := _claim(key):
        host.close()


def _claim(key: _Key) -> Program | None:
    """Take a host off the list. Of several threads that try, one gets it."""
    if key.process != os.getpid() or (entry := _idle.pop(key, None)) is None:
        return None
    host, timer = entry
    timer.cancel()
    return host
