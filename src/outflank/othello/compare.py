"""Run the algorithms side by side on one position."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.core.search import Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.notation import Move
from outflank.othello.roster import ROSTER

CLASSIC = ("minimax", "alphabeta", "mcts", "greedy")
PLAYERS = (*CLASSIC, ROSTER.analyst)
TABLE_MEGABYTES = 16
"""Ample for the champion at these depths, and quick to clear."""
DEFAULT_DEPTH = 5
MAX_DEPTH = 9
"""Minimax needs about ten times longer for each ply, and up to minutes at this one."""


@dataclass(frozen=True, slots=True)
class Entry:
    """What one player made of the position."""

    player: str
    title: str
    choice: Choice[Move]

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints and the page receives."""
        return {"player": self.player, "title": self.title, **self.choice.as_json()}


@checked
def compare(
    board: Board,
    depth: int = DEFAULT_DEPTH,
    *,
    players: Sequence[str] = PLAYERS,
    control: Control | None = None,
) -> Iterator[Entry]:
    """Yield each player's choice at one depth, as it comes. A cancelled one is left out.

    Greedy stays at one ply, and tree search keeps its own number of playouts.
    """
    board.require_moves()
    if not 1 <= depth <= MAX_DEPTH:
        raise BadInput(f"depth must be between 1 and {MAX_DEPTH}, got {depth}")
    return _entries(board, Limit(depth=depth), players, control or Control())


def _entries(
    board: Board, limit: Limit, players: Sequence[str], control: Control
) -> Iterator[Entry]:
    for spec in players:
        with ROSTER.create(spec, seed=0, threads=1, book=False, memory=TABLE_MEGABYTES) as player:
            choice = player.choose(board, limit, control)
        if control.cancelled:
            return
        yield Entry(player.name, player.title, choice)
