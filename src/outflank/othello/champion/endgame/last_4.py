"""The exact result of the last few empty squares, where bookkeeping would cost more than it saves.

Scores are in discs. Each step answers one question, whether the score is above `alpha`, and
returns a bound that shows it.
"""

import numpy as np

from outflank.native.intrinsics import lowest_bit, pointer, popcount
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, int64, uint64
from outflank.othello.bitboards import neighbours
from outflank.othello.champion.movelist import likeliest, prefer
from outflank.othello.champion.worker import Worker
from outflank.othello.rules import (
    EMPTY,
    ONE,
    bit,
    final_score,
    flips,
    legal_moves,
    play,
    ray,
)

NO_SCORE = -127
_FILE_A = uint64(0x0101_0101_0101_0101)
_FILE_TO_BYTE = uint64(0x0102_0408_1020_4080)
_DIAGONALS = np.array(
    [[ray(at, slope, 1) | ray(at, -slope, -1) for slope in (-1, 1)] for at in range(64)], np.uint64
)


def _flips_in_full_line(place: int, own: int) -> int:
    below = own & ((1 << place) - 1)
    above = own >> (place + 1)
    return (place - below.bit_length() if below else 0) + (
        (above & -above).bit_length() - 1 if above else 0
    )


_FLIP_COUNTS = np.array(
    [[_flips_in_full_line(at, own) for own in range(256)] for at in range(8)], "u1"
)
"""By the last empty place of a line and the mover's discs in it, how many discs flip."""


@inline
def _count_last_flips(own: U64, square: int) -> int:
    """Count the flips on the last empty square, gathering each of its four lines into a byte."""
    file, rank = square & 7, square >> 3
    by_file, by_rank = pointer(_FLIP_COUNTS, 256 * file), pointer(_FLIP_COUNTS, 256 * rank)
    diagonals = pointer(_DIAGONALS, 2 * square)
    count = int64(by_file[own >> uint64(8 * rank) & uint64(255)])
    count += int64(by_rank[(own >> uint64(file) & _FILE_A) * _FILE_TO_BYTE >> 56])
    count += int64(by_file[(own & diagonals[0]) * _FILE_A >> 56])
    return count + int64(by_file[(own & diagonals[1]) * _FILE_A >> 56])


@inline
def _solve_1(own: U64, other: U64, square: int) -> int:
    lead = 2 * popcount(own) - 63
    ours, theirs = _count_last_flips(own, square), _count_last_flips(other, square)
    unplayed = lead + 1 if lead > 0 else lead - 1
    passed = lead - 2 * theirs - 1 if theirs else unplayed
    return lead + 2 * ours + 1 if ours else passed


@inline
def _best_of_two(worker: Worker, own: U64, other: U64, alpha: int, first: int, second: int) -> int:
    best = NO_SCORE
    flipped = flips(own, other, first)
    if flipped:
        worker.nodes += 1
        best = -_solve_1(other ^ flipped, own | flipped | bit(first), second)
        if best > alpha:
            return best
    flipped = flips(own, other, second)
    if flipped:
        worker.nodes += 1
        best = max(best, -_solve_1(other ^ flipped, own | flipped | bit(second), first))
    return best


@inline
def _solve_2(worker: Worker, own: U64, other: U64, alpha: int, empty: U64) -> int:
    first, second = lowest_bit(empty), lowest_bit(empty & (empty - ONE))
    worker.nodes += 1
    best = _best_of_two(worker, own, other, alpha, first, second)
    if best != NO_SCORE:
        return best
    best = _best_of_two(worker, other, own, -alpha - 1, first, second)
    return final_score(own, other) if best == NO_SCORE else -best


@inline
def odd_quadrants(empty: U64) -> U64:
    """Return the quadrants with an odd number of empty squares, where we may get the last move."""
    empty ^= empty >> 1
    empty ^= empty >> 2
    empty ^= empty >> 8
    empty ^= empty >> 16
    return (empty & uint64(0x0000_0011_0000_0011)) * uint64(0x0F0F_0F0F)


@inline
def _best_of_three(worker: Worker, own: U64, other: U64, alpha: int, empty: U64) -> int:
    """Try each square for flips: with so few, that is quicker than finding the legal moves."""
    best, odd, untried = NO_SCORE, odd_quadrants(empty), empty & neighbours(other)
    while untried:
        square = lowest_bit(prefer(untried, odd))
        untried ^= bit(square)
        flipped = flips(own, other, square)
        if flipped:
            next_own, next_other = other ^ flipped, own | flipped | bit(square)
            score = -_solve_2(worker, next_own, next_other, -alpha - 1, empty ^ bit(square))
            best = max(best, score)
            if best > alpha:
                break
    return best


@inline
def _solve_3(worker: Worker, own: U64, other: U64, alpha: int, empty: U64) -> int:
    worker.nodes += 1
    best = _best_of_three(worker, own, other, alpha, empty)
    if best != NO_SCORE:
        return best
    best = _best_of_three(worker, other, own, -alpha - 1, empty)
    return final_score(own, other) if best == NO_SCORE else -best


@kernel
def solve_last_4(worker: Worker, own: U64, other: U64, alpha: int, moves: U64) -> int:
    """Search four empties in parity order, given the legal moves."""
    worker.nodes += 1
    if moves == EMPTY:
        moves = legal_moves(other, own)
        if moves == EMPTY:
            return final_score(own, other)
        return -solve_last_4(worker, other, own, -alpha - 1, moves)

    empty = ~(own | other)
    odd = odd_quadrants(empty)
    best = NO_SCORE
    while True:
        square = likeliest(moves, odd)
        next_own, next_other = play(own, other, square)
        best = max(best, -_solve_3(worker, next_own, next_other, -alpha - 1, empty ^ bit(square)))
        moves ^= bit(square)
        if best > alpha or moves == EMPTY:
            return best
