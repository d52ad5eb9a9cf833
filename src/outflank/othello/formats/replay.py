"""The kernel that checks a game's moves, and finds the passes that its file left out."""

from outflank.native.kernels import brief_kernel, inline
from outflank.native.types import U64, U8s, int64
from outflank.othello.rules import EMPTY, PASS_SQUARE, bit, final_score, flips, legal_moves

UNFINISHED, ILLEGAL = 100, 101
"""What `replay` returns in place of a score."""


@inline
def _turned_by(own: U64, other: U64, square: int) -> U64:
    """Return the discs that a move turns: none if it is the pass, off the board or occupied."""
    if square >= PASS_SQUARE or (own | other) & bit(square):
        return EMPTY
    return flips(own, other, square)


@brief_kernel
def replay(own: U64, other: U64, squares: U8s) -> tuple[int, U64]:
    """Return the first mover's final margin, and where the passes fall.

    Bit n of the second word is set if a pass follows the first n discs that were placed.
    """
    passes, placed, sign = EMPTY, 0, 1
    for written in squares:
        square = int64(written)
        turned = _turned_by(own, other, square)
        if turned == EMPTY:
            if legal_moves(own, other) or not legal_moves(other, own):
                return ILLEGAL, passes
            passes |= bit(placed)
            own, other, sign = other, own, -sign
            if square == PASS_SQUARE:
                continue
            turned = _turned_by(own, other, square)
            if turned == EMPTY:
                return ILLEGAL, passes
        own, other, sign = other ^ turned, own | turned | bit(square), -sign
        placed += 1
    if legal_moves(own, other) or legal_moves(other, own):
        return UNFINISHED, passes
    return sign * final_score(own, other), passes
