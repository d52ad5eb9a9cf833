"""The study board's routes: a position's metrics, every move's score, and trial matches."""

from contextlib import closing
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from outflank.arena.contest import Contest
from outflank.core.search import NO_LIMIT, Limit
from outflank.othello import Board
from outflank.othello.metrics import measure
from outflank.othello.notation import looks_like_board
from outflank.othello.players.weighted import Weighted
from outflank.othello.roster import ROSTER
from outflank.web.engines import create_player, parse_spec
from outflank.web.fields import Body
from outflank.web.games.othello import ADAPTER, describe
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.positions import GAME, PositionRequest

ANALYSIS = Limit(time=30)
MAX_DEPTH = 6
"""A match can be stopped only between games, so each must be short."""
MAX_GAMES = 400

router = APIRouter(prefix="/analysis")


class Weighting(Body):
    """An alpha-beta player with the user's own evaluation."""

    weights: dict[Annotated[str, Field(pattern=r"^[a-z]{1,20}$")], float] = Field(max_length=20)
    depth: Annotated[int, Field(ge=1, le=MAX_DEPTH)]

    def spec(self) -> str:
        settings = [f"{name}={weight:g}" for name, weight in self.weights.items()]
        spec = "alphabeta:" + ",".join([f"depth={self.depth}", *settings])
        parse_spec(GAME, spec)
        return spec


class Typed(PositionRequest):
    """`turn` is the side to move on a board that names none."""

    turn: Literal["black", "white"] = "black"

    def board(self) -> Board:
        cells, separator, moves = self.position.partition(";")
        if self.turn == "white" and looks_like_board(cells) and len("".join(cells.split())) == 64:
            return PositionRequest.model_construct(position=f"{cells}O{separator}{moves}").board()
        return super().board()


class Ranking(PositionRequest):
    """Without a `weighting`, the analyst scores the moves."""

    weighting: Weighting | None = None


class Trial(Body):
    """`default` is the default evaluation at the same depth."""

    weighting: Weighting
    opponent: Literal["default", "random", "greedy", "mcts:playouts=1000", "diana-1.1", "diana-2.0"]
    games: Annotated[int, Field(ge=2, le=MAX_GAMES, multiple_of=2)]


@router.get("/weights")
def weights() -> list[dict[str, Any]]:
    """List the metrics that an evaluation weighs."""
    return [
        {"name": each.name, "default": each.default, "help": each.help, "most": each.high}
        for each in Weighted.weights()
    ]


@router.post("/position")
def position(request: Typed) -> dict[str, Any]:
    """Describe a position, with its metrics and the `start` and `moves` that led to it."""
    board = request.board()
    start = board.at(0)
    history = {"start": "" if start == Board() else start.position(), "moves": board.moves}
    return (
        describe(board) | history | {"first": str(start.turn), "measured": measure(board).as_json()}
    )


@router.post("/rank")
def rank(request: Ranking) -> Streamed:
    """Score every legal move, reporting each score as it is refined."""
    board = request.board()
    board.require_moves()
    spec, limit = (
        (request.weighting.spec(), NO_LIMIT) if request.weighting else (ROSTER.analyst, ANALYSIS)
    )

    def work(search: Search) -> list[dict[str, Any]]:
        with create_player(GAME, spec, search, book=False) as player:
            return [ADAPTER.search_info(choice) for choice in player.rank(board, limit, search)]

    return Streamed(work, reports=ADAPTER.search_info)


@router.post("/match")
def match(request: Trial) -> Streamed:
    """Play a weighting against an opponent, reporting the totals after each pair of games."""
    usual = Weighting(weights={}, depth=request.weighting.depth).spec()
    specs = [request.weighting.spec(), usual if request.opponent == "default" else request.opponent]

    def work(search: Search) -> dict[str, Any]:
        for spec in specs:
            create_player(GAME, spec, search).close()  # waits until it is compiled
        contest = Contest(GAME, specs, games=request.games)
        [tally] = contest.results.tallies
        with closing(contest.play()) as games:
            for _ in games:
                search.check()
                if tally.games % 2 == 0:
                    search.send(tally.as_json())
        return tally.as_json() | {"specs": specs, "seed": contest.results.seed}

    return Streamed(work)
