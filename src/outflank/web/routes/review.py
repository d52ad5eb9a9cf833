"""The review of a saved or typed Othello game."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank.core.errors import BadInput
from outflank.core.record import GameRecord
from outflank.othello import PASS
from outflank.othello.formats import Record
from outflank.othello.review import discs_lost, review, worst
from outflank.store import Store
from outflank.web.engines import analyst, create_player
from outflank.web.fields import LARGEST_INTEGER, TheStore
from outflank.web.games.othello import describe
from outflank.web.games.session import GameSession
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.positions import GAME, PositionRequest

router = APIRouter(prefix="/othello/review")


class GameRequest(PositionRequest):
    """A saved `game`, or else the one whose transcript is `position`."""

    game: Annotated[int, Field(ge=0, le=LARGEST_INTEGER)] | None = None


@router.post("/game")
def game(store: TheStore, request: GameRequest) -> dict[str, Any]:
    """Describe a game's position before each move but the passes, and its last position."""
    record = _record(store, request)
    board = record.position()
    plies = [ply for ply, move in enumerate(board.moves) if move is not PASS]
    stops = [board.at(ply) for ply in plies] + [board]
    return {
        "names": None if request.game is None else record.players,
        "given": sum(ply < record.given for ply in plies),
        "moves": [board.moves[ply] for ply in plies],
        "positions": [describe(stop) | {"transcript": stop.transcript()} for stop in stops],
    }


@router.post("")
def judge(store: TheStore, request: GameRequest) -> Streamed:
    """Report a verdict on each move, from the last to the first, with the totals so far."""
    record = _record(store, request)

    def work(search: Search) -> None:
        verdicts = []
        with create_player(GAME, analyst(GAME), search, book=False) as champion:
            for verdict in review(record.position(), champion, control=search, given=record.given):
                verdicts.append(verdict)
                search.send(
                    {
                        "verdict": verdict.as_json(),
                        "lost": discs_lost(verdicts),
                        "worst": [each.number for each in worst(verdicts)],
                    }
                )

    return Streamed(work, reports=None)


def _record(store: Store, request: GameRequest) -> GameRecord[Any, Any]:
    record: GameRecord[Any, Any] = Record.of(request.board())
    if request.game is not None:
        record = GameSession.open(store, request.game, kind=GAME).record
    if not record.length:
        raise BadInput("this game has no move to review")
    return record
