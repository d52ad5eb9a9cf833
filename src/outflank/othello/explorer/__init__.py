"""What was played from a position in a body of games, across symmetries and transpositions."""

from outflank.othello.explorer.collection import Collection
from outflank.othello.explorer.lookup import Findings, Tally, explore
from outflank.othello.explorer.shelf import Shelf

__all__ = ["Collection", "Findings", "Shelf", "Tally", "explore"]
