"""Players as a request may have them: none that takes the whole machine, and none from outside
but those that `outflank serve --player` has named.
"""

import re
import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from outflank.core.concurrency.workers import core_count
from outflank.core.errors import BadInput, excerpt
from outflank.core.game import GAMES, roster
from outflank.core.player import Player
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.searches import Search
from outflank.web.jobs.warmup import WARMUP

MOVE_MEGABYTES = 16
ANALYSIS_MEGABYTES = 64
KEPT_PLAYERS = 16

CEILINGS = {"threads": core_count(), "memory": 256}
"""The options that claim the machine, which the page leaves to the server."""

OWN_PLAYERS: dict[str, dict[str, str]] = {game: {} for game in GAMES}
"""The specs that the command line gave, by their names. No request can change or read one."""

_OWN_PLAYER = re.compile(rf"(?:({'|'.join(GAMES)})/)?(\w[\w .-]{{0,39}}?) *=(.+)", re.DOTALL)


def add_own_player(text: str) -> None:
    """Offer `[GAME/]NAME=SPEC` in that game, or in each that has such a player."""
    if not (found := _OWN_PLAYER.fullmatch(text)):
        example = "Mine=python:path=bot.py"
        raise BadInput(f"write --player as NAME=SPEC, such as {example}, got {excerpt(text)}")
    only, name, spec = found.groups()
    games = [only] if only else GAMES
    kind = spec.partition(":")[0].strip().lower()
    for game in [game for game in games if kind in roster(game).classes()] or games:
        if name.lower() in map(str.lower, (*roster(game).classes(), *OWN_PLAYERS[game])):
            raise BadInput(f"--player: {game.title()} has a player called {excerpt(name)} already")
        roster(game).create(spec).close()
        OWN_PLAYERS[game][name] = spec


def analyst(game: str) -> str:
    """Name the player that gives a game's hints and analysis."""
    return roster(game).analyst


def parse_spec(game: str, spec: str) -> tuple[type[Player[Any, Any]], dict[str, Any]]:
    """Check a spec from a request, and return its class and the options that it sets."""
    if own := OWN_PLAYERS[game].get(spec):
        return roster(game).parse(own)
    kind, options = roster(game).parse(spec, outside=False)
    for name, most in CEILINGS.items():
        if (options.get(name) or 0) > most:
            raise BadInput(f"{kind.name}: {name} must be at most {most} here, got {options[name]}")
    return kind, options


def new_player(game: str, spec: str, **defaults: Any) -> Any:
    """Build the player that a request names, whether or not it has been compiled."""
    own = OWN_PLAYERS[game].get(spec)
    return roster(game).create(own or spec, outside=own is not None, **defaults)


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
    WARMUP.wait(
        game, RULES if kind.outside else kind.name, search.check if search else lambda: None
    )
    return new_player(game, spec, memory=memory, **defaults)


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
        with self._lock:
            player = self._idle.pop((seat, game, spec), None)
        player = player or create_player(game, spec, search, memory=MOVE_MEGABYTES, seed=seed)
        try:
            yield player
        except BaseException:
            player.close()
            raise
        self.keep(seat, game, spec, player)

    def keep(self, seat: Hashable, game: str, spec: str, player: Player[Any, Any]) -> None:
        """Take a player into the pool. An outside one goes last, since it may hold its game."""
        key = seat, game, spec
        with self._lock:
            spare = self._idle.pop(key, None)  # another request for this seat may have made one
            self._idle[key] = player
            if len(self._idle) > self._size:
                spare = self._idle.pop(min(self._idle, key=lambda it: self._idle[it].outside))
        if spare:
            spare.close()


POOL = Pool(KEPT_PLAYERS)
