"""The level to play next: the one that my recent results make an even match."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from outflank.coach.games.adapter import adapter
from outflank.coach.played import Played, sides_in
from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.core.filter import Filter
from outflank.store import Library

RECENT = 20
"""How many games count."""

_LISTED = 100
_FADING = 0.85
"""What a game counts for beside the next, since people improve."""
_STEP = 1.4
"""The log odds by which a level beats the one below."""
_DOUBT = 0.25
"""How far a newcomer may be from the first level, as a share of all the levels."""
_LONGEST_OPENING = 12
"""A game with more given moves was taken over part way."""


class Suggestion(NamedTuple):
    """A bot, and why."""

    spec: str
    title: str
    reason: str


@checked
def next_opponent(library: Library, game: str) -> Suggestion:
    """Suggest a level from my latest games against the levels."""
    kind = adapter(game)
    results = list(islice(_results(library, game), RECENT))
    level = kind.levels[even_level(results, len(kind.levels), kind.first_level)]
    if not results:
        return Suggestion(*level, "Your results against the levels will refine this.")
    last = results[0][0]
    points = Counter(points for against, points in results if against == last)
    words = {1: "won", 0.5: "drawn", 0: "lost"}
    record = " and ".join(f"{word} {points[it]}" for it, word in words.items() if points[it])
    return Suggestion(*level, f"Lately you have {record} against {kind.levels[last].title}.")


def even_level(results: Sequence[tuple[int, float]], levels: int, first: int) -> int:
    """Return the level nearest to the posterior mean of a Bradley–Terry strength.

    `results` are levels, and the points taken from them, the latest first.
    """
    strengths = np.linspace(-1, levels, 200)
    log_density = -0.5 * ((strengths - first) / (_DOUBT * levels)) ** 2
    for age, (level, points) in enumerate(results):
        edge = _STEP * (strengths - level)
        log_density += _FADING**age * (points * edge - np.logaddexp(0, edge))
    mean = np.average(strengths, weights=np.exp(log_density - log_density.max()))
    return min(max(round(mean), 0), levels - 1) if results else first


def _results(library: Library, game: str) -> Iterator[tuple[int, float]]:
    mine = Filter(game=game, mine=True)
    here = (listing for listing in library.games(mine) if listing.played_here)
    for played in sides_in(library, islice(here, _LISTED), mine):
        if (level := _level_faced(library, played)) is not None:
            yield level, played.points


def _level_faced(library: Library, played: Played) -> int | None:
    """Return the level that I played a whole game against, with no bot on my side."""
    specs = [{it.player for it in library.seats(played.id, side)} for side in (0, 1)]
    mine, (theirs, *others) = specs[played.side], specs[1 - played.side] or [None]
    record, kind = played.record, adapter(played.record.GAME)
    whole = record.given <= _LONGEST_OPENING and not kind.is_set_up(record)
    if mine != {None} or others or theirs is None or not whole:
        return None
    try:
        return kind.level_of(theirs)
    except BadInput:  # a bot that this version does not have
        return None
