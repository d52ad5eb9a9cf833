"""The registry of Othello players."""

from typing import Any

from outflank.core.player import Player
from outflank.core.roster import Roster
from outflank.othello.board import Board
from outflank.othello.notation import Move

OthelloPlayer = Player[Board, Move]

ROSTER: Roster[OthelloPlayer] = Roster(
    "Othello",
    ["outflank.othello.players", "outflank.othello.protocols"],
    opponent="alphabeta",
    analyst="champion",
)


def player(spec: str, **options: Any) -> OthelloPlayer:
    """Build a player from a spec, such as `alphabeta:depth=6`, or `"alphabeta", depth=6`."""
    return ROSTER.with_options(spec, **options)
