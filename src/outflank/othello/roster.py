"""The registry of Othello players."""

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


def player(spec: str, *, seed: int | None = None) -> OthelloPlayer:
    """Build a player from a spec, such as `alphabeta:depth=6`."""
    return ROSTER.create(spec, seed=seed)
