"""Runs of discs along the board's four axes."""

import numpy as np

from outflank.native.kernels import inline
from outflank.native.types import U64
from outflank.othello.bitboards import INNER_ROWS, INTERIOR
from outflank.othello.rules import INNER_FILES

STEPS = np.array([1, 8, 7, 9])
"""How far apart neighbours' bits are along each axis: across, down, and the two diagonals."""
BETWEEN_WALLS = np.array([INNER_FILES, INNER_ROWS, INTERIOR, INTERIOR])
"""The squares that have a neighbour on both sides along each axis."""


@inline
def runs(starts: U64, path: U64, step: int) -> tuple[U64, U64]:
    """Return the squares of `path` that an unbroken run reaches from `starts`, in each direction.

    Requires `path` to lie within the axis's `BETWEEN_WALLS`, so that no run wraps round.
    """
    up, down = path & (starts << step), path & (starts >> step)
    for _ in range(5):  # no run is longer than six
        up |= path & (up << step)
        down |= path & (down >> step)
    return up, down
