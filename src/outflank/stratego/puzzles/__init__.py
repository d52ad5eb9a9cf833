"""Endings in which just one move wins by force, whatever the hidden ranks are.

Start at `puzzle`. `solver` proves wins from a view, with the kernel in `search`, `selfplay`
makes new puzzles, and `sources` has the others.
"""

from outflank.stratego.puzzles.puzzle import THEMES, Attempt, Puzzle, as_puzzle
from outflank.stratego.puzzles.selfplay import generate
from outflank.stratego.puzzles.sources import from_mistakes, shipped

__all__ = ["THEMES", "Attempt", "Puzzle", "as_puzzle", "from_mistakes", "generate", "shipped"]
