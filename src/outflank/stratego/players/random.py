"""The baseline: any legal move."""

from dataclasses import dataclass
from typing import ClassVar

from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.stratego.pieces import Move, decode
from outflank.stratego.roster import ROSTER, StrategoPlayer
from outflank.stratego.view import View


@ROSTER.register("random", "Random", order=0)
@dataclass(kw_only=True, eq=False)
class RandomPlayer(StrategoPlayer):
    """Plays any legal move."""

    fixed_level: ClassVar[bool] = True

    def choose(
        self, position: View, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        codes = position.require_codes()
        move = decode(int(codes[self.rng.randrange(len(codes))]))
        return Choice(move, pv=(move,))
