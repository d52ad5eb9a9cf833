"""Turn what is left on a game clock into a limit for one move."""

from dataclasses import replace

from outflank.core.search import MAX_SECONDS, Limit
from outflank.othello.board import Board

SHORTEST_SECONDS = 0.01
_SHARE_USED = 0.9  # the rest covers the pipes and the other program's own delays


def within_clock(limit: Limit, board: Board, seconds: float, moves: int = 0) -> Limit:
    """Tighten `limit` so that `seconds` last for `moves` moves, or with none, for the game."""
    share = _SHARE_USED * seconds / (moves or board.empties // 2 + 1)
    return replace(limit, time=min(limit.time or MAX_SECONDS, max(SHORTEST_SECONDS, share)))
