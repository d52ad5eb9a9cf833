"""A hasty count of stable discs for the solver, which has nanoseconds to spend on it."""

from outflank.native.intrinsics import popcount
from outflank.native.kernels import inline
from outflank.native.types import U64, uint64
from outflank.othello.rules import EMPTY, INNER_FILES

_INNER_RANKS = uint64(0x00FF_FFFF_FFFF_FF00)
NOT_FILE_A = uint64(0xFEFE_FEFE_FEFE_FEFE)
NOT_FILE_H = uint64(0x7F7F_7F7F_7F7F_7F7F)


@inline
def _open_lines(empty: U64, step: int, entered: U64) -> U64:
    """Return the lines along one axis that have an empty square. A step up lands on `entered`."""
    up = down = empty
    for distance in (step, 2 * step, 4 * step):
        up |= entered & (up << distance)
        down |= (entered & down) >> distance
        entered &= entered << distance
    return up | down


@inline
def anchored(discs: U64, empty: U64) -> U64:
    """Return the discs that have, on each axis, a full line, a wall or another such disc beside."""
    inside = INNER_FILES & _INNER_RANKS
    across = _open_lines(empty, 1, NOT_FILE_A) & INNER_FILES
    down = _open_lines(empty, 8, ~EMPTY) & _INNER_RANKS
    falling = _open_lines(empty, 9, NOT_FILE_A) & inside
    rising = _open_lines(empty, 7, NOT_FILE_H) & inside
    safe = EMPTY
    while True:
        exposed = across & ~(safe << 1 | safe >> 1) | down & ~(safe << 8 | safe >> 8)
        exposed |= falling & ~(safe << 9 | safe >> 9) | rising & ~(safe << 7 | safe >> 7)
        if discs & ~exposed == safe:
            return safe
        safe = discs & ~exposed


@inline
def ceiling(own: U64, other: U64, alpha: int, empties: int) -> int:
    """Return a score that `own` cannot pass. It is 64 when no bound is likely to be below alpha."""
    if alpha < 2 * empties - 14 or 64 - 2 * popcount(other) > alpha:
        return 64
    return 64 - 2 * popcount(anchored(other, ~(own | other)))
