"""The measures of a position that an evaluation weighs, each for the side that owns `own`."""

from outflank.native.intrinsics import popcount
from outflank.native.kernels import brief_kernel, inline
from outflank.native.types import U64, I64s, uint64
from outflank.othello.bitboards import C_SQUARES, X_SQUARES, neighbours
from outflank.othello.classic.lines import BETWEEN_WALLS, STEPS, runs
from outflank.othello.rules import CORNERS, EMPTY, bit

SIDES = uint64(0x3C00_8181_8181_003C)
"""The middle four squares of each edge."""
BESIDE_SIDES = uint64(0x003C_4242_4242_3C00)

CORNER_VALUE, SIDE_VALUE, BESIDE_SIDE_VALUE = 100, 6, -2
OPEN_C_VALUE, OPEN_X_VALUE = -15, -40
"""Beside an empty corner, which a disc there helps the opponent to take."""
HELD_VALUE = 15
"""Beside the side's own corner. Beside the opponent's, a square is worth nothing."""

ENDGAME_EMPTIES = 12

_TOP_AND_BOTTOM, _LEFT_AND_RIGHT = uint64(0x7E00_0000_0000_007E), uint64(0x0081_8181_8181_8100)


@brief_kernel
def square_values(discs: U64, own: U64, other: U64) -> int:
    """Add up what the squares of `discs` are worth to `own`."""
    beside_open = discs & neighbours(CORNERS & ~(own | other))
    return (
        CORNER_VALUE * popcount(discs & CORNERS)
        + SIDE_VALUE * popcount(discs & SIDES)
        + BESIDE_SIDE_VALUE * popcount(discs & BESIDE_SIDES)
        + OPEN_C_VALUE * popcount(beside_open & C_SQUARES)
        + OPEN_X_VALUE * popcount(beside_open & X_SQUARES)
        + HELD_VALUE * popcount(discs & neighbours(own & CORNERS))
    )


@brief_kernel
def list_square_values(own: U64, other: U64, values: I64s) -> None:
    """Write what each square is worth to its owner, and each empty one to `own`."""
    for square in range(64):
        ours, theirs = (other, own) if other & bit(square) else (own, other)
        values[square] = square_values(bit(square), ours, theirs)


@brief_kernel
def wedges(other: U64) -> U64:
    """Return the edge squares between two of `other`'s discs: ours already, or still empty."""
    across = (other << 1) & (other >> 1) & _TOP_AND_BOTTOM
    down = (other << 8) & (other >> 8) & _LEFT_AND_RIGHT
    return (across | down) & ~other


@brief_kernel
def frontier(own: U64, other: U64, stable: U64) -> U64:
    """Return the discs of `own` that touch an empty square and are not stable."""
    return own & ~stable & neighbours(~(own | other))


@brief_kernel
def exposed(own: U64, other: U64) -> U64:
    """Return the discs of `own` that some one placement by `other` would flip."""
    found = EMPTY
    for axis in range(4):
        path = own & BETWEEN_WALLS[axis]
        open_up, open_down = runs(~(own | other), path, STEPS[axis])
        enemy_up, enemy_down = runs(other, path, STEPS[axis])
        found |= (open_up & enemy_down) | (open_down & enemy_up)
    return found


@inline
def lead(ours: U64, theirs: U64) -> int:
    """Return how many more squares the first set has than the second."""
    return popcount(ours) - popcount(theirs)
