"""Matches, tournaments and ratings, for any game that has a `GameSpec`. Start at `contest`."""

from typing import Any

from outflank.arena.contest import Contest
from outflank.arena.play import GameResult
from outflank.arena.results import Results, Standing
from outflank.arena.tally import Tally

__all__ = ["Contest", "GameResult", "Results", "Standing", "Tally", "match", "tournament"]


def match(game: str, first: str | type, second: str | type, **options: Any) -> Tally:
    """Play a match, and return its totals for the first player. The options are `Contest`'s."""
    return Contest(game, [first, second], **options).run().tallies[0]


def tournament(game: str, *players: str | type, **options: Any) -> list[Standing]:
    """Play a round robin, and return the standings, best first. The options are `Contest`'s."""
    return Contest(game, players, **options).run().standings()
