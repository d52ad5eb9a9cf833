"""Othello's algorithm pages: the searches that play, laid open."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from fastapi import APIRouter
from pydantic import Field

from outflank import othello
from outflank.core.search import Choice, Control, Limit
from outflank.core.trace import Branch
from outflank.othello.classic.scale import WIN
from outflank.othello.compare import compare
from outflank.othello.roster import ROSTER
from outflank.web.engines import create_player
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.jobs.warmup import WARMUP
from outflank.web.positions import PositionRequest
from outflank.web.traces import Json, describe_branch

CHARTED_DEPTHS = {"minimax": 6, "alphabeta": 9, ROSTER.analyst: 9}
"""As deep as each gets in well under a second."""
MAX_PLAYOUTS = 2000
RANDOM_DRAWS = 100

_MARKS = bytes.maketrans(b"\0\1\2", b"-XO")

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
        player = create_player("othello", f"mcts:playouts={request.playouts}", search, seed=0)
        chosen: list[Choice[othello.Move]] = []
        paths, firsts, finals = zip(*player.trace(board, Control(chosen.append)), strict=True)
        iterations = [
            {
                "path": path,
                "end": {"cells": end, "black": black.bit_count(), "white": white.bit_count()},
            }
            for path, end, (black, white) in zip(paths, _cells(finals), finals, strict=True)
        ]
        cells = dict(zip(map(" ".join, paths), _cells(firsts), strict=True))
        cells[""] = board.position()[:64]
        return {"choice": chosen[0].as_json(), "iterations": iterations, "cells": cells}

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


def _cells(positions: Sequence[tuple[int, int]]) -> list[str]:
    """Write the 64 cells of many pairs of bitboards at once, Black's first in each pair."""
    octets = np.array(positions, "<u8").view(np.uint8)
    black, white = np.hsplit(np.unpackbits(octets, axis=1, bitorder="little"), 2)
    text = (black + 2 * white).tobytes().translate(_MARKS).decode()
    return [text[at : at + 64] for at in range(0, len(text), 64)]
