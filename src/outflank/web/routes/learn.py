"""The algorithm pages' routes: the searches that play, laid open."""

from collections.abc import Callable
from functools import cache
from math import isinf
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field, NonNegativeInt

from outflank import othello, stratego
from outflank.core.errors import BadInput
from outflank.core.search import Limit
from outflank.core.trace import Branch
from outflank.othello.compare import compare
from outflank.othello.evaluation.scale import WIN
from outflank.othello.roster import ROSTER
from outflank.stratego import Battle, Move, Piece, Square
from outflank.stratego.players.classic import DEEPEST_TRACE
from outflank.web.engines import create_player
from outflank.web.fields import Body, Id, TheStore
from outflank.web.routes.othello import PositionRequest, board_of
from outflank.web.searches import Search, Streamed
from outflank.web.sitting import Sitting
from outflank.web.tables.stratego import describe_piece
from outflank.web.warmup import WARMUP

CHARTED_DEPTHS = {"minimax": 6, "alphabeta": 9, ROSTER.analyst: 9}
"""As deep as each gets in well under a second."""
MAX_PLAYOUTS = 2000
RANDOM_DRAWS = 100
DEMONSTRATION_PLIES = 240

router = APIRouter(prefix="/learn")

Json = dict[str, Any]


class TreeRequest(PositionRequest):
    player: Literal["greedy", "minimax", "alphabeta"]
    depth: Annotated[int, Field(ge=1, le=4)] = 2


class PlayoutsRequest(PositionRequest):
    playouts: Annotated[int, Field(ge=1, le=MAX_PLAYOUTS)] = 200


class BeliefRequest(Body):
    """A position of a finished game, or without `game` of the demonstration."""

    game: Id | None = None
    ply: NonNegativeInt | None = None
    """By default, halfway through."""
    depth: Annotated[int, Field(ge=2, le=DEEPEST_TRACE)] = 2


@router.post("/tree")
def tree(request: TreeRequest) -> Streamed:
    """Return every position that a depth-first search visits, and the moves that it cuts off."""
    board = board_of(request)

    def describe(branch: Branch[othello.Move]) -> Json:
        legal, searched = board.legal_moves, {child.move for child in branch.children}
        return {
            "cells": board.position()[:64],
            "over": not legal,
            "cut": [move for move in legal if searched and move not in searched],
            **_numbers(branch, children=[below(child) for child in branch.children]),
        }

    def below(branch: Branch[othello.Move]) -> Json:
        board.push(str(branch.move))
        described = describe(branch)
        board.pop()
        return described

    def work(search: Search) -> Json:
        player = create_player("othello", request.player, search)
        choice, root = player.trace(board, Limit(depth=request.depth))
        return {"choice": choice.as_json(), "tree": describe(root), "win": WIN}

    return Streamed(work)


@router.post("/playouts")
def playouts(request: PlayoutsRequest) -> Streamed:
    """Return each iteration of a tree search, and the `cells` of each node by its path."""
    board = board_of(request)

    def work(search: Search) -> Json:
        spec, cells = f"mcts:playouts={request.playouts}", {"": board.position()[:64]}
        iterations = []
        for each in create_player("othello", spec, search, seed=0).trace(board):
            reached = board.copy()
            reached.extend(each.path)
            cells[" ".join(each.path)] = reached.position()[:64]
            black, white = each.end.discs
            end = {"cells": each.end.position()[:64], "black": black, "white": white}
            iterations.append({"path": each.path, "end": end})
        choice = create_player("othello", spec, search, seed=0).choose(board)
        return {"choice": choice.as_json(), "iterations": iterations, "cells": cells}

    return Streamed(work)


@router.post("/draws")
def draws(request: PositionRequest) -> list[str]:
    """Ask the random player for its move, many times over."""
    board, player = board_of(request), othello.player("random")
    return [player.choose(board).move for _ in range(RANDOM_DRAWS)]


@router.post("/growth")
def growth(request: PositionRequest) -> Streamed:
    """Report the positions that each depth-first search needs, depth by depth."""
    board = board_of(request)
    board.require_moves()

    def work(search: Search) -> None:
        for name, deepest in CHARTED_DEPTHS.items():
            WARMUP.wait("othello", name, search.check)
            for depth in range(1, min(deepest, board.empties) + 1):
                for entry in compare(board, depth, players=[name], control=search):
                    search.send(entry.as_json() | {"depth": depth})

    return Streamed(work, reports=None)


@router.post("/belief")
def belief(store: TheStore, request: BeliefRequest) -> Streamed:
    """Return what Hard believes as the side to move, the army that it suspects, and its search."""
    find_game: Callable[[], stratego.Game] = _demonstration
    if request.game is not None:
        sitting = Sitting.open(store, request.game, kind="stratego")
        if sitting.saved.result is None:
            raise BadInput("that game is still being played: its armies stay secret until it ends")
        find_game = sitting.game.copy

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
        **_numbers(branch, children=[_fights(child, pieces) for child in branch.children]),
    }


def _survivor(attacker: Piece | None, defender: Piece | None) -> Piece | None:
    if not (attacker and defender) or attacker.rank is None or defender.rank is None:
        return attacker or defender
    battle = Battle(attacker.rank, defender.rank)
    return attacker if battle.attacker_survives else defender if battle.defender_survives else None


def _army(pieces: dict[Square, Piece]) -> Json:
    return {str(square): describe_piece(piece) for square, piece in pieces.items()}


def _numbers(branch: Branch[Any], children: list[Json]) -> Json:
    """Return a node's move and numbers. An endless bound is null, as JSON has no infinity."""
    alpha, beta = (None if isinf(bound) else bound for bound in (branch.alpha, branch.beta))
    move = None if branch.move is None else str(branch.move)
    return {"move": move, "alpha": alpha, "beta": beta, "score": branch.score, "children": children}
