"""The patterns that the evaluation looks at, and the features that say what is on them.

A pattern is a few squares, laid on the board in each of its four quarter turns. Its feature is a
number in balanced ternary with a digit for each square: +1 for the mover's disc, -1 for the
opponent's and 0 for empty. So changing sides negates every feature, and a move adds to them.

A corner region is laid on the board in the same way. Its features are binary, and say what no
pattern can see: where each side may move, and the shape of the empty squares.
"""

from typing import TypeAlias

import numpy as np

from outflank.native.intrinsics import lowest_bit, pointer
from outflank.native.kernels import inline
from outflank.native.types import U64, int64, uint64
from outflank.native.vectors import load, spread, vector_type
from outflank.othello.notation import Move
from outflank.othello.rules import EMPTY, ONE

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
REGION = "b2 c1 a3 b1 a2 d1 a4 c2 b3 d2 b4 c3 a1"
INPUTS = (*SHAPES, *(f"{it}: {REGION}" for it in ("own moves", "other moves", "empty")))

PATTERNS = len(SHAPES)
TURNS = 4
FEATURES = TURNS * PATTERNS
"""Feature `turn * PATTERNS + pattern` describes that pattern after that many quarter turns."""
LANES = 64
"""Features are padded to a power of two, or LLVM would take their vector apart in every loop."""

SIZES = [3 ** len(shape.split()) for shape in SHAPES] + 3 * [2 ** len(REGION.split())]
ROWS = sum(SIZES)
"""The values that any input can have. Each has a row of weights, shared by the four turns."""
ZERO_ROWS = np.cumsum(SIZES) - SIZES
"""Each input's row for a feature of zero. Adding a feature to that gives the feature's row."""
ZERO_ROWS[:PATTERNS] += np.array(SIZES[:PATTERNS]) // 2

Features: TypeAlias = vector_type(np.int16, LANES)  # type: ignore[valid-type]


def _place_values(shape: str, base: int) -> np.ndarray:
    """Return what each square is worth in a shape's feature, by square and turn."""
    values = np.zeros((64, TURNS), np.int16)
    for place, name in enumerate(shape.split()):
        row, column = divmod(Move(name).square, 8)
        for turn in range(TURNS):
            values[8 * row + column, turn] = base**place
            row, column = column, 7 - row
    return values


_SQUARE_DIGITS = np.pad(
    np.dstack([_place_values(shape, 3) for shape in SHAPES]).reshape(64, FEATURES),
    [(0, 1), (0, LANES - FEATURES)],
)
"""What one disc of the mover's on each square adds to each feature; then a pass."""
_RANK_BITS = (
    (np.arange(256)[:, None] >> np.arange(8) & 1)
    @ _place_values(REGION, 2).reshape(8, 8, TURNS)
    @ (1 << 16 * np.arange(TURNS))
).astype(np.uint64)
"""By a rank and some squares of it, what they add to `regions_of`."""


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


@inline
def regions_of(squares: U64) -> U64:
    """Return the features of some squares in the four corner regions, in 16 bits each."""
    regions = EMPTY
    for rank in range(8):
        regions |= pointer(_RANK_BITS, 256 * rank)[squares >> uint64(8 * rank) & uint64(255)]
    return regions


@inline
def region_feature(regions: U64, turn: int) -> int:
    return int64(np.uint16(regions >> uint64(16 * turn)))
