"""What was played from a position in a body of games, across symmetries and transpositions.

Start at `lookup`. A `collection` packs games for the kernel in `scan`.
"""

from outflank.othello.explorer.collection import Collection
from outflank.othello.explorer.lookup import Findings, Tally, explore

__all__ = ["Collection", "Findings", "Tally", "explore"]
