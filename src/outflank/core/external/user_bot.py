"""The `python:` player of both games: a user's own class, which needs only `choose`."""

import copy
import dataclasses
import os
import sys
from abc import abstractmethod
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from outflank.core.digests import file_digest
from outflank.core.errors import BadInput, OutflankError, excerpt
from outflank.core.external import bot_host, idle_hosts
from outflank.core.external.dependencies import sources
from outflank.core.external.outside import OutsidePlayer
from outflank.core.player import Move, Position, option
from outflank.core.program import EngineFault, Program
from outflank.core.search import NO_LIMIT, Choice, Control, Limit

LOAD_SECONDS = 120
"""For importing the user's file, which may load a model."""
_TRIAL = Limit(time=0.1, depth=1, nodes=100)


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
        self.file = Path(self.path).expanduser().absolute()
        if self.kind is None and not self.file.is_file():
            raise BadInput(f"python: there is no file {excerpt(self.path, 200)}")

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

    def budget(self, position: Position, limit: Limit) -> Limit:
        self.require_turn(position)
        return super().budget(position, limit)

    def files(self) -> set[Path]:
        """List its modules, and the files that a new process reads up to its first move."""
        if self.kind:
            return set()
        used, patience = set(), self.timeout + LOAD_SECONDS
        # A fault is the games' business. Here it only ends the list.
        with suppress(EngineFault), closing(self._start(bot_host.WATCH)) as host:
            used = _ask(host, "files_used", seconds=patience)
            with suppress(EngineFault):
                _ask(host, "begin", self.seed, seconds=patience)
                _ask(host, "choose", self.sample(), _TRIAL, seconds=self.timeout)
            used = _ask(host, "files_used", seconds=patience)
        return used | sources(self.file)

    def fingerprint(self) -> str:
        return bot_host.Host(self.kind).fingerprint() if self.kind else super().fingerprint()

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
        reply = _exchange(host, (method, arguments), seconds)
        self._host = host
        return _unless_error(reply)

    def close(self) -> None:
        host, self._host = self._host, None
        if isinstance(host, Program):
            idle_hosts.keep(self._version, host)

    def _child(self) -> Program:
        modules = {file: file_digest(file) for file in sources(self.file)}
        self._version = self.file, self.class_, frozenset(modules.items())
        return idle_hosts.take(self._version) or self._start()

    def _start(self, *options: str) -> Program:
        if os.environ.get(bot_host.LOADING) == str(self.file):
            raise BadInput('it plays itself when imported: use `if __name__ == "__main__":`')
        script = "-P", "-u", "-m", bot_host.__name__, str(self.file), self.class_, *options
        host = Program([sys.executable, *script], show_errors=True)
        _unless_error(_exchange(host, self.sample(), self.timeout + LOAD_SECONDS))
        return host


def _ask(host: Program, method: str, *arguments: object, seconds: float) -> Any:
    return _unless_error(_exchange(host, (method, arguments), seconds))


def _exchange(host: Program, request: object, seconds: float) -> object:
    host.send(bot_host.encode(request), seconds=seconds)
    return bot_host.decode(host.receive())


def _unless_error(reply: object) -> object:
    if isinstance(reply, OutflankError):
        raise reply
    return reply
