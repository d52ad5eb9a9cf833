"""Players as a request may have them: none from outside, and none that takes the whole machine."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from outflank.core.concurrency.workers import core_count
from outflank.core.errors import BadInput
from outflank.core.game import roster
from outflank.core.player import Player
from outflank.web.jobs.searches import Search
from outflank.web.jobs.warmup import WARMUP

MOVE_MEGABYTES = 16
ANALYSIS_MEGABYTES = 64
KEPT_PLAYERS = 16

CEILINGS = {"threads": core_count(), "memory": 256}
"""The options that claim the machine, which the page leaves to the server."""


def analyst(game: str) -> str:
    """Name the player that gives a game's hints and analysis."""
    return roster(game).analyst


def parse_spec(game: str, spec: str) -> tuple[type[Player[Any, Any]], dict[str, Any]]:
    """Check a spec from a request, and return its class and the options that it sets."""
    kind, options = roster(game).parse(spec, outside=False)
    for name, most in CEILINGS.items():
        if (options.get(name) or 0) > most:
            raise BadInput(f"{kind.name}: {name} must be at most {most} here, got {options[name]}")
    return kind, options


def create_player(
    game: str,
    spec: str,
    search: Search | None = None,
    *,
    memory: int = ANALYSIS_MEGABYTES,
    **defaults: Any,
) -> Any:
    """Build a player for one request, waiting until it has been compiled.

    `defaults`, such as `seed`, fill the options that the spec leaves out.
    """
    kind, _ = parse_spec(game, spec)
    WARMUP.wait(game, kind.name, search.check if search else lambda: None)
    return roster(game).create(spec, outside=False, memory=memory, **defaults)


class Pool:
    """The players of the latest games, so that a search finds its table as the last one left it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._idle: OrderedDict[Hashable, Player[Any, Any]] = OrderedDict()
        self._lock = threading.Lock()

    @contextmanager
    def lend(
        self, seat: Hashable, game: str, spec: str, search: Search | None, seed: int | None = None
    ) -> Iterator[Any]:
        """Yield the player that last had `seat`, or a new one. Nobody else has it meanwhile."""
        key = seat, game, spec
        with self._lock:
            player = self._idle.pop(key, None)
        player = player or create_player(game, spec, search, memory=MOVE_MEGABYTES, seed=seed)
        try:
            yield player
        except BaseException:
            player.close()
            raise
        with self._lock:
            spare = self._idle.pop(key, None)  # another request for this seat may have made one
            self._idle[key] = player
            if len(self._idle) > self._size:
                _, spare = self._idle.popitem(last=False)
        if spare:
            spare.close()


POOL = Pool(KEPT_PLAYERS)
