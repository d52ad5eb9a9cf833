"""The cut-offs that settle a position without a search of all its moves."""

from outflank.native.intrinsics import pointer, popcount
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64
from outflank.othello.champion import transposition as tt
from outflank.othello.champion.endgame.stability import stability_bound
from outflank.othello.champion.eval.network import DISC, INFINITY
from outflank.othello.champion.movelist import key_after, likeliest, square_at
from outflank.othello.champion.search.ordering import prefetch_entry
from outflank.othello.champion.static_eval import UNKNOWN, evaluate_move
from outflank.othello.champion.worker import Frame, Worker
from outflank.othello.rules import bit, flips, legal_moves


@kernel
def one_ply(worker: Worker, frame: Frame, own: U64, other: U64, moves: U64, beta: int) -> int:
    """Return the best evaluation one move on, or the first that reaches beta."""
    killer = pointer(worker.killers, popcount(~(own | other)))
    best = -INFINITY
    while moves:
        square = likeliest(moves, bit(killer[0]))
        moves ^= bit(square)
        flipped = flips(own, other, square)
        replies = legal_moves(other ^ flipped, own | flipped | bit(square))
        best = max(best, evaluate_move(worker, frame, own, other, square, flipped, replies))
        if best >= beta:
            killer[0] = square
            break
    return best


@inline
def bound_cutoff(worker: Worker, own: U64, other: U64, entry: U64, draft: int, alpha: int) -> int:
    """Settle a null window by a transposition or stability cut-off, or return `UNKNOWN`."""
    if tt.draft_of(entry) >= draft:
        if tt.lower_bound(entry) > alpha:
            return tt.lower_bound(entry)
        if tt.upper_bound(entry) <= alpha:
            return tt.upper_bound(entry)
    empties = popcount(~(own | other))
    if draft >= empties:
        most = DISC * stability_bound(own, other, alpha // DISC, empties)
        if most <= alpha:
            return most
    return UNKNOWN


@kernel
def etc_cutoff(
    worker: Worker, frame: Frame, own: U64, other: U64, count: int, draft: int, beta: int
) -> int:
    """Look for an enhanced transposition cut-off (ETC): a move already known to reach beta.

    Return its score, or `UNKNOWN`.
    """
    for index in range(count):
        prefetch_entry(worker, key_after(frame, own, other, square_at(frame, index)))
    for index in range(count):
        key = key_after(frame, own, other, square_at(frame, index))
        entry = tt.probe(tt.bucket_of(worker.tt, key, tt.SLOTS), key, tt.SLOTS)
        if tt.draft_of(entry) >= draft - 1 and -tt.upper_bound(entry) >= beta:
            return -tt.upper_bound(entry)
    return UNKNOWN
