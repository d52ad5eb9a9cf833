"""What to expect from an opponent."""

from dataclasses import asdict, dataclass
from typing import Any

from outflank.coach import played
from outflank.coach.games.adapter import adapter
from outflank.coach.lines import Line, book_mistakes, lines_of
from outflank.coach.reports import Recurring, Tally, grouped, names_in
from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.core.filter import Filter
from outflank.core.game import game_spec
from outflank.store import Library


@dataclass(frozen=True)
class Preparation:
    """All of a player's finished games. It needs no search; `report` adds what reviews find."""

    names: tuple[str, ...]
    """Those that matched, the commonest first."""
    total: Tally
    openings: tuple[Tally, ...]
    lines: tuple[Line, ...]
    mistakes: tuple[Recurring, ...]
    """By the book. Like `lines`, they are Othello's alone, and turned to start with f5."""
    games: tuple[int, ...]
    """Their ids, the latest first."""

    def as_json(self) -> dict[str, Any]:
        """Return the form that the page receives."""
        return asdict(self)


@checked
def prepare(library: Library, game: str, filter: Filter) -> Preparation:
    """Study the filter's player, with its side if it has one."""
    if not filter.player_parts():
        raise BadInput("name the player to prepare for")
    games, kind = list(played.in_library(library, game, filter)), adapter(game)
    openings = grouped(games, lambda it: kind.opening(it.record, it.side))
    from_the_start = games if game_spec(game).name == "othello" else []
    return Preparation(
        names_in(games),
        Tally.of("All", games),
        tuple(Tally.of(*group) for group in sorted(openings.items(), key=lambda it: -len(it[1]))),
        lines_of(from_the_start),
        book_mistakes(from_the_start) if from_the_start else (),
        tuple(dict.fromkeys(it.id for it in games)),
    )
