"""Johnny Norre's Diana, from the ZX81 on: evaluations and depths for the one alpha-beta."""

from dataclasses import dataclass
from typing import ClassVar

from outflank.core.player import option
from outflank.othello.board import Board
from outflank.othello.classic import diana
from outflank.othello.classic.evaluation import Evaluation
from outflank.othello.classic.lookahead import Lookahead
from outflank.othello.classic.scale import UNITS
from outflank.othello.roster import ROSTER

_EVERY_SQUARE = 2**64 - 1


@ROSTER.register("diana-1.0", "Diana 1.0", order=60)
@dataclass(kw_only=True, eq=False)
class Diana10(Lookahead):
    """A reconstruction of the 1983 ZX81 program: one ply, for captures plus the square's value."""

    fixed_level: ClassVar[bool] = True

    def depth_for(self, board: Board) -> int:
        return 1

    def fill(self, evaluation: Evaluation) -> None:
        evaluation.discs = UNITS // 2  # a capture moves the lead by two

    def adapt(self, evaluation: Evaluation, board: Board) -> None:
        # Only the squares that are empty now count, so only the one played on does.
        occupied = board.black | board.white
        evaluation.tabled = _EVERY_SQUARE ^ occupied
        evaluation.table = UNITS * self._squares(occupied)

    def _squares(self, occupied: int) -> diana.Table:
        return diana.square_table(diana.ZX81_SQUARES, diana.ZX81_SHELTERED, occupied)


@ROSTER.register("diana-1.1", "Diana 1.1", order=61)
@dataclass(kw_only=True, eq=False)
class Diana11(Diana10):
    """A reconstruction of the second ZX81 version: two plies, for square values and discs."""

    level: int = option(2, "1 plays as Diana 1.0, and 2 looks two plies ahead", low=1, high=2)

    def depth_for(self, board: Board) -> int:
        return self.level

    def adapt(self, evaluation: Evaluation, board: Board) -> None:
        super().adapt(evaluation, board)
        if self.level == 2:
            evaluation.tabled, evaluation.discs = _EVERY_SQUARE, UNITS


@ROSTER.register("diana-1.5", "Diana 1.5", order=62)
@dataclass(kw_only=True, eq=False)
class Diana15(Diana11):
    """A reconstruction of the ZX Spectrum version: the 1.1 engine, with hints and legal moves."""


@ROSTER.register("diana-2.0", "Diana 2.0", order=63)
@dataclass(kw_only=True, eq=False)
class Diana20(Lookahead):
    """A reconstruction of the 1986 Amstrad CPC version: alpha-beta on centre and edge patterns."""

    fixed_level: ClassVar[bool] = True
    ENDGAME_PLIES: ClassVar[int] = 6
    """How much further it looks if that reaches the end: level 3 is exact from 55 discs."""

    level: int = option(3, "Plies to look ahead", low=1, high=7)

    def depth_for(self, board: Board) -> int:
        return board.empties if board.empties <= self.level + self.ENDGAME_PLIES else self.level

    def fill(self, evaluation: Evaluation) -> None:
        evaluation.discs = -UNITS // 2  # few discs leave the opponent few moves
        evaluation.patterned = True
        evaluation.centres, evaluation.centre_value = diana.centre_patterns(), 2 * UNITS
        evaluation.borders = UNITS * diana.border_values()
        evaluation.border_move, evaluation.corner_move = 3 * UNITS, 20 * UNITS
        evaluation.loose_x_square = -30 * UNITS


@ROSTER.register("diana-java", "Diana Java", order=64)
@dataclass(kw_only=True, eq=False)
class DianaJava(Diana10):
    """A reconstruction of the 1998 applet: the best square, and among equals the fewest flips."""

    def fill(self, evaluation: Evaluation) -> None:
        evaluation.discs = -1  # no capture outweighs a whole point

    def _squares(self, occupied: int) -> diana.Table:
        return diana.square_table(diana.JAVA_SQUARES, diana.JAVA_SHELTERED, occupied)
