"""The explorer: what the library's games say of a position."""

from typing import Any

from fastapi import APIRouter

from outflank.web.fields import FilterFields, TheLibrary
from outflank.web.games.othello import describe, pass_if_forced
from outflank.web.positions import Variation

router = APIRouter(prefix="/othello/explorer")


class Lookup(Variation, FilterFields):
    bots: bool = False


@router.post("")
def look_up(library: TheLibrary, request: Lookup) -> dict[str, Any]:
    """Describe a position, after any forced pass, with the moves that were played from it."""
    board = request.board()
    pass_if_forced(board)
    found = library.explore(board, request.filter())
    return {
        "board": describe(board),
        "line": board.moves,
        "transcript": board.transcript(),
        "total": found.total.as_json(),
        "moves": [tally.as_json() for tally in found.moves],
        "examples": [game.as_json() for game in library.listings(found.examples)],
    }
