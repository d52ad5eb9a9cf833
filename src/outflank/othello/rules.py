"""The rules of Othello, on bitboards.

A position is two words, `own` for the side to move and `other`. Bit 0 is a1, bit 7 is h1 and
bit 63 is h8. Every kernel requires `own & other == 0`.
"""

import numpy as np

from outflank.native.intrinsics import (
    leading_zeros,
    lowest_bit,
    pointer,
    popcount,
    reverse_bits,
    swap_bytes,
)
from outflank.native.kernels import brief_kernel, inline, kernel
from outflank.native.threads import should_stop
from outflank.native.types import U64, uint64

PASS_SQUARE = 64
START_OWN, START_OTHER = 0x0000_0008_1000_0000, 0x0000_0010_0800_0000
MAX_MOVES = 60
"""No position has more empty squares, and so none has more legal moves."""

EMPTY = uint64(0)
ONE = uint64(1)
_H8 = uint64(1 << 63)
CORNERS = uint64(0x8100_0000_0000_0081)
INNER_FILES = uint64(0x7E7E_7E7E_7E7E_7E7E)  # b to g


def ray(square: int, across: int, down: int) -> int:
    """Return the squares from a square to the edge in one direction, without the square itself."""
    row, column = divmod(square, 8)
    places = ((row + down * step, column + across * step) for step in range(1, 8))
    return sum(1 << (8 * y + x) for y, x in places if 0 <= x < 8 and 0 <= y < 8)


_DIRECTIONS = [(1, 0), (-1, 1), (0, 1), (1, 1), (-1, 0), (1, -1), (0, -1), (-1, -1)]
RAYS = np.array([[ray(at, *way) for way in _DIRECTIONS] for at in range(64)], np.uint64)
"""From each square to the edge, in the four directions that lead to higher bits, then to lower."""


@inline
def bit(square: int) -> U64:
    """Return the bitboard of one square."""
    return ONE << uint64(square)


@inline
def _moves_along(own: U64, path: U64, step: int) -> U64:
    """Return the squares just past each run of `path` that starts beside `own`, on one axis."""
    up, down = path & (own << step), path & (own >> step)
    up |= path & (up << step)
    down |= path & (down >> step)
    pairs = path & (path << step)
    for _ in range(2):  # two squares a round, as no run is longer than six
        up |= pairs & (up << 2 * step)
        down |= (pairs >> step) & (down >> 2 * step)
    return (up << step) | (down >> step)


@inline
def legal_moves(own: U64, other: U64) -> U64:
    """Return the empty squares where `own` outflanks at least one disc."""
    inner = other & INNER_FILES  # discs on the a and h files can only be outflanked vertically
    moves = _moves_along(own, inner, 1) | _moves_along(own, other, 8)
    moves |= _moves_along(own, inner, 7) | _moves_along(own, inner, 9)
    return moves & ~(own | other)


@inline
def _flips_upward(own: U64, other: U64, square: int) -> U64:
    """Return the discs turned along the four rays toward higher bits."""
    rays = pointer(RAYS, 8 * square)
    turned = EMPTY
    for direction in range(4):
        # Subtracting one borrows up to the ray's first square that is not the opponent's,
        # and clears that square alone. It must be ours.
        line = rays[direction]
        borrowed = (line & ~other) - ONE
        turned |= line & borrowed if line & own & ~borrowed else EMPTY
    return turned & other


@inline
def _flips_downward(own: U64, other: U64, square: int) -> U64:
    """Return the discs turned along the four rays toward lower bits."""
    rays = pointer(RAYS, 8 * square + 4)
    turned = EMPTY
    for direction in range(4):
        line = rays[direction]
        end = _H8 >> uint64(leading_zeros(line & ~other | ONE)) & line & own
        turned |= line & (EMPTY - end << 1)
    return turned


@inline
def flips(own: U64, other: U64, square: int) -> U64:
    """Return the discs that `own` turns by playing on an empty square; none if that is illegal."""
    return _flips_upward(own, other, square) | _flips_downward(own, other, square)


@inline
def play(own: U64, other: U64, square: int) -> tuple[U64, U64]:
    """Return the position after a legal move, as the next side to move sees it."""
    turned = flips(own, other, square)
    return other ^ turned, own | turned | bit(square)


@inline
def final_score(own: U64, other: U64) -> int:
    """Return the margin of `own` in a finished game. Empty squares go to the winner."""
    ours, theirs = popcount(own), popcount(other)
    if ours == theirs:
        return 0
    return 64 - 2 * theirs if ours > theirs else 2 * ours - 64


@inline
def transpose(discs: U64) -> U64:
    """Reflect a bitboard in the a1–h8 diagonal, by swapping ever smaller blocks."""
    swapped = (discs ^ (discs << 28)) & uint64(0x0F0F_0F0F_0000_0000)
    discs ^= swapped ^ (swapped >> 28)
    swapped = (discs ^ (discs << 14)) & uint64(0x3333_0000_3333_0000)
    discs ^= swapped ^ (swapped >> 14)
    swapped = (discs ^ (discs << 7)) & uint64(0x5500_5500_5500_5500)
    return discs ^ swapped ^ (swapped >> 7)


@brief_kernel
def transform(discs: U64, symmetry: int) -> U64:
    """Apply one of the eight symmetries, numbered by adding the steps that it takes.

    1 mirrors left and right, then 2 mirrors top and bottom, then 4 transposes.
    """
    if symmetry & 1:
        discs = swap_bytes(reverse_bits(discs))
    if symmetry & 2:
        discs = swap_bytes(discs)
    return transpose(discs) if symmetry & 4 else discs


@brief_kernel
def canonical(own: U64, other: U64) -> tuple[U64, U64, int]:
    """Return the least of a position's eight images, and the symmetry that gives it."""
    best_own, best_other, best = own, other, 0
    for symmetry in range(1, 8):
        image_own, image_other = transform(own, symmetry), transform(other, symmetry)
        if image_own < best_own or (image_own == best_own and image_other < best_other):
            best_own, best_other, best = image_own, image_other, symmetry
    return best_own, best_other, best


@brief_kernel
def advance(own: U64, other: U64, square: int) -> tuple[U64, U64, U64]:
    """Play a legal move or a pass. Return the next position and its legal moves, in one call."""
    own, other = (other, own) if square == PASS_SQUARE else play(own, other, square)
    return own, other, legal_moves(own, other)


@brief_kernel
def margin(own: U64, other: U64) -> int:
    """`final_score`, for Python to call."""
    return final_score(own, other)


@kernel
def perft(own: U64, other: U64, depth: int, stop: U64) -> int:
    """Count the leaves `depth` plies on. A pass is a ply, and a finished game is one leaf."""
    if depth == 0 or should_stop(stop):
        return 1
    moves = legal_moves(own, other)
    if moves == EMPTY:
        return perft(other, own, depth - 1, stop) if legal_moves(other, own) else 1
    leaves = 0
    while moves:
        next_own, next_other = play(own, other, lowest_bit(moves))
        if depth == 2:  # the last ply is counted, not played
            leaves += max(1, popcount(legal_moves(next_own, next_other)))
        else:
            leaves += perft(next_own, next_other, depth - 1, stop)
        moves &= moves - ONE
    return leaves
