"""What is known of an opening: what people have played, and what the book says."""

from typing import Any, Literal

from fastapi import APIRouter

from outflank.othello.champion.book import shipped_book
from outflank.othello.explorer import tournament_play
from outflank.othello.openings import name_of
from outflank.store import Filter, Library
from outflank.web.fields import FilterFields, TheLibrary
from outflank.web.games.othello import describe, pass_if_forced
from outflank.web.positions import Variation

router = APIRouter(prefix="/othello")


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
        "opening": name_of(board),
        "total": found.total.as_json(),
        "moves": [it.as_json() | {"book": scores.get(it.moves[0])} for it in found.moves],
        "examples": [game.as_json() for game in library.listings(found.examples)],
    }


@router.post("/book")
def book(request: Variation) -> dict[str, Any]:
    """Name the opening, and give the book's score and depth for each move, best first."""
    board = request.board()
    ranked = shipped_book().rank(board)
    return {
        "name": name_of(board),
        "moves": {it.move: it.score for it in ranked},
        "depths": {it.move: it.depth for it in ranked},
        "left_at": shipped_book().left_at(board),
    }


def _has_peoples_games(library: Library) -> bool:
    return any(library.games(Filter(game="othello", bots=False), limit=1))
