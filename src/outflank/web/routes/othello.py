"""Othello's own routes: positions, new games, the comparison and the printed sheet."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from outflank.core.errors import BadInput
from outflank.othello.compare import DEFAULT_DEPTH, MAX_DEPTH, PLAYERS, compare
from outflank.othello.openings import random_opening
from outflank.web.fields import ClockChoice, Id, Seats, TheStore
from outflank.web.games.credit import take_seats
from outflank.web.games.othello import describe, pass_if_forced
from outflank.web.games.session import GameSession
from outflank.web.games.sheet import game_sheet
from outflank.web.jobs.searches import MOVES, Search, Streamed
from outflank.web.jobs.warmup import WARMUP
from outflank.web.positions import GAME, PositionRequest, Variation

router = APIRouter(prefix="/othello")


class NewGame(PositionRequest):
    seats: Seats
    random_opening: bool = False
    clock: ClockChoice | None = None


class Comparison(PositionRequest):
    depth: Annotated[int, Field(ge=1, le=MAX_DEPTH)] = DEFAULT_DEPTH


@router.post("/position")
def position(request: Variation) -> dict[str, Any]:
    """Describe a position for the page's board, and list the `moves` that led to it."""
    board = request.board()
    return describe(board) | {"moves": board.moves}


@router.post("/games", status_code=201)
def new_game(store: TheStore, request: NewGame) -> dict[str, Any]:
    """Start a game from the four discs, a position or a balanced random opening."""
    seats, board = take_seats(GAME, request.seats), request.board()
    if request.random_opening:
        if request.position:
            raise BadInput("give a position or ask for a random opening, not both")
        board = random_opening()
    pass_if_forced(board)
    return GameSession.begin(store, GAME, board, seats, clock=request.clock).state()


@router.post("/compare")
def compare_players(request: Comparison) -> Streamed:
    """Run the algorithms on one position, and report each one's choice as it comes."""
    board = request.board()
    board.require_moves()

    def work(search: Search) -> None:
        for name in PLAYERS:
            WARMUP.wait(GAME, name, search.check)
            for entry in compare(board, request.depth, players=[name], control=search):
                search.send(entry.as_json())

    return Streamed(work, MOVES, reports=None)  # only finished choices are wanted


@router.get("/games/{game_id}/sheet.svg")
def sheet(store: TheStore, game_id: Id) -> Response:
    """Draw a game's numbered diagram, with its players, result and moves."""
    record: Any = GameSession.open(store, game_id, kind=GAME).record
    return Response(game_sheet(record), media_type="image/svg+xml")
