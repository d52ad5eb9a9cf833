"""Sets of squares, for every engine: the board's regions, neighbours, and a random member."""

import numpy as np

from outflank.native.intrinsics import lowest_bit
from outflank.native.kernels import inline
from outflank.native.random import random_below
from outflank.native.types import U64, U64s, int64, uint64
from outflank.othello.rules import INNER_FILES

NOT_FILE_A = uint64(0xFEFE_FEFE_FEFE_FEFE)
NOT_FILE_H = uint64(0x7F7F_7F7F_7F7F_7F7F)
INNER_ROWS = uint64(0x00FF_FFFF_FFFF_FF00)  # 2 to 7
INTERIOR = INNER_FILES & INNER_ROWS

C_SQUARES = uint64(0x4281_0000_0000_8142)
"""Beside a corner, on an edge."""
X_SQUARES = uint64(0x0042_0000_0000_4200)
"""Beside a corner, on its diagonal."""
BESIDE_CORNERS = C_SQUARES | X_SQUARES

_EVERY_BYTE, _BYTE_TOPS = uint64(0x0101_0101_0101_0101), uint64(0x8080_8080_8080_8080)
_NTH_BIT = np.array(
    [([at for at in range(8) if byte >> at & 1] + [0] * 8)[:8] for byte in range(256)], np.uint8
)


@inline
def neighbours(squares: U64) -> U64:
    """Return every square that touches one of these."""
    row = (squares << 1) & NOT_FILE_A | (squares >> 1) & NOT_FILE_H
    return row | (row | squares) << 8 | (row | squares) >> 8


@inline
def random_square(squares: U64, generator: U64s) -> int:
    """Pick one of a set of squares, each equally likely, without a branch to mispredict."""
    counts = squares - ((squares >> 1) & uint64(0x5555_5555_5555_5555))
    pairs = uint64(0x3333_3333_3333_3333)
    counts = (counts & pairs) + ((counts >> 2) & pairs)
    # Byte n of `totals` counts the squares in rows 0 to n.
    totals = ((counts + (counts >> 4)) & uint64(0x0F0F_0F0F_0F0F_0F0F)) * _EVERY_BYTE
    rank = uint64(random_below(generator, int64(totals >> 56)))
    row_start = lowest_bit(~((rank * _EVERY_BYTE | _BYTE_TOPS) - totals) & _BYTE_TOPS) - 7
    earlier = ((totals << 8) >> row_start) & uint64(0xFF)
    return row_start + int64(_NTH_BIT[(squares >> row_start) & uint64(0xFF), rank - earlier])
