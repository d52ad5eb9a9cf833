"""What is known of an opening: what people have played, and what the book says."""

from typing import Any, Literal

from fastapi import APIRouter

from outflank.core.search import Limit
from outflank.othello.champion.book import shipped_book
from outflank.othello.explorer import tournament_play
from outflank.othello.openings import names_along
from outflank.store import Filter, Library
from outflank.web.engines import MOVE_MEGABYTES, analyst, create_player
from outflank.web.fields import FilterFields, TheLibrary
from outflank.web.games.othello import describe, pass_if_forced
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.positions import GAME, Variation

router = APIRouter(prefix="/othello")

_QUICK = Limit(depth=14)


class Lookup(Variation, FilterFields):
    bots: bool = False
    source: Literal["library", "tournaments"] | None = "library"
    """The filters apply only to the library. None is the library, once it has people's games."""


@router.post("/explorer")
def look_up(library: TheLibrary, request: Lookup) -> dict[str, Any]:
    """Describe a position, after any forced pass, with the moves that were played from it."""
    board = request.board()
    pass_if_forced(board)
    source = request.source or ("library" if _has_peoples_games(library) else "tournaments")
    own = source == "library"
    found = library.explore(board, request.filter()) if own else tournament_play(board)
    scores = shipped_book().scores(board)
    return {
        "board": describe(board),
        "line": board.moves,
        "transcript": board.transcript(),
        "source": source,
        "total": found.total.as_json(),
        "moves": [it.as_json() | {"book": scores.get(it.moves[0])} for it in found.moves],
        "examples": [game.as_json() for game in library.listings(found.examples)],
    }


@router.post("/explorer/scores")
def scores(request: Variation) -> Streamed:
    """Score every move by a quick search, for a position that is not in the book."""
    board = request.board()
    pass_if_forced(board)
    board.require_moves()

    def work(search: Search) -> dict[str, float | None]:
        with create_player(GAME, analyst(GAME), search, memory=MOVE_MEGABYTES, threads=1) as player:
            return {it.move: it.score for it in player.rank(board, _QUICK, search)}

    return Streamed(work, reports=None)


@router.post("/book")
def book(request: Variation) -> dict[str, Any]:
    """List the book's moves, best first, each with the name of any opening that it reaches."""
    board, moves = request.board(), []
    for choice in shipped_book().rank(board):
        board.push(choice.move)
        name = dict(names_along(board)).get(len(board.moves))
        moves.append(
            {"move": choice.move, "score": choice.score, "depth": choice.depth, "name": name}
        )
        board.pop()
    return {"moves": moves, "left_at": shipped_book().left_at(board)}


def _has_peoples_games(library: Library) -> bool:
    return any(library.games(Filter(game="othello", bots=False), limit=1))
