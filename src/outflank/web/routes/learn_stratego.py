"""Stratego's algorithm page: a bot's belief, the army that it suspects, and its search."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field, NonNegativeInt

from outflank import stratego
from outflank.core.errors import BadInput
from outflank.core.trace import Branch
from outflank.stratego import Battle, Move, Piece, Square
from outflank.stratego.players.classic import DEEPEST_TRACE
from outflank.web.engines import create_player
from outflank.web.fields import Body, Id, TheStore
from outflank.web.games.session import GameSession
from outflank.web.games.stratego import describe_piece
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.traces import Json, describe_branch

DEMONSTRATION_PLIES = 240

router = APIRouter(prefix="/learn")


class BeliefRequest(Body):
    """A position of a finished game, or without `game` of the demonstration."""

    game: Id | None = None
    ply: NonNegativeInt | None = None
    """By default, halfway through."""
    depth: Annotated[int, Field(ge=2, le=DEEPEST_TRACE)] = 2


@router.post("/belief")
def belief(store: TheStore, request: BeliefRequest) -> Streamed:
    """Return what Hard believes as the side to move, the army that it suspects, and its search."""
    find_game: Callable[[], stratego.Game] = _demonstration
    if request.game is not None:
        session = GameSession.open(store, request.game, kind="stratego")
        record: Any = session.record
        if record.result is None:
            raise BadInput("that game is still being played: its armies stay secret until it ends")
        if not record.playable:
            raise BadInput("some ranks of that game are unknown, so no bot can take a side in it")
        find_game = session.game.copy

    def work(search: Search) -> Json:
        bot = create_player("stratego", "hard", search, seed=0)
        whole = find_game()
        last = max(0, whole.ply - 1)
        game = whole.at(last // 2 if request.ply is None else request.ply)
        view = game.view(game.turn)
        suspects, choice, root = bot.trace(view, request.depth)
        seen = view.pieces
        imagined = seen | {at: seen[at]._replace(rank=rank) for at, rank in suspects.items()}
        return {
            "ply": game.ply,
            "last": last,
            "side": str(game.turn),
            "seen": _army(seen),
            "imagined": _army(imagined),
            "truth": _army(game.pieces),
            "read": {
                str(square): [(str(rank), chance) for rank, chance in chances.items()]
                for square, chances in bot.read(view).items()
            },
            "choice": choice.as_json(),
            "tree": _fights(root, imagined),
        }

    return Streamed(work)


@cache
def _demonstration() -> stratego.Game:
    """Return the opening of a game between two bots, the same every time."""
    bots = [stratego.player("medium", seed=side) for side in stratego.Side]
    red, blue = (bots[side].setup(side) for side in stratego.Side)
    game = stratego.Game(red, blue)
    while game.ply < DEMONSTRATION_PLIES and game.outcome() is None:
        game.push(bots[game.turn].choose(game.view(game.turn)).move)
    return game


def _fights(branch: Branch[Move | str], pieces: dict[Square, Piece]) -> Json:
    """Describe a Stratego tree, with the squares that each move `changes` in the imagined game."""
    changes: dict[Square, Piece | None] = {}
    if isinstance(branch.move, Move):
        source, target = branch.move
        changes = {source: None, target: _survivor(pieces.get(source), pieces.get(target))}
        pieces = {at: piece for at, piece in (pieces | changes).items() if piece}
    return {
        "changes": {str(at): piece and describe_piece(piece) for at, piece in changes.items()},
        "cut": ["any others"] if branch.children and branch.score >= branch.beta else [],
        **describe_branch(branch, children=[_fights(child, pieces) for child in branch.children]),
    }


def _survivor(attacker: Piece | None, defender: Piece | None) -> Piece | None:
    if not (attacker and defender) or attacker.rank is None or defender.rank is None:
        return attacker or defender
    battle = Battle(attacker.rank, defender.rank)
    return attacker if battle.attacker_survives else defender if battle.defender_survives else None


def _army(pieces: dict[Square, Piece]) -> Json:
    return {str(square): describe_piece(piece) for square, piece in pieces.items()}
