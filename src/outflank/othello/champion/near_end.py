"""The exact solver for the last dozen empties: one thread, its own table, and no guessing.

Scores are in discs, and the one question is whether the score is above `alpha`.
"""

from outflank.native.intrinsics import pointer, popcount, prefetch
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, int64, uint64
from outflank.othello.champion import table
from outflank.othello.champion.anchored import anchored
from outflank.othello.champion.last_squares import NO_SCORE, last_few, odd_quadrants
from outflank.othello.champion.moves import (
    BESIDE_CORNERS,
    after,
    breadth,
    describe,
    estimate_move,
    list_moves,
    set_priority,
    square_at,
    take_best,
)
from outflank.othello.champion.network import DISC
from outflank.othello.champion.worker import Frame, Worker
from outflank.othello.rules import CORNERS, EMPTY, ONE, bit, final_score, legal_moves

_SLOTS = 1


@inline
def ceiling(worker: Worker, own: U64, other: U64, alpha: int, empties: int) -> int:
    """Return a score that the opponent's stable discs keep us from passing, if that is in reach."""
    if alpha < worker.tune[3] + 2 * empties or 64 - 2 * popcount(other) > alpha:
        return 64
    return 64 - 2 * popcount(anchored(other, ~(own | other)))


@inline
def solving_priority(worker: Worker, lead: int, replies: U64, weight: int) -> int:
    """Rank a move that is estimated `lead` above what we need, by its chance against its cost."""
    surplus = max(0, lead - worker.tune[4])
    return lead - (surplus * worker.tune[5] >> 4) - weight * breadth(replies)


@inline
def _order_by_estimate(
    worker: Worker, frame: Frame, own: U64, other: U64, alpha: int, count: int
) -> None:
    describe(frame, own, other)
    for index in range(count):
        square = square_at(frame, index)
        turned, replies = pointer(frame.turned, square)[0], pointer(frame.replies, square)[0]
        lead = estimate_move(worker, frame, own, other, square, turned, replies) - DISC * alpha
        set_priority(frame, index, solving_priority(worker, lead, replies, worker.tune[6]))


@inline
def _order_by_mobility(worker: Worker, frame: Frame, own: U64, other: U64, count: int) -> None:
    empty = ~(own | other)
    odd = odd_quadrants(empty)
    row = (empty << 1) & uint64(0xFEFE_FEFE_FEFE_FEFE) | (empty >> 1) & uint64(0x7F7F_7F7F_7F7F_7F7F)
    frontier = row | (row | empty) << 8 | (row | empty) >> 8
    worker.nodes += count
    for index in range(count):
        square = square_at(frame, index)
        turned, replies = pointer(frame.turned, square)[0], pointer(frame.replies, square)[0]
        priority = worker.tune[7] * int64(odd >> square & ONE) + worker.tune[8] * int64(CORNERS >> square & ONE)
        priority -= worker.tune[27] * int64(BESIDE_CORNERS >> square & ONE)
        priority -= worker.tune[28] * int64(frontier >> square & ONE)
        priority -= worker.tune[29] * popcount(turned & frontier)
        priority += worker.tune[30] * popcount(turned)
        priority -= worker.tune[31] * popcount(replies & CORNERS) + 32 * popcount(replies) + worker.tune[32] * popcount(replies & (odd ^ odd_quadrants(bit(square))))
        priority += worker.tune[33] * popcount(turned & uint64(0xFF81_8181_8181_81FF))
        set_priority(frame, index, priority)


@kernel
def near_end(worker: Worker, own: U64, other: U64, alpha: int, moves: U64, empties: int) -> int:
    """Search a position with three or more empties, given its legal moves."""
    if empties <= worker.tune[0]:
        return last_few(worker, own, other, alpha, moves, empties)
    if moves == EMPTY:
        moves = legal_moves(other, own)
        if moves == EMPTY:
            return final_score(own, other)
        return -near_end(worker, other, own, -alpha - 1, moves, empties)

    # 1. Answer from the table or from stable discs.
    key = table.key_of(own, other)
    bucket = table.bucket_of(worker.near_end, key, _SLOTS)
    prefetch(bucket)
    most = ceiling(worker, own, other, alpha, empties)
    if most <= alpha:
        return most
    frame = worker.near_end_frames[empties]
    count = list_moves(frame, own, other, moves, 0)
    entry = table.probe(bucket, key, _SLOTS)
    if entry:
        if table.lower_bound(entry) > alpha:
            return table.lower_bound(entry)
        if table.upper_bound(entry) <= alpha:
            return table.upper_bound(entry)

    # 2. Order the moves.
    if empties >= worker.tune[1] and count > 1:
        _order_by_estimate(worker, frame, own, other, alpha, count)
    elif count > 1:
        _order_by_mobility(worker, frame, own, other, count)

    # 3. Try them until one is good enough.
    best, square = NO_SCORE, 0
    for index in range(count):
        square = take_best(frame, index, count)
        next_own, next_other = after(frame, own, other, square)
        replies = pointer(frame.replies, square)[0]
        if empties == worker.tune[0] + 1:
            score = -last_few(worker, next_own, next_other, -alpha - 1, replies, empties - 1)
        else:
            score = -near_end(worker, next_own, next_other, -alpha - 1, replies, empties - 1)
        best = max(best, score)
        if best > alpha:
            break
    table.record(bucket, key, _SLOTS, 0, empties, alpha, alpha + 1, best, square)
    return best
