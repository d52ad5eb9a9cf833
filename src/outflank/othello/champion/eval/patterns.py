"""The patterns that the evaluation looks at, and the features that say what is on them.

A pattern is a few squares, laid on the board in each of its four quarter turns. Its feature is a
number in balanced ternary with a digit for each square: +1 for the mover's disc, -1 for the
opponent's and 0 for empty. So changing sides negates every feature, and a move adds to them.
"""

from typing import TypeAlias

import numpy as np

from outflank.native.intrinsics import lowest_bit, pointer
from outflank.native.kernels import inline
from outflank.native.types import U64
from outflank.native.vectors import load, spread, vector_type
from outflank.othello.notation import Move
from outflank.othello.rules import ONE

# A shape is also the pattern's name in a file of weights.
# The squares that change most often come first, so that related features lie close in memory.
SHAPES = (
    "b2 g2 c1 d1 e1 f1 b1 g1 a1 h1",  # an edge and its X-squares
    "c3 b3 c2 b2 a3 c1 a2 b1 a1",  # a corner
    "d2 e2 c2 f2 d1 e1 c1 f1 b1 g1",  # the middle of an edge, two deep
    "d2 e2 c2 f2 b2 g2 a2 h2",
    "d3 e3 c3 f3 b3 g3 a3 h3",
    "d4 e4 c4 f4 b4 g4 a4 h4",
    "d4 e5 c3 f6 b2 g7 a1 h8",  # the diagonals, longest first
    "e4 d3 f5 c2 g6 b1 h7",
    "e3 f4 d2 g5 c1 h6",
    "f3 f2 g3 e2 g4 d1 e1 h4 h5",
)

PATTERNS = len(SHAPES)
TURNS = 4
FEATURES = TURNS * PATTERNS
"""Feature `turn * PATTERNS + pattern` describes that pattern after that many quarter turns."""
LANES = 64
"""Features are padded to a power of two, or LLVM would take their vector apart in every loop."""

SIZES = [3 ** len(shape.split()) for shape in SHAPES]
ROWS = sum(SIZES)
"""The ways that any pattern can be filled. Each has a row of weights, shared by the four turns."""
EMPTY_ROWS = np.cumsum(SIZES) - 1 - np.array(SIZES) // 2
"""Each pattern's row when it is empty. Adding a feature to that gives the feature's row."""

Features: TypeAlias = vector_type(np.int16, LANES)  # type: ignore[valid-type]


def _square_digits() -> np.ndarray:
    """Return what one disc of the mover's on each square adds to each feature; then a pass."""
    digits = np.zeros((65, TURNS, PATTERNS), np.int16)
    for pattern, shape in enumerate(SHAPES):
        for place, name in enumerate(shape.split()):
            row, column = divmod(Move(name).square, 8)
            for turn in range(TURNS):
                digits[8 * row + column, turn, pattern] = 3**place
                row, column = column, 7 - row
    return np.pad(digits.reshape(65, FEATURES), [(0, 0), (0, LANES - FEATURES)])


_SQUARE_DIGITS = _square_digits()


@inline
def _digits(discs: U64) -> Features:
    """Return what some of the mover's discs add to the features."""
    result = load(pointer(_SQUARE_DIGITS, LANES * lowest_bit(discs)), LANES)
    discs &= discs - ONE
    while discs:
        result += load(pointer(_SQUARE_DIGITS, LANES * lowest_bit(discs)), LANES)
        discs &= discs - ONE
    return result


@inline
def features_of(own: U64, other: U64) -> Features:
    """Compute a position's features from nothing."""
    return _digits(own) - _digits(other)


@inline
def features_after(features: Features, square: int, flipped: U64) -> Features:
    """Update features for a move or a pass, and hand them to the next side to move."""
    gained = _digits(flipped)
    placed = load(pointer(_SQUARE_DIGITS, LANES * square), LANES)
    return spread(0, features) - (features + placed + gained + gained)
