"""The ways in which the main search settles a position without searching all of its moves."""

from outflank.native.intrinsics import pointer, popcount
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64
from outflank.othello.champion import table
from outflank.othello.champion.anchored import ceiling
from outflank.othello.champion.moves import UNKNOWN, estimate_move, key_after, likeliest, square_at
from outflank.othello.champion.network import DISC, INFINITY
from outflank.othello.champion.ordering import prefetch_entry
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
        turned = flips(own, other, square)
        replies = legal_moves(other ^ turned, own | turned | bit(square))
        best = max(best, estimate_move(worker, frame, own, other, square, turned, replies))
        if best >= beta:
            killer[0] = square
            break
    return best


@inline
def proved_bound(worker: Worker, own: U64, other: U64, entry: U64, draft: int, alpha: int) -> int:
    """Settle a null window from the table or from stable discs, or return `UNKNOWN`."""
    if table.draft_of(entry) >= draft:
        if table.lower_bound(entry) > alpha:
            return table.lower_bound(entry)
        if table.upper_bound(entry) <= alpha:
            return table.upper_bound(entry)
    empties = popcount(~(own | other))
    if draft >= empties:
        most = DISC * ceiling(own, other, alpha // DISC, empties)
        if most <= alpha:
            return most
    return UNKNOWN


@kernel
def known_refutation(
    worker: Worker, frame: Frame, own: U64, other: U64, count: int, draft: int, beta: int
) -> int:
    """Return a score of at least beta that the table already holds for some move, or `UNKNOWN`."""
    for index in range(count):
        prefetch_entry(worker, key_after(frame, own, other, square_at(frame, index)))
    for index in range(count):
        key = key_after(frame, own, other, square_at(frame, index))
        entry = table.probe(table.bucket_of(worker.shared, key, table.SLOTS), key, table.SLOTS)
        if table.draft_of(entry) >= draft - 1 and -table.upper_bound(entry) >= beta:
            return -table.upper_bound(entry)
    return UNKNOWN
