"""What was played from a position in a body of games, across symmetries and transpositions.

Start at `lookup`. A `collection` packs games for the kernel in `scan`. `statistics` are the
totals that ship.
"""

from outflank.othello.explorer.collection import Collection
from outflank.othello.explorer.lookup import Findings, Tally, explore
from outflank.othello.explorer.statistics import tournament_play

__all__ = ["Collection", "Findings", "Tally", "explore", "tournament_play"]
