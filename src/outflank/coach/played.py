"""One player's side of their finished games. No game in progress ever gets past this module."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from outflank.coach.games.adapter import adapter
from outflank.core.filter import Filter, folded
from outflank.core.game import game_spec
from outflank.core.record import GameRecord
from outflank.core.review import Review, Verdict
from outflank.store import Library, Listing, NotFound

_AT_ONCE = 100
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)(?!\d)(?:[-./](\d\d)(?:[-./](\d\d))?)?")
_UNIX_TIME = re.compile(r"\d{9,10}")


@dataclass(frozen=True)
class Played:
    """A finished game, from one side."""

    id: int
    """In the library, or its number in a file."""
    record: GameRecord[Any, Any]
    side: int
    plies: frozenset[int]
    """The moves that the player chose."""

    @property
    def points(self) -> float:
        """1 for a win, a half for a draw, and 0 for a loss."""
        winner = self.record.result and self.record.result.winner
        return 0.5 if winner is None else float(winner == self.side)

    @property
    def can_be_reviewed(self) -> bool:
        return adapter(self.record.GAME).can_review(self.record)

    def verdicts(self, review: Review) -> list[Verdict[Any]]:
        """Pick the player's own out of the game's review."""
        return [verdict for verdict in review.verdicts if verdict.ply in self.plies]


def day_of(date: str) -> tuple[str, ...]:
    """Return as much as a date gives of its year, month and day."""
    if _UNIX_TIME.fullmatch(date):  # as GGS wrote it
        date = time.strftime("%Y.%m.%d", time.gmtime(int(date)))
    found = _DATE.search(date)
    return tuple(filter(None, found.groups())) if found else ()


def in_library(library: Library, game: str, filter: Filter) -> Iterator[Played]:
    """Yield the games of the filter's player, or else mine, the latest first."""
    filter = replace(filter, game=game_spec(game).name, mine=not filter.player_parts())
    listings = sorted(library.games(filter), key=lambda it: day_of(it.date), reverse=True)
    return sides_in(library, listings, filter)


def sides_in(library: Library, listings: Iterable[Listing], filter: Filter) -> Iterator[Played]:
    """Yield the sides that the filter's player had in some games, or else mine."""
    finished = [it.id for it in listings if it.result]
    for first in range(0, len(finished), _AT_ONCE):
        records = dict(library.with_ids(ids := finished[first : first + _AT_ONCE]))
        for game_id in (it for it in ids if it in records):
            with suppress(NotFound):  # deleted meanwhile
                mine = None if filter.player_parts() else library.my_plies(game_id)
                yield from _sides(game_id, records[game_id], filter, mine)


def among(records: Iterable[GameRecord[Any, Any]], filter: Filter) -> list[Played]:
    """List the games of the filter's player in a file, the latest first."""
    found = [
        played
        for number, record in enumerate(records, 1)
        if any(filter.among([record]))
        for played in _sides(number, record, filter, None)
    ]
    return sorted(found, key=lambda it: (day_of(it.record.date), it.id), reverse=True)


def _sides(
    game_id: int, record: GameRecord[Any, Any], filter: Filter, mine: list[int] | None
) -> list[Played]:
    found, chosen = [], range(record.given, len(record.moves)) if mine is None else mine
    for side in filter.seats(record.GAME) if record.result else ():
        named = all(part in folded(record.players[side]) for part in filter.player_parts())
        if named and (plies := frozenset(ply for ply in chosen if record.mover(ply) == side)):
            found.append(Played(game_id, record, side, plies))
    return found
