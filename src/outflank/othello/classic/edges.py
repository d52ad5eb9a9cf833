"""The states of one edge, and which of its discs are stable in each.

An edge's discs can be flipped only along it, so its 6,561 states can be worked out in advance.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from outflank.native.kernels import inline
from outflank.native.types import U64, uint64
from outflank.othello.rules import EMPTY, transpose

EDGE_STATES = 3**8
_TERNARY = np.array([int(f"{byte:b}", 3) for byte in range(256)])
_TOP_ROW = uint64(0xFF)


@inline
def edge_state(own: U64, other: U64, shift: int) -> int:
    """Number the row that starts at bit `shift`, with ternary digits 1 for own and 2 for other."""
    return _TERNARY[(own >> shift) & _TOP_ROW] + 2 * _TERNARY[(other >> shift) & _TOP_ROW]


def edge_cells() -> NDArray[np.int64]:
    """Return the eight digits of every state, the lowest first."""
    return np.arange(EDGE_STATES)[:, None] // 3 ** np.arange(8) % 3


def _stable_by_state() -> NDArray[np.uint8]:
    """Find the discs that no series of placements flips, whether or not each flips anything."""
    own, other = ((edge_cells() == digit) @ (1 << np.arange(8)) for digit in (1, 2))
    placements = []
    for square, mover in product(range(8), range(2)):
        ours, theirs = (other, own) if mover else (own, other)
        flipped = np.zeros_like(own)
        for ray in (range(square + 1, 8), range(square - 1, -1, -1)):
            run = 0
            for at in ray:
                flipped |= run * ((theirs & run == run) & (ours >> at & 1))
                run |= 1 << at
        placed = ~(own | other) & 1 << square
        flipped *= placed != 0
        digits = _TERNARY[ours | flipped | placed], _TERNARY[theirs ^ flipped]
        placements.append((digits[mover] + 2 * digits[1 - mover], flipped))
    stable = own | other
    for _, (following, flipped) in product(range(8), placements):
        stable &= stable[following] & ~flipped
    return stable.astype(np.uint8)


_STABLE = _stable_by_state()


@inline
def stable_on_edges(own: U64, other: U64) -> U64:
    """Return the border's stable discs, of both colours."""
    stable = EMPTY
    for _ in range(2):  # the top and bottom edges, then the left and right
        stable |= uint64(_STABLE[edge_state(own, other, 0)])
        stable |= uint64(_STABLE[edge_state(own, other, 56)]) << 56
        own, other, stable = transpose(own), transpose(other), transpose(stable)
    return stable
