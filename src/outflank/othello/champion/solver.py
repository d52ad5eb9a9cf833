"""Exact results of perfect play."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from outflank.core.arguments import checked
from outflank.core.concurrency.monitor import Monitor
from outflank.core.concurrency.workers import MAX_THREADS, core_count
from outflank.core.errors import BadInput
from outflank.core.search import Choice, Control
from outflank.othello import rules
from outflank.othello.board import Board
from outflank.othello.champion import weights
from outflank.othello.champion.engine import MAX_MEGABYTES, Engine
from outflank.othello.notation import Move

MAX_EMPTIES = 40
"""Each empty square more than doubles the work, and this many would take months."""


@dataclass(frozen=True, slots=True)
class Solution(Choice[Move | None]):
    """A best move with its score and line. A finished game has a score and no move."""

    moves: tuple[Choice[Move], ...] = ()
    """Every legal move, best first, if they were asked for."""

    def as_json(self) -> dict[str, Any]:
        scores = {"moves": {each.move: each.score for each in self.moves}} if self.moves else {}
        return Choice.as_json(self) | {"move": self.move} | scores


class Solver(Monitor):
    """Solves one position after another, in the same memory."""

    @checked
    def __init__(self, *, threads: int | None = None, memory: int = 256) -> None:
        if threads is not None and not 1 <= threads <= MAX_THREADS:
            raise BadInput(f"threads must be between 1 and {MAX_THREADS}, got {threads}")
        if not 1 <= memory <= MAX_MEGABYTES:
            raise BadInput(f"memory must be 1 to {MAX_MEGABYTES:,} megabytes, got {memory}")
        self._threads, self._memory = threads, memory

    @cached_property
    def _engine(self) -> Engine:
        threads = self._threads or core_count()
        return Engine(weights.shipped(), threads=threads, megabytes=self._memory)

    def solve(
        self, board: Board, *, all_moves: bool = False, control: Control | None = None
    ) -> Solution:
        """Return the result of perfect play. It is exact unless the control cancels the search."""
        if board.outcome():
            return Solution(None, rules.margin(*board.bitboards), exact=True)
        if board.empties > MAX_EMPTIES:
            raise BadInput(
                f"a position to solve has at most {MAX_EMPTIES} empty squares, and this has "
                f"{board.empties}: analyse it instead"
            )
        if not all_moves:
            return Solution(**_fields(self._engine.best(board, control=control)))
        moves = tuple(self._engine.rank(board, control=control))
        best = replace(moves[0], exact=all(each.exact for each in moves))
        return Solution(**_fields(best), moves=moves)


def solve(
    board: Board,
    *,
    all_moves: bool = False,
    threads: int | None = None,
    memory: int = 256,
    control: Control | None = None,
) -> Solution:
    """Solve a position on all cores, within `memory` megabytes. The score is in discs."""
    return Solver(threads=threads, memory=memory).solve(board, all_moves=all_moves, control=control)


def _fields(choice: Choice[Move]) -> dict[str, Any]:
    return {field.name: getattr(choice, field.name) for field in fields(choice)}
