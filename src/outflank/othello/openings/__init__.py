"""Openings: what they are called, and the ways to begin a game with one.

`names` knows the named ones, and `balanced` has varied ones that favour neither side. `starts`
draws from those or from a file, and `held` keeps a bot to a line. `table` is how the champion's
book and the explorer's statistics are kept.
"""

from outflank.othello.openings.balanced import balanced_openings
from outflank.othello.openings.held import Held, HeldLine
from outflank.othello.openings.names import line_of, name_of, named_openings, names_along
from outflank.othello.openings.starts import random_opening, read_openings

__all__ = [
    "Held",
    "HeldLine",
    "balanced_openings",
    "line_of",
    "name_of",
    "named_openings",
    "names_along",
    "random_opening",
    "read_openings",
]
