"""The baseline that every other player should beat."""

from dataclasses import dataclass
from typing import ClassVar

from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.notation import Move
from outflank.othello.roster import ROSTER, OthelloPlayer


@ROSTER.register("random", "Random", order=0)
@dataclass(kw_only=True, eq=False)
class RandomPlayer(OthelloPlayer):
    """Plays any legal move."""

    fixed_level: ClassVar[bool] = True

    def choose(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        move = self.rng.choice(position.require_moves())
        return Choice(move, pv=(move,))
