"""Puzzles. Nothing that is sent with one depends on its answer."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank.core.errors import BadInput
from outflank.othello import Color, puzzles
from outflank.othello.roster import OthelloPlayer
from outflank.store import Filter, Library
from outflank.web.engines import MOVE_MEGABYTES, analyst, create_player
from outflank.web.fields import Body, MoveText, TheLibrary
from outflank.web.games.othello import describe
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.positions import GAME, PositionRequest

RECENT_GAMES = 100
MOST_SEEN = 1000

router = APIRouter(prefix="/othello/puzzles")

_mistakes_in: dict[tuple[Any, ...], list[puzzles.Puzzle]] = {}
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
def mistake(library: TheLibrary, request: Seen) -> Streamed:
    """Find a puzzle that the person failed in a recent game, or answer null."""

    def work(search: Search) -> dict[str, Any] | None:
        with _solver(search) as solver:
            for game in library.games(Filter(game=GAME, mine=True), limit=RECENT_GAMES):
                for puzzle in _mistakes(library, game.id, solver, search):
                    if puzzle.board.position() not in request.seen:
                        return {"board": describe(puzzle.board), "game": game.id}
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


def _mistakes(
    library: Library, game_id: int, solver: OthelloPlayer, search: Search
) -> list[puzzles.Puzzle]:
    """Return the puzzles that the person failed in a game, by moves of their own."""
    record, plies = library.record(game_id), library.my_plies(game_id)
    key = record.identity(), *plies
    if (found := _mistakes_in.get(key)) is None:
        game = record.position()
        sides, mine = {Color(record.mover(it)) for it in plies}, [game.at(it) for it in plies]
        failed = puzzles.from_mistakes(game, sides, solver, search)
        found = [puzzle for puzzle, _ in failed if puzzle.board in mine]
        search.check()  # a list that was cut short must not be kept
        _mistakes_in[key] = found
        for old in list(_mistakes_in)[: -2 * RECENT_GAMES]:
            _mistakes_in.pop(old, None)
    return found
