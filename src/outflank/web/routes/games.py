"""Listing, showing and playing saved games, of either kind."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import NonNegativeInt

from outflank.core.game import roster
from outflank.core.search import Choice, Limit
from outflank.web.engines import MOVE_MEGABYTES, analyst, create_player, parse_spec
from outflank.web.fields import LARGEST_INTEGER, Body, Id, MoveText, SeatChoice, Seats, TheStore
from outflank.web.searches import MOVES, Search, Streamed
from outflank.web.sitting import Sitting

MAX_LISTED = 200

router = APIRouter(prefix="/games")


class Command(Body):
    """`revision` is that of the state which the sender last saw."""

    revision: int


class MoveCommand(Command):
    move: MoveText


class SeekCommand(Command):
    ply: NonNegativeInt


class SeatsCommand(Command):
    seats: Seats


class HintRequest(Command, SeatChoice):
    """Without a `player`, the game's analyst gives the hint."""


@router.get("")
def list_games(
    store: TheStore,
    game: str | None = None,
    limit: Annotated[int, Query(ge=1, le=MAX_LISTED)] = 25,
    offset: Annotated[int, Query(ge=0, le=LARGEST_INTEGER)] = 0,
) -> dict[str, Any]:
    """List games, the last one played first."""
    kind = roster(game).game.lower() if game else None
    return {"games": store.recent(kind, limit=limit, offset=offset), "total": store.count(kind)}


@router.get("/{game_id}")
def show(
    store: TheStore, game_id: Id, game: str | None = None, ply: NonNegativeInt | None = None
) -> dict[str, Any]:
    """Show a game, as it stands or as it stood after `ply` moves. `game` insists on its kind."""
    return Sitting.open(store, game_id, kind=game).at(ply).state()


@router.delete("/{game_id}", status_code=204)
def delete(store: TheStore, game_id: Id) -> None:
    """Delete a game."""
    store.delete(game_id)


@router.post("/{game_id}/moves")
def move(store: TheStore, game_id: Id, command: MoveCommand) -> dict[str, Any]:
    """Play a person's move."""
    sitting = Sitting.open(store, game_id, command.revision)
    sitting.mover(bot=False)
    sitting.play(command.move)
    return sitting.state()


@router.post("/{game_id}/reply")
def reply(store: TheStore, game_id: Id, command: Command) -> Streamed:
    """Have the bot move. Its `thought` is left out while it could betray a hidden rank."""
    sitting = Sitting.open(store, game_id, command.revision)
    seat = sitting.mover(bot=True)
    describe = None if sitting.secret else sitting.table.thought

    def work(search: Search) -> dict[str, Any]:
        seed = sitting.saved.seed + sitting.saved.ply
        choice = _think(sitting, seat.player or "", seat.time, search, seed)
        sitting.play(str(choice.move))
        return {"state": sitting.state(), "thought": describe(choice) if describe else None}

    return Streamed(work, MOVES, reports=describe)


@router.post("/{game_id}/hint")
def hint(store: TheStore, game_id: Id, request: HintRequest) -> Streamed:
    """Ask a player what it would do in the person's place, knowing what the person knows."""
    sitting = Sitting.open(store, game_id, request.revision)
    sitting.mover(bot=False)
    spec = request.player or analyst(sitting.saved.game)
    parse_spec(sitting.saved.game, spec)
    describe = sitting.table.thought

    def work(search: Search) -> dict[str, Any]:
        return describe(_think(sitting, spec, request.time, search))

    return Streamed(work, MOVES, reports=describe)


@router.post("/{game_id}/seek")
def seek(store: TheStore, game_id: Id, command: SeekCommand) -> dict[str, Any]:
    """Undo or redo moves."""
    sitting = Sitting.open(store, game_id, command.revision)
    sitting.seek(command.ply)
    return sitting.state()


@router.post("/{game_id}/seats")
def reseat(store: TheStore, game_id: Id, command: SeatsCommand) -> dict[str, Any]:
    """Change an opponent or its options."""
    sitting = Sitting.open(store, game_id, command.revision)
    sitting.reseat(command.seats)
    return sitting.state()


@router.post("/{game_id}/resign")
def resign(store: TheStore, game_id: Id, command: Command) -> dict[str, Any]:
    """Resign for the person."""
    sitting = Sitting.open(store, game_id, command.revision)
    sitting.resign()
    return sitting.state()


def _think(
    sitting: Sitting, spec: str, time: float | None, search: Search, seed: int | None = None
) -> Choice[Any]:
    """Choose a move from the mover's own view. A search cut short is thrown away."""
    game = sitting.game
    with create_player(
        sitting.saved.game, spec, search, seed=seed, memory=MOVE_MEGABYTES
    ) as player:
        choice = player.choose(game.view(game.turn), Limit(time=time), search)
    search.check()
    return choice
