"""The `python:` player of both games: a user's own class, which needs only `choose`."""

import copy
import dataclasses
import inspect
import os
import sys
import threading
from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from outflank.core.errors import BadInput, OutflankError, excerpt
from outflank.core.external import bot_host
from outflank.core.external.outside import OutsidePlayer, file_digest
from outflank.core.player import Move, Position, option
from outflank.core.program import Program
from outflank.core.search import NO_LIMIT, Choice, Control, Limit

LOAD_SECONDS = 120
"""For importing the user's file, which may load a model."""
IDLE_SECONDS = 5

# Starting Python and importing a bot take longer than a quick game, so the next one reuses them.
_idle_hosts: dict[tuple[object, int], tuple[Program, threading.Timer]] = {}


@dataclass(kw_only=True, eq=False)
class UserBot(OutsidePlayer[Position, Move]):
    """A class from a file runs in a child process, where a hang or a crash costs only a game."""

    path: str = option("bot.py", "The file that defines the class")
    class_: str = option("Bot", "The name of the class")
    kind: type | None = None
    """A class to run in this process instead. What it raises is passed on as it is."""
    _host: bot_host.Host | Program | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kind is None:
            self._file = Path(self.path).expanduser().absolute()
            if not self._file.is_file():
                raise BadInput(f"python: there is no file {excerpt(self.path, 200)}")
            self._version = self._file, file_digest(self._file), self.class_

    @abstractmethod
    def require_turn(self, position: Position) -> None:
        """Raise `BadInput` if there is no move to make."""

    @abstractmethod
    def sample(self) -> Position:
        """Return any position that has a move, for a new child process to load the rules with."""

    def choose(
        self, position: Position, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        self.require_turn(position)
        began = perf_counter()
        # A class in this process may scribble on the position that it is given.
        lent = copy.copy(position) if self.kind else position
        choice = self.call("choose", lent, limit, seconds=self.patience(limit))
        move = self.legal_move(position, choice.move)
        try:
            line = tuple(map(self.read_move, choice.pv)) or (move,)
        except BadInput:
            line = (move,)
        return dataclasses.replace(choice, move=move, pv=line, seconds=perf_counter() - began)

    def fingerprint(self) -> str:
        if self.kind is None:
            return file_digest(self._file)
        methods = inspect.getmembers(self.kind, inspect.isfunction)
        with suppress(OSError):  # a class typed at a prompt has no source
            return "".join(inspect.getsource(method) for _, method in methods)
        return ""

    def warm_up(self) -> None:
        if self._host is None:
            self._host = bot_host.Host(self.kind) if self.kind else self._child()
            self.call("begin", self.seed, seconds=self.timeout + LOAD_SECONDS)

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """Call a method of `bot_host.Host`, wherever that runs."""
        self.warm_up()
        host = self._host
        if not isinstance(host, Program):
            return getattr(host, method)(*arguments)
        self._host = None  # unless it answers, it is in no state to be used again
        host.send(bot_host.encode((method, arguments)), seconds=seconds)
        reply = bot_host.decode(host.receive())
        self._host = host
        return _checked(reply)

    def close(self) -> None:
        host, self._host = self._host, None
        if isinstance(host, Program):
            _keep_idle(self._version, host)

    def _child(self) -> Program:
        if host := _take_idle(self._version):
            return host
        if os.environ.get(bot_host.LOADING) == str(self._file):
            raise BadInput('it plays itself when imported: use `if __name__ == "__main__":`')
        script = "-P", "-u", "-m", bot_host.__name__
        host = Program([sys.executable, *script, str(self._file), self.class_], show_errors=True)
        host.send(bot_host.encode(self.sample()), seconds=self.timeout + LOAD_SECONDS)
        _checked(bot_host.decode(host.receive()))
        return host


def end_idle_hosts() -> None:
    """End the child processes that are waiting for another game."""
    for key in list(_idle_hosts):
        _end_idle(key)


def _checked(reply: object) -> object:
    if isinstance(reply, OutflankError):
        raise reply
    return reply


def _keep_idle(version: object, host: Program) -> None:
    key = version, id(host)
    timer = threading.Timer(IDLE_SECONDS, _end_idle, [key])
    timer.daemon = True
    _idle_hosts[key] = host, timer
    timer.start()


def _take_idle(version: object) -> Program | None:
    hosts = (_claim(key) for key in list(_idle_hosts) if key[0] == version)
    return next(filter(None, hosts), None)


def _end_idle(key: tuple[object, int]) -> None:
    if host := _claim(key):
        host.close()


def _claim(key: tuple[object, int]) -> Program | None:
    """Take a host off the idle list. Of several threads that try, one gets it."""
    try:
        host, timer = _idle_hosts.pop(key)
    except KeyError:
        return None
    timer.cancel()
    return host
