"""The patterns that the evaluation looks at, and the features that say what is on them.

A pattern is a few squares, laid on the board in each of its four quarter turns. Its feature is a
number in balanced ternary with a digit for each square: +1 for the mover's disc, -1 for the
opponent's and 0 for empty. So changing sides negates every feature, and a move adds to them.
"""

from itertools import accumulate
from typing import TypeAlias

import numpy as np

from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline
from outflank.native.types import U64, int64, uint64
from outflank.native.vectors import load, vector_type
from outflank.othello.notation import Move

# The squares that change most often come first, so that related features lie close in memory.
_SHAPES = (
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

PATTERNS = len(_SHAPES)
TURNS = 4
FEATURES = TURNS * PATTERNS
"""Feature `turn * PATTERNS + pattern` describes that pattern after that many quarter turns."""

_SIZES = [3 ** len(shape.split()) for shape in _SHAPES]
ROWS = sum(_SIZES)
"""The ways that any pattern can be filled. Each has a row of weights, shared by the four turns."""
EMPTY_ROWS = np.array(
    [end - 1 - size // 2 for end, size in zip(accumulate(_SIZES), _SIZES, strict=True)]
)
"""Each pattern's row when it is empty. Adding a feature to that gives the feature's row."""

Features: TypeAlias = vector_type(np.int16, FEATURES)  # type: ignore[valid-type]


def _square_digits() -> np.ndarray:
    """Return what one disc of the mover's on each square adds to each feature."""
    digits = np.zeros((64, TURNS, PATTERNS), np.int16)
    for pattern, shape in enumerate(_SHAPES):
        for place, name in enumerate(shape.split()):
            row, column = divmod(Move(name).square, 8)
            for turn in range(TURNS):
                digits[8 * row + column, turn, pattern] = 3**place
                row, column = column, 7 - row
    return digits.reshape(64, FEATURES)


_SQUARE_DIGITS = _square_digits()
_BITS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int16)
_RANK_DIGITS = _BITS @ _SQUARE_DIGITS.reshape(8, 8, FEATURES)
"""The same for each of the 256 sets of discs in each of the eight ranks."""


@inline
def _digits(discs: U64) -> Features:
    """Return what a set of the mover's discs adds to the features, without a branch."""
    result = load(pointer(_RANK_DIGITS, FEATURES * int64(discs & uint64(255))), FEATURES)
    for rank in range(1, 8):
        in_rank = int64(discs >> uint64(8 * rank) & uint64(255))
        result += load(pointer(_RANK_DIGITS, FEATURES * (256 * rank + in_rank)), FEATURES)
    return result


@inline
def features_of(own: U64, other: U64) -> Features:
    """Compute a position's features from nothing."""
    return _digits(own) - _digits(other)


@inline
def features_after(features: Features, square: int, turned: U64) -> Features:
    """Update features for a move, and hand them to the next side to move."""
    gained = _digits(turned)
    placed = load(pointer(_SQUARE_DIGITS, FEATURES * square), FEATURES)
    return (placed - placed) - (features + placed + gained + gained)
