"""What the players that run an outside Othello engine have in common."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from time import perf_counter

from outflank.core.external.outside import ProgramPlayer
from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.notation import PASS, Move


@dataclass(kw_only=True, eq=False)
class OutsideEngine(ProgramPlayer[Board, Move]):
    """Engines differ over how a pass is asked for and written, so none is asked for one."""

    @abstractmethod
    def request_move(self, position: Board, limit: Limit) -> Choice[Move]:
        """Get a move from the running engine, in a position that has a square to play."""

    def choose(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        if position.require_moves() == (PASS,):
            return Choice(PASS, pv=(PASS,))
        self.warm_up()
        began = perf_counter()
        choice = self.request_move(position, limit)
        return replace(choice, pv=(choice.move,), seconds=perf_counter() - began)

    def read_move(self, text: str) -> Move:
        return Move(text)
