"""Showing and playing saved games, of either kind."""

from contextlib import AbstractContextManager
from dataclasses import replace
from threading import Lock
from time import monotonic
from typing import Any

from fastapi import APIRouter
from pydantic import NonNegativeInt

from outflank.core.program import EngineFault, Resigned
from outflank.core.record import Reason
from outflank.core.search import Choice, Limit
from outflank.store import Seat, Store
from outflank.web.access import TheVisitor, Visitor, guests, own_game
from outflank.web.engines import OWN_PLAYERS, POOL, analyst, parse_spec
from outflank.web.fields import Body, Id, MoveText, SeatChoice, Seats, TheStore
from outflank.web.games.session import GameSession
from outflank.web.jobs.searches import MOVES, Search, Streamed

router = APIRouter(prefix="/games")

_OUTSIDE_TURNS: dict[int, Lock] = {}
"""By game. An outside program is asked for one move at a time."""


class Command(Body):
    """`revision` and `ply` are those of the state which the sender has on the board.

    Without `ply` it is where a live game stands, or the end of any other.
    """

    revision: int
    ply: NonNegativeInt | None = None

    def open(self, store: Store, game_id: int) -> GameSession:
        return GameSession.open(store, game_id, self.revision, self.ply)

    def seated(self, store: Store, game_id: int, visitor: Visitor) -> GameSession:
        return GameSession.seated(store, game_id, self.revision, self.ply, guest=visitor.guest)


class MoveCommand(Command):
    move: MoveText


class SeekCommand(Body):
    revision: int
    ply: NonNegativeInt


class SeatsCommand(Command):
    seats: Seats


class PauseCommand(Body):
    revision: int
    paused: bool


class HintRequest(Command, SeatChoice):
    """Without a `player`, the game's analyst gives the hint."""


@router.get("/{game_id}")
@guests(own_game)
def show(
    store: TheStore,
    visitor: TheVisitor,
    game_id: Id,
    game: str | None = None,
    ply: NonNegativeInt | None = None,
) -> dict[str, Any]:
    """Show a game, as it stands or as it stood after `ply` moves. `game` insists on its kind."""
    return GameSession.seated(store, game_id, ply=ply, kind=game, guest=visitor.guest).state()


@router.post("/{game_id}/moves")
@guests(own_game)
def move(store: TheStore, visitor: TheVisitor, game_id: Id, command: MoveCommand) -> dict[str, Any]:
    """Play a person's move."""
    session = command.seated(store, game_id, visitor)
    session.mover(bot=False)
    session.play(command.move)
    return session.state()


@router.post("/{game_id}/reply")
def reply(store: TheStore, game_id: Id, command: Command) -> Streamed:
    """Have the bot move. Its `thought` is left out while it could betray a hidden rank.

    On the clock, the first report is `{"clock": "running"}`, once the bot is ready to think.
    """
    session = command.open(store, game_id)
    seat = session.mover(bot=True)
    describe = None if session.secret else session.adapter.search_info

    def work(search: Search) -> dict[str, Any]:
        held = session.adapter.held_move(session.record, session.game)
        choice, seconds = _bots_move(session, seat, search) if held is None else (Choice(held), 0.0)
        session.play(str(choice.move), seconds)
        return {"state": session.state(), "thought": describe(choice) if describe else None}

    def outside_work(search: Search) -> dict[str, Any]:
        with _OUTSIDE_TURNS.setdefault(game_id, Lock()):
            command.open(store, game_id)  # the page that asked before a reload may have its move
            try:
                return work(search)
            except EngineFault as fault:
                resigned, why = isinstance(fault, Resigned), f"{seat.name} {fault}"
                # While its army is hidden, even what went wrong could name a rank.
                if not (resigned or session.secret):
                    raise EngineFault(why) from None
                session.resign(session.game.turn, Reason.RESIGNED if resigned else Reason.FORFEIT)
                return {"state": session.state(), "thought": None, "fault": why}

    outside = seat.player in OWN_PLAYERS[session.kind]
    return Streamed(outside_work if outside else work, MOVES, reports=describe)


@router.post("/{game_id}/hint")
def hint(store: TheStore, game_id: Id, request: HintRequest) -> Streamed:
    """Ask a player what it would do in the person's place, knowing what the person knows."""
    session = request.open(store, game_id)
    session.mover(bot=False)
    spec = request.player or analyst(session.kind)
    parse_spec(session.kind, spec)
    describe = session.adapter.search_info

    def work(search: Search) -> dict[str, Any]:
        with _lent(session, spec, search) as player:
            return describe(_choose(session, player, Limit(time=request.time), search))

    return Streamed(work, MOVES, reports=describe)


@router.post("/{game_id}/seek")
def seek(store: TheStore, game_id: Id, command: SeekCommand) -> dict[str, Any]:
    """Undo or redo moves. A finished game is shown there, and stays as it is."""
    return GameSession.open(store, game_id, command.revision).seek(command.ply).state()


@router.post("/{game_id}/pause")
def pause(store: TheStore, game_id: Id, command: PauseCommand) -> dict[str, Any]:
    """Have two bots wait, or go on. A move that is being thought about is then refused."""
    session = GameSession.open(store, game_id, command.revision)
    session.pause(command.paused)
    return session.state()


@router.post("/{game_id}/seats")
def reseat(store: TheStore, game_id: Id, command: SeatsCommand) -> dict[str, Any]:
    """Change an opponent or its options. In a finished game that starts a copy, from `ply`."""
    session = command.open(store, game_id)
    session.reseat(command.seats)
    return session.state()


@router.post("/{game_id}/resign")
@guests(own_game)
def resign(store: TheStore, visitor: TheVisitor, game_id: Id, command: Command) -> dict[str, Any]:
    """Resign for the person."""
    session = command.seated(store, game_id, visitor)
    session.resign()
    return session.state()


def _bots_move(session: GameSession, seat: Seat, search: Search) -> tuple[Choice[Any], float]:
    """Return the bot's choice, and its seconds: not those for compiling or for starting it."""
    limit, seed = Limit(time=seat.time), session.saved.seed + session.ply
    with _lent(session, seat.player or "", search, seed) as player:
        if clock := session.clock:
            limit = (limit or player.own_limit()).with_clock(clock.left[session.game.turn])
            limit = replace(limit, increment=clock.control.increment)
            player.warm_up()
            search.send({"clock": "running"})
        began = monotonic()
        return _choose(session, player, limit, search), monotonic() - began


def _lent(
    session: GameSession, spec: str, search: Search, seed: int | None = None
) -> AbstractContextManager[Any]:
    return POOL.lend(session.seat_key(session.game.turn), session.kind, spec, search, seed)


def _choose(session: GameSession, player: Any, limit: Limit, search: Search) -> Choice[Any]:
    """Choose a move from the mover's own view. A search cut short is thrown away."""
    choice = player.choose(session.game.view(session.game.turn), limit, search)
    if not player.outside:  # which never stops early, and cannot always take its move back
        search.check()
    return choice
