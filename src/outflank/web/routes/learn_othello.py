"""Othello's algorithm pages: the searches that play, laid open."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from outflank import othello
from outflank.core.search import Limit
from outflank.core.trace import Branch
from outflank.othello.compare import compare
from outflank.othello.evaluation.scale import WIN
from outflank.othello.roster import ROSTER
from outflank.web.engines import create_player
from outflank.web.positions import PositionRequest
from outflank.web.searches import Search, Streamed
from outflank.web.traces import Json, describe_branch
from outflank.web.warmup import WARMUP

CHARTED_DEPTHS = {"minimax": 6, "alphabeta": 9, ROSTER.analyst: 9}
"""As deep as each gets in well under a second."""
MAX_PLAYOUTS = 2000
RANDOM_DRAWS = 100

router = APIRouter(prefix="/learn")


class TreeRequest(PositionRequest):
    player: Literal["greedy", "minimax", "alphabeta"]
    depth: Annotated[int, Field(ge=1, le=4)] = 2


class PlayoutsRequest(PositionRequest):
    playouts: Annotated[int, Field(ge=1, le=MAX_PLAYOUTS)] = 200


@router.post("/tree")
def tree(request: TreeRequest) -> Streamed:
    """Return every position that a depth-first search visits, and the moves that it cuts off."""
    board = request.board()

    def describe(branch: Branch[othello.Move]) -> Json:
        legal, searched = board.legal_moves, {child.move for child in branch.children}
        return {
            "cells": board.position()[:64],
            "over": not legal,
            "cut": [move for move in legal if searched and move not in searched],
            **describe_branch(branch, children=[below(child) for child in branch.children]),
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
    board = request.board()

    def work(search: Search) -> Json:
        spec, iterations = f"mcts:playouts={request.playouts}", []
        boards: dict[tuple[str, ...], othello.Board] = {(): board}
        for each in create_player("othello", spec, search, seed=0).trace(board):
            boards[each.path] = boards[each.path[:-1]].copy()
            boards[each.path].push(each.path[-1])
            black, white = each.end.discs
            end = {"cells": each.end.position()[:64], "black": black, "white": white}
            iterations.append({"path": each.path, "end": end})
        choice = create_player("othello", spec, search, seed=0).choose(board)
        cells = {" ".join(path): reached.position()[:64] for path, reached in boards.items()}
        return {"choice": choice.as_json(), "iterations": iterations, "cells": cells}

    return Streamed(work)


@router.post("/draws")
def draws(request: PositionRequest) -> list[str]:
    """Ask the random player for its move, many times over."""
    board, player = request.board(), othello.player("random")
    return [player.choose(board).move for _ in range(RANDOM_DRAWS)]


@router.post("/growth")
def growth(request: PositionRequest) -> Streamed:
    """Report the positions that each depth-first search needs, depth by depth."""
    board = request.board()
    board.require_moves()

    def work(search: Search) -> None:
        for name, deepest in CHARTED_DEPTHS.items():
            WARMUP.wait("othello", name, search.check)
            for depth in range(1, min(deepest, board.empties) + 1):
                for entry in compare(board, depth, players=[name], control=search):
                    search.send(entry.as_json() | {"depth": depth})

    return Streamed(work, reports=None)
