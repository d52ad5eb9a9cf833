"""The stability cut-off: a quick count of stable discs for the solver, in nanoseconds."""

from outflank.native.intrinsics import popcount
from outflank.native.kernels import inline
from outflank.native.types import U64
from outflank.othello.bitboards import INNER_ROWS, INTERIOR, NOT_FILE_A, NOT_FILE_H
from outflank.othello.rules import EMPTY, INNER_FILES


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
def quick_stable_discs(discs: U64, empty: U64) -> U64:
    """Return the discs that have, on each axis, a full line, a wall or another such disc beside."""
    across = _open_lines(empty, 1, NOT_FILE_A) & INNER_FILES
    down = _open_lines(empty, 8, ~EMPTY) & INNER_ROWS
    falling = _open_lines(empty, 9, NOT_FILE_A) & INTERIOR
    rising = _open_lines(empty, 7, NOT_FILE_H) & INTERIOR
    safe = EMPTY
    while True:
        exposed = across & ~(safe << 1 | safe >> 1) | down & ~(safe << 8 | safe >> 8)
        exposed |= falling & ~(safe << 9 | safe >> 9) | rising & ~(safe << 7 | safe >> 7)
        if discs & ~exposed == safe:
            return safe
        safe = discs & ~exposed


@inline
def stability_bound(own: U64, other: U64, alpha: int, empties: int) -> int:
    """Return a score that `own` cannot pass. It is 64 when no bound is likely to be below alpha."""
    if alpha < 2 * empties - 14 or 64 - 2 * (popcount(other) - empties) > alpha:
        return 64
    return 64 - 2 * popcount(quick_stable_discs(other, ~(own | other)))
