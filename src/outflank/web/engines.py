"""Players as a request may have them: none from outside, and none that takes the whole machine."""

from typing import Any

from outflank.core.concurrency.workers import core_count
from outflank.core.errors import BadInput
from outflank.core.game import roster
from outflank.core.player import Player
from outflank.web.jobs.searches import Search
from outflank.web.jobs.warmup import WARMUP

MOVE_MEGABYTES = 16
ANALYSIS_MEGABYTES = 64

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
