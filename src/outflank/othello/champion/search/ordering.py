"""The order in which the main search tries its moves."""

from outflank.native.intrinsics import pointer, prefetch
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64
from outflank.othello.champion import transposition as tt
from outflank.othello.champion.eval.network import DISC, INFINITY
from outflank.othello.champion.movelist import (
    key_after,
    list_move,
    set_priority,
    square_at,
    weighted_mobility,
)
from outflank.othello.champion.static_eval import UNKNOWN, evaluate_move
from outflank.othello.champion.worker import Frame, Worker
from outflank.othello.rules import EMPTY, bit

_ENOUGH = 4 * DISC
"""A lead over the window beyond which a move is hardly likelier to refute."""
_SOLVING_COST, _MIDGAME_COST = 3 * DISC // 2, DISC // 4
"""What each reply that a move allows counts against it."""
_FAR_BEHIND = 12 * DISC
"""A move that evaluates this far below what is needed is not worth a shallow search."""
_WINDOW_BELOW, _WINDOW_ABOVE = 8 * DISC, 6 * DISC


@inline
def list_tt_move(frame: Frame, own: U64, other: U64, moves: U64, entry: U64) -> U64:
    """List the table's move first, if it has one, and return it as a bitboard."""
    square = tt.best_square(entry)
    if square == tt.NO_SQUARE or not moves & bit(square):
        return EMPTY
    list_move(frame, own, other, square, 0)
    pointer(frame.child_evals, square)[0] = UNKNOWN
    return bit(square)


@inline
def _prioritise(frame: Frame, index: int, lead: int, to_end: bool) -> None:
    """Rank a move that looks `lead` above what is needed, by its chance against its cost."""
    replies = weighted_mobility(pointer(frame.replies, square_at(frame, index))[0])
    if to_end:
        lead -= max(0, lead - _ENOUGH) // 2
    set_priority(frame, index, lead - replies * (_SOLVING_COST if to_end else _MIDGAME_COST))


@inline
def prefetch_entry(worker: Worker, key: U64) -> None:
    prefetch(tt.bucket_of(worker.tt, key, tt.SLOTS))


@kernel
def evaluate_moves(
    worker: Worker,
    frame: Frame,
    own: U64,
    other: U64,
    start: int,
    end: int,
    floor: int,
    depth: int,
    to_end: bool,
) -> None:
    """Evaluate and prioritise the listed moves from `start` to `end`."""
    for index in range(start, end):
        square = square_at(frame, index)
        flipped, replies = pointer(frame.flipped, square)[0], pointer(frame.replies, square)[0]
        if depth > 2:
            prefetch_entry(worker, key_after(frame, own, other, square))
        score = evaluate_move(worker, frame, own, other, square, flipped, replies)
        pointer(frame.child_evals, square)[0] = -score
        _prioritise(frame, index, score - floor, to_end)


# When much is at stake, a shallow search corrects the evaluation.


@inline
def shallow_depth(depth: int, to_end: bool, pv_node: bool) -> int:
    """Return how deep to search each move, just to order them. Zero is to evaluate it."""
    return max(0, (depth + 2 * pv_node - (20 if to_end else 12)) // 3)


@inline
def deserves_search(frame: Frame, index: int, floor: int) -> bool:
    return -pointer(frame.child_evals, square_at(frame, index))[0] > floor - _FAR_BEHIND


@inline
def shallow_window(floor: int) -> tuple[int, int]:
    """Return the scores between which it matters just how good a move is."""
    return max(floor - _WINDOW_BELOW, -INFINITY), min(floor + _WINDOW_ABOVE, INFINITY)


@inline
def reprioritise(frame: Frame, index: int, score: int, floor: int, to_end: bool) -> None:
    """Rank a move mostly by its shallow search, and a little by its evaluation."""
    static_eval = -pointer(frame.child_evals, square_at(frame, index))[0]
    _prioritise(frame, index, (3 * score + static_eval) // 4 - floor, to_end)
