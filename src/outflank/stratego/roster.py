"""The registry of Stratego players."""

from dataclasses import dataclass
from typing import Any

from outflank.core.errors import BadInput
from outflank.core.player import Player
from outflank.core.roster import Roster
from outflank.stratego.pieces import Move, Rank, Side, Square
from outflank.stratego.setup import Setup
from outflank.stratego.view import View

Read = dict[Square, dict[Rank, float]]
"""For each enemy piece, the probability of each rank that it may have, likeliest first."""


@dataclass(kw_only=True, eq=False)
class StrategoPlayer(Player[View, Move]):
    """A player that brings its own army, and is only ever handed a `View`."""

    def setup(self, side: Side, army: str = "classic") -> Setup:
        """Return the army that it would bring, a new one each time."""
        Side.parse(side)
        return Setup.generate(self.rng.getrandbits(64), army)

    def read(self, view: View) -> Read:
        """Return what it believes each enemy piece to be."""
        raise BadInput(f"{self.name} keeps no belief about the enemy's pieces")


ROSTER: Roster[StrategoPlayer] = Roster(
    "Stratego",
    ["outflank.stratego.players", "outflank.stratego.protocols"],
    opponent="medium",
    analyst="master",
)


def player(spec: str, **options: Any) -> StrategoPlayer:
    """Build a player from a spec, such as `master:threads=1`, and any options given beside it."""
    return ROSTER.with_options(spec, **options)
