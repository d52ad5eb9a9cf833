"""Othello's own routes: positions, new games, the comparison and the printed sheet."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from outflank.core.errors import BadInput
from outflank.othello import formats
from outflank.othello.compare import DEFAULT_DEPTH, MAX_DEPTH, PLAYERS, compare
from outflank.othello.openings import HeldLine, line_of, named_openings, random_opening
from outflank.othello.openings.starts import openings_in
from outflank.store import Store
from outflank.store.progress import Progress
from outflank.web.fields import Body, ClockChoice, Id, Name, Seats, TheStore
from outflank.web.games.credit import take_seats
from outflank.web.games.othello import HELD_LINE, describe, pass_if_forced
from outflank.web.games.session import GameSession
from outflank.web.games.sheet import game_sheet
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.searches import MOVES, Search, Streamed
from outflank.web.jobs.warmup import WARMUP
from outflank.web.positions import GAME, PositionRequest, Variation

router = APIRouter(prefix="/othello")

Text = Annotated[str, Field(max_length=2000)]
_STARTS = "position", "opening", "random_opening", "xot", "line"
_XOT = "xot"


class NewGame(PositionRequest):
    seats: Seats
    opening: Text | None = None
    """Its name, or its moves."""
    random_opening: bool = False
    xot: bool = False
    line: Text | None = None
    """An opening that is played out, with the bots held to it."""
    clock: ClockChoice | None = None


class OpeningList(Body):
    xot: str
    """The text of a file of games or positions."""
    name: Name = "the list"


class Comparison(PositionRequest):
    depth: Annotated[int, Field(ge=1, le=MAX_DEPTH)] = DEFAULT_DEPTH


@router.post("/position")
def position(request: Variation) -> dict[str, Any]:
    """Describe a position for the page's board, and list the `moves` that led to it."""
    board = request.board()
    return describe(board) | {"moves": board.moves}


@router.post("/games", status_code=201)
def new_game(store: TheStore, request: NewGame) -> dict[str, Any]:
    """Start a game from the four discs, a position or an opening, or with bots held to a line."""
    seats, board, tags = take_seats(GAME, request.seats), request.board(), {}
    if len(given := [name for name in _STARTS if getattr(request, name)]) > 1:
        raise BadInput(f"a game has one start: give {given[0]} or {given[1]}, not both")
    if request.opening:
        board = line_of(request.opening)
    elif request.random_opening or request.xot:
        board = random_opening(among=_xot(store) if request.xot else None)
    elif request.line is not None:
        if not any(seat.player for seat in seats):
            raise BadInput("only a bot can be held to a line")
        line = HeldLine(request.line).board
        board, tags = line.at(0), {HELD_LINE: line.transcript()}
    pass_if_forced(board)
    return GameSession.begin(store, GAME, board, seats, tags=tags, clock=request.clock).state()


@router.get("/openings")
def openings(store: TheStore) -> dict[str, Any]:
    """Give the moves of the `named` openings, and count those in the person's `xot` list."""
    return {"named": named_openings(), "xot": len(Progress(store).setting(_XOT) or ())}


@router.post("/openings")
def keep_xot(store: TheStore, request: OpeningList) -> dict[str, Any]:
    """Keep the person's copy of the XOT list, or any other openings, in place of the last."""
    WARMUP.wait(GAME, RULES)
    lines = openings_in(formats.parse(request.xot, name=request.name), request.name)
    Progress(store).change_setting(_XOT, lambda _: lines)
    return openings(store)


def _xot(store: Store) -> list[str]:
    if lines := Progress(store).setting(_XOT):
        return lines
    raise BadInput("outflank comes without the XOT list: choose your copy of it first")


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
