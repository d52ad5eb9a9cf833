"""Greedy, minimax and alpha-beta: three ways to search one weighting of the metrics."""

from dataclasses import dataclass
from typing import ClassVar

from outflank.core.player import Option, option
from outflank.othello.board import Board
from outflank.othello.classic.evaluation import Evaluation
from outflank.othello.classic.lookahead import Lookahead
from outflank.othello.classic.scale import MAX_WEIGHT, UNITS
from outflank.othello.roster import ROSTER
from outflank.othello.rules import MAX_MOVES


def _weight(default: float, metric: str) -> float:
    return option(default, f"Points for {metric}", low=-MAX_WEIGHT, high=MAX_WEIGHT)


@dataclass(kw_only=True, eq=False)
class Weighted(Lookahead):
    """A player whose evaluation is a weighted sum of the metrics."""

    discs: float = _weight(0, "each disc")
    position: float = _weight(1, "each unit of square value")
    mobility: float = _weight(6, "each legal move")
    forfeit: float = _weight(20, "leaving the opponent without a move")
    stability: float = _weight(0, "each disc that can never flip")
    wedges: float = _weight(0, "each edge square between two enemy discs")
    frontier: float = _weight(0, "each unstable enemy disc beside an empty square")
    exposure: float = _weight(0, "each enemy disc that one placement could flip")
    endgame: float = _weight(1, "each disc, times the squares filled since 12 were empty")

    @classmethod
    def weights(cls) -> list[Option]:
        """List the options that weigh a metric."""
        return [each for each in cls.options() if each.name in Weighted.__annotations__]

    def fill(self, evaluation: Evaluation) -> None:
        for metric in Weighted.__annotations__:
            setattr(evaluation, metric, round(UNITS * getattr(self, metric)))


@ROSTER.register("greedy", "Greedy", order=10)
@dataclass(kw_only=True, eq=False)
class Greedy(Weighted):
    """Plays the move that looks best one ply ahead."""

    fixed_level: ClassVar[bool] = True

    def depth_for(self, board: Board) -> int:
        return 1


@ROSTER.register("minimax", "Minimax", order=20)
@dataclass(kw_only=True, eq=False)
class Minimax(Weighted):
    """Tries every legal move to a fixed depth, and backs the scores up."""

    prunes: ClassVar[bool] = False

    depth: int = option(4, "Moves to look ahead", low=1, high=MAX_MOVES)

    def depth_for(self, board: Board) -> int:
        return self.depth


@ROSTER.register("alphabeta", "Alpha-beta", order=30)
@dataclass(kw_only=True, eq=False)
class AlphaBeta(Minimax):
    """Finds minimax's move and score, skipping the branches that cannot change them."""

    prunes: ClassVar[bool] = True

    depth: int = option(6, "Moves to look ahead", low=1, high=MAX_MOVES)
