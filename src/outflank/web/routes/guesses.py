"""A person's notes on the enemy's pieces in Stratego. Each visitor reaches only their own."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank.core.errors import BadInput
from outflank.store import NotFound, SavedGame, Store
from outflank.stratego import Rank, Side, Square
from outflank.stratego.pieces import LETTERS
from outflank.stratego.study.guesses import Comparison, Guess, compare, locate
from outflank.web.access import Cost, TheVisitor, Visitor, guests, own_game
from outflank.web.engines import analyst, create_player
from outflank.web.fields import Body, Id, TheStore
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.searches import MOVES, Search, Streamed
from outflank.web.jobs.warmup import WARMUP

GAME = "stratego"

router = APIRouter(prefix="/stratego/games/{game_id}/guesses")


class Mark(Body):
    """`piece` is the square on which it was set up. With no `rank` its mark is rubbed out."""

    piece: Annotated[str, Field(max_length=3)]
    rank: Annotated[str, Field(pattern=f"^[{LETTERS}]$")] | None = None


@router.get("")
@guests(own_game)
def list_guesses(store: TheStore, visitor: TheVisitor, game_id: Id) -> dict[str, str]:
    """Give my guess at each piece that I have marked."""
    mine = _guesses(store, _load(store, game_id), visitor)
    return {str(guess.origin): str(guess.rank) for guess in mine}


@router.post("", status_code=204)
@guests(own_game)
def mark(store: TheStore, visitor: TheVisitor, game_id: Id, mark: Mark) -> None:
    """Mark a hidden piece, whoever's turn it is."""
    saved = _load(store, game_id)
    if saved.session is None or (side := visitor.side_in(saved)) is None:
        raise BadInput("pieces can be marked only in a game that you are playing")
    WARMUP.wait(GAME, RULES)
    with store.decoding(game_id):
        view = saved.record.position().view(side)
    locate(view, origin := Square.parse(mark.piece))
    rank = None if mark.rank is None else LETTERS.index(mark.rank)
    store.guess(game_id, side, int(origin), rank, view.ply)


@router.post("/compare")
@guests(own_game, Cost.BRIEF)
def compare_guesses(store: TheStore, visitor: TheVisitor, game_id: Id) -> Streamed:
    """Set my guesses in a finished game beside Master's read at each of them, and the truth."""
    saved = _load(store, game_id)
    record: Any = saved.record
    if record.result is None or (side := visitor.side_in(saved)) is None:
        raise BadInput("notes are compared with the truth once your game is over")

    def work(search: Search) -> list[dict[str, Any]]:
        with create_player(GAME, analyst(GAME), search) as master:
            compared = compare(record.game(), Side(side), _guesses(store, saved, visitor), master)
        return [_describe(each, Side(side).opponent) for each in compared]

    return Streamed(work, MOVES)


def _load(store: Store, game_id: int) -> SavedGame:
    if (saved := store.load(game_id)).record.GAME != GAME:
        raise NotFound(f"game {game_id} is a game of {saved.record.GAME.title()}")
    return saved


def _guesses(store: Store, saved: SavedGame, visitor: Visitor) -> list[Guess]:
    side = visitor.side_in(saved)
    found = [] if side is None else store.guesses(saved.id, side)
    return [Guess(Square(piece), Rank(rank), ply) for piece, rank, ply in found]


def _describe(compared: Comparison, enemy: Side) -> dict[str, Any]:
    guess, square, truth, read = compared
    return {
        "ply": guess.ply,
        "side": str(enemy),
        "square": str(square),
        "guess": str(guess.rank),
        "truth": str(truth),
        "read": [(str(rank), chance) for rank, chance in read.items()],
    }
