"""Who sits at a game, and which of them made which moves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from outflank.core.game import game_spec
from outflank.core.player import Player
from outflank.store import Origin, SavedGame, Seat, Stint
from outflank.store.saved import UNNAMED, YOU
from outflank.web.engines import OWN_PLAYERS, parse_spec
from outflank.web.fields import SeatChoice


def take_seats(
    game: str, choices: Sequence[SeatChoice], names: Sequence[str] | None = None
) -> tuple[Seat, ...]:
    """Check who is to play, and name them. People have `names`, if any are given."""
    alone = sum(choice.player is None for choice in choices) == 1
    seats = []
    for choice, name in zip(choices, names or ([YOU, YOU] if alone else UNNAMED), strict=True):
        if choice.player is None:
            seats.append(Seat(name))
            continue
        spec = choice.player
        title = spec if spec in OWN_PLAYERS[game] else title_of(*parse_spec(game, spec))
        seats.append(Seat(title, spec, choice.time))
    if seats[0].player and seats[0].name == seats[1].name:  # or "Hard wins" would not say which
        sided = zip(game_spec(game).record.SIDES, seats, strict=True)
        return tuple(replace(seat, name=f"{side} {seat.name}") for side, seat in sided)
    return tuple(seats)


def title_of(kind: type[Player[Any, Any]], options: Mapping[str, Any]) -> str:
    """Name a player, with the options that its spec sets."""
    settings = ", ".join(f"{key} {value}".lower() for key, value in options.items())
    return f"{kind.title} ({settings})" if settings else kind.title


def credited(saved: SavedGame, ply: int) -> SavedGame:
    """Credit a move, after which only forced ones follow, to whoever has that side now."""
    record, side = saved.record, saved.record.mover(ply)
    seat = saved.seats[side]
    earlier = replace(saved, stints=tuple(it for it in saved.stints if it.ply < ply))
    holder = earlier.seat_at(side, ply)
    stints = earlier.stints if holder == seat else (*earlier.stints, Stint(side, ply, seat))

    # A file has no stints, so each change of hands is also a note on its first move.
    played_here = saved.origin is Origin.PLAYED
    named = seat.name if played_here else record.players[side] or UNNAMED[side]
    newcomer = "" if seat.name == (holder.name if holder else named) else seat.name
    line = record.line
    if line.note(ply).player != newcomer:
        line = line.noted(ply, player=newcomer)
    if newcomer and played_here:
        first = next(it for it in stints if it.side == side)
        line = line.noted(first.ply, player=first.seat.name)
    changed = replace(saved, record=replace(record, line=line), stints=stints)
    return changed if stints == saved.stints else with_names(changed)


def with_names(saved: SavedGame) -> SavedGame:
    """Name each side of a game played here after all who moved for it. An import keeps its own."""
    if saved.origin is not Origin.PLAYED:
        return saved
    names, tags = [], dict(saved.record.tags)
    for side, title in enumerate(saved.record.SIDES):
        seats = [it.seat for it in saved.stints if it.side == side] or [saved.seats[side]]
        names.append(", then ".join(dict.fromkeys(seat.name for seat in seats)))
        tags.pop(f"{title}Type", None)
        if any(seat.player for seat in seats):
            tags[f"{title}Type"] = "program"
    return replace(saved, record=replace(saved.record, players=(names[0], names[1]), tags=tags))


def without_session(saved: SavedGame) -> SavedGame:
    """End a game's session, and keep the seat of a side that never came to move."""
    end, moved = len(saved.record.moves), {stint.side for stint in saved.stints}
    idle = [Stint(side, end, seat) for side, seat in enumerate(saved.seats) if side not in moved]
    stints = (*saved.stints, *idle) if saved.origin is Origin.PLAYED else saved.stints
    return replace(saved, session=None, stints=stints)
