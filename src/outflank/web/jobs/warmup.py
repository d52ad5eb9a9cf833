"""Gets the engines ready in the background, first the quick ones of the game that is open.

Compiling holds the GIL, so a child process for each game fills the cache, and the server loads each
step from there once the child has finished it.
"""

import gc
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from subprocess import DEVNULL, PIPE
from typing import Any

from outflank.core.errors import OutflankError
from outflank.core.game import GAMES
from outflank.native import cache
from outflank.web.jobs import compiler
from outflank.web.jobs.compiler import COMPILING, Step, steps

POLL_SECONDS = 0.1


@dataclass
class _Progress:
    """How far one game has got."""

    child: "subprocess.Popen[bytes]"
    steps: list[Step] = field(default_factory=list)
    ready: set[str] = field(default_factory=set)
    compiling: bool = False
    ended: bool = False


class Warmup:
    """The progress of each game. Without `children`, there is nothing to wait for."""

    def __init__(self) -> None:
        self._games: dict[str, _Progress] = {}
        self._changed = threading.Condition()
        self._stopped = False
        self._opened = ""

    @contextmanager
    def children(self) -> Iterator[None]:
        """Have the cache filled while the block runs."""
        with suppress(OSError):  # with nowhere at all to write, each process compiles for itself
            cache.root()  # chosen first, so that the children fill the folder that we read
        try:
            for game in GAMES:
                # A fault in a child shows when the server comes to run the same step.
                command = [sys.executable, "-P", "-m", compiler.__name__, game]
                child = subprocess.Popen(command, 0, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
                self._games[game] = _Progress(child)
            yield
        finally:
            self.stop()

    def stop(self) -> None:
        """End the children, and with them every wait."""
        self._stopped = True
        for progress in self._games.values():
            progress.child.kill()

    def follow(self) -> None:
        """Start loading what the children finish.

        The caller's thread does all the importing, since two that import at once can deadlock.
        """
        for game, progress in self._games.items():
            progress.steps = steps(game)
        for game in self._games:
            threading.Thread(target=self._load, args=(game,), daemon=True).start()

    def wait(self, game: str, step: str, check: Callable[[], object] = lambda: None) -> None:
        """Block until a step is ready, calling `check` now and then so that it can give up."""
        progress, self._opened = self._games.get(game), game
        with self._changed:
            while progress and not progress.ended and step not in progress.ready:
                self._changed.wait(POLL_SECONDS)
                check()
        if self._stopped:
            raise OutflankError("the server is stopping")

    def progress(self) -> dict[str, Any] | None:
        """Describe the work that is left, or return None when there is none."""
        games = self._games.values()
        if all(game.ended for game in games):
            return None
        current = [
            next((step.title for step in game.steps if step.name not in game.ready), "")
            for game in games
            if game.compiling
        ]
        return {
            "compiling": list(filter(None, current)),
            "done": sum(len(game.ready) for game in games),
            "total": sum(len(game.steps) for game in games),
        }

    def _load(self, game: str) -> None:
        progress = self._games[game]
        try:
            with progress.child as child:
                assert child.stdin
                assert child.stdout
                for step in progress.steps:
                    while child.stdout.read(1) == COMPILING:
                        progress.compiling = True
                    if self._stopped:
                        return
                    with suppress(OSError):  # a child that has failed leaves the step to us
                        child.stdin.write(f"{self._opened}\n".encode())
                    step.run()
                    with self._changed:
                        progress.ready.add(step.name)
                        self._changed.notify_all()
            gc.collect()
            gc.freeze()  # or each full collection sweeps Numba's objects, and holds up a move
        finally:
            with self._changed:
                progress.ended = True
                self._changed.notify_all()


WARMUP = Warmup()
