"""Puzzles. Nothing that is sent with one depends on its answer."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank.core.errors import BadInput
from outflank.othello import Color, Move, puzzles
from outflank.othello.roster import OthelloPlayer
from outflank.store import SavedGame, Store
from outflank.web.engines import MOVE_MEGABYTES, analyst, create_player
from outflank.web.fields import Body, MoveText, TheStore
from outflank.web.positions import GAME, PositionRequest
from outflank.web.searches import Search, Streamed
from outflank.web.tables.othello import describe, whole_game

RECENT_GAMES = 100
MOST_SEEN = 1000

router = APIRouter(prefix="/othello/puzzles")

_mistakes_in: dict[tuple[Any, ...], list[tuple[puzzles.Puzzle, Move]]] = {}
"""What the solver found in the games that it has been through, the oldest first."""


class Wanted(Body):
    empties: Annotated[int, Field(ge=puzzles.FEWEST_EMPTIES, le=puzzles.MOST_EMPTIES)]


class Seen(Body):
    """The board strings of the puzzles not to set again."""

    seen: list[Annotated[str, Field(max_length=66)]] = Field([], max_length=MOST_SEEN)


class Attempt(PositionRequest):
    """A puzzle's position, and the move to try in it. Without a move, the person gives up."""

    move: MoveText | None = None


@router.post("/new")
def new(request: Wanted) -> Streamed:
    """Make a puzzle."""

    def work(search: Search) -> dict[str, Any] | None:
        with _solver(search) as solver:
            puzzle = next(puzzles.generate(request.empties, None, solver, search), None)
        return {"board": describe(puzzle.board)} if puzzle else None

    return Streamed(work, reports=None)


@router.post("/mistake")
def mistake(store: TheStore, request: Seen) -> Streamed:
    """Find a puzzle that the person failed in a recent game, or answer null."""

    def work(search: Search) -> dict[str, Any] | None:
        with _solver(search) as solver:
            for saved in _own_games(store):
                for puzzle, _ in _mistakes(saved, solver, search):
                    if puzzle.board.position() not in request.seen:
                        return {"board": describe(puzzle.board), "game": saved.id}
        return None

    return Streamed(work, reports=None)


@router.post("/answer")
def answer(request: Attempt) -> Streamed:
    """Judge a move, and give the result of every move."""
    board = request.board()

    def work(search: Search) -> dict[str, Any]:
        with _solver(search) as solver:
            puzzle = puzzles.as_puzzle(board, solver, search)
        if puzzle is None:
            raise BadInput("this position is no puzzle: it does not have exactly one winning move")
        return {
            "tried": request.move and puzzle.result_of(request.move).as_json(),
            "choices": [choice.as_json() for choice in puzzle.choices],
            "solver": analyst(GAME),
        }

    return Streamed(work, reports=None)


def _solver(search: Search) -> OthelloPlayer:
    return create_player(GAME, analyst(GAME), search, book=False, memory=MOVE_MEGABYTES, threads=1)


def _own_games(store: Store) -> Iterator[SavedGame]:
    """Yield the recent games that were played here. An imported game's sides are other people."""
    for listing in store.recent(GAME, limit=RECENT_GAMES):
        if not (saved := store.load(listing.id)).details:
            yield saved


def _mistakes(
    saved: SavedGame, solver: OthelloPlayer, search: Search
) -> list[tuple[puzzles.Puzzle, Move]]:
    sides = tuple(Color(at) for at, seat in enumerate(saved.seats) if seat.player is None)
    key = saved.start, saved.moves, sides
    if (found := _mistakes_in.get(key)) is None:
        found = list(puzzles.from_mistakes(whole_game(saved), sides, solver, search))
        search.check()  # a list that was cut short must not be kept
        _mistakes_in[key] = found
        for old in list(_mistakes_in)[: -2 * RECENT_GAMES]:
            _mistakes_in.pop(old, None)
    return found
