"""The exact solver for the last dozen empties: one thread, its own table, and no evaluation.

Scores are in discs, and the one question is whether the score is above `alpha`.
"""

from outflank.native.intrinsics import pointer, popcount, prefetch
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, int64
from outflank.othello.bitboards import neighbours
from outflank.othello.champion import transposition as tt
from outflank.othello.champion.endgame.last_4 import NO_SCORE, odd_quadrants, solve_last_4
from outflank.othello.champion.endgame.stability import stability_bound
from outflank.othello.champion.movelist import after, list_moves, set_priority, square_at, take_best
from outflank.othello.champion.worker import Frame, Worker
from outflank.othello.rules import CORNERS, EMPTY, ONE, final_score, legal_moves

_SLOTS = 1
FEW = 4
"""With this many empties, ordering the moves costs more than it saves."""
_ODD, _CORNER = 8, 20
"""What counts for a move: a quadrant with an odd number of empties, and a corner."""
_OPEN, _FLIP, _REPLY = 12, 3, 32
"""Against it: an empty square beside it, each flipped disc beside one, and each reply."""


@inline
def _order(worker: Worker, frame: Frame, empty: U64, count: int) -> None:
    """Put first the moves that leave the opponent least to play, now and later."""
    odd, frontier = odd_quadrants(empty), neighbours(empty)
    worker.nodes += count
    for index in range(count):
        square = square_at(frame, index)
        flipped, replies = pointer(frame.flipped, square)[0], pointer(frame.replies, square)[0]
        priority = _ODD * int64(odd >> square & ONE) + _CORNER * int64(CORNERS >> square & ONE)
        priority -= _OPEN * int64(frontier >> square & ONE) + _FLIP * popcount(flipped & frontier)
        priority -= _REPLY * popcount(replies) + _CORNER * popcount(replies & CORNERS)
        set_priority(frame, index, priority)


@kernel
def solve_last_12(
    worker: Worker, own: U64, other: U64, alpha: int, moves: U64, empties: int
) -> int:
    """Search a position with four or more empties, given its legal moves."""
    if empties == FEW:
        return solve_last_4(worker, own, other, alpha, moves)
    if moves == EMPTY:
        moves = legal_moves(other, own)
        if moves == EMPTY:
            return final_score(own, other)
        return -solve_last_12(worker, other, own, -alpha - 1, moves, empties)

    # 1. Answer from stable discs or from the table.
    key = tt.key_of(own, other)
    bucket = tt.bucket_of(worker.endgame_tt, key, _SLOTS)
    prefetch(bucket)
    most = stability_bound(own, other, alpha, empties)
    if most <= alpha:
        return most
    entry = tt.probe(bucket, key, _SLOTS)
    if entry and tt.lower_bound(entry) > alpha:
        return tt.lower_bound(entry)
    if entry and tt.upper_bound(entry) <= alpha:
        return tt.upper_bound(entry)

    # 2. Try the moves until one is good enough.
    frame = worker.endgame_frames[empties]
    count = list_moves(frame, own, other, moves, 0)
    _order(worker, frame, ~(own | other), count)
    best = NO_SCORE
    for index in range(count):
        square = take_best(frame, index, count)
        next_own, next_other = after(frame, own, other, square)
        replies = pointer(frame.replies, square)[0]
        if empties == FEW + 1:
            score = -solve_last_4(worker, next_own, next_other, -alpha - 1, replies)
        else:
            score = -solve_last_12(worker, next_own, next_other, -alpha - 1, replies, empties - 1)
        best = max(best, score)
        if best > alpha:
            break
    tt.overwrite(bucket, key, alpha, best)
    return best
