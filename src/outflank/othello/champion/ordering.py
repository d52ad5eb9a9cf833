"""What the main search knows of its moves before it searches them."""

from outflank.native.intrinsics import pointer, prefetch
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64
from outflank.othello.champion import table
from outflank.othello.champion.moves import (
    UNKNOWN,
    after,
    breadth,
    describe_next,
    estimate_move,
    set_priority,
    square_at,
)
from outflank.othello.champion.network import DISC
from outflank.othello.champion.worker import Frame, Worker

_ENOUGH = 4 * DISC
"""A lead over the window beyond which a move is hardly likelier to refute."""
_SOLVING_COST, _MIDGAME_COST = 3 * DISC // 2, DISC // 4
"""What each reply that a move allows counts against it."""


@inline
def ordering_depth(depth: int, to_end: bool, on_line: bool) -> int:
    """Return how deep to search each move, just to order them. Zero is to evaluate it."""
    return max(0, (depth + 2 * on_line - (20 if to_end else 12)) // 3)


@inline
def prioritise(frame: Frame, index: int, lead: int, to_end: bool) -> None:
    """Rank a move that looks `lead` above what is needed, by its chance against its cost."""
    replies = breadth(pointer(frame.replies, square_at(frame, index))[0])
    if to_end:
        lead -= max(0, lead - _ENOUGH) // 2
    set_priority(frame, index, lead - replies * (_SOLVING_COST if to_end else _MIDGAME_COST))


@inline
def _prefetch_entry(worker: Worker, key: U64) -> None:
    prefetch(table.bucket_of(worker.shared, key, table.SLOTS))


@kernel
def estimate_moves(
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
        turned, replies = pointer(frame.turned, square)[0], pointer(frame.replies, square)[0]
        if depth > 2:
            _prefetch_entry(worker, key_after(frame, own, other, square))
        score = estimate_move(worker, frame, own, other, square, turned, replies)
        pointer(frame.estimates, square)[0] = -score
        prioritise(frame, index, score - floor, to_end)


@inline
def enter(
    frame: Frame, next_frame: Frame, own: U64, other: U64, square: int
) -> tuple[U64, U64, U64]:
    """Describe the position after a listed move, and return it with its legal moves."""
    turned, estimate = pointer(frame.turned, square)[0], pointer(frame.estimates, square)[0]
    describe_next(frame, next_frame, square, turned, estimate)
    next_own, next_other = after(frame, own, other, square)
    return next_own, next_other, pointer(frame.replies, square)[0]


@inline
def key_after(frame: Frame, own: U64, other: U64, square: int) -> U64:
    next_own, next_other = after(frame, own, other, square)
    return table.key_of(next_own, next_other)


@kernel
def known_refutation(
    worker: Worker, frame: Frame, own: U64, other: U64, count: int, draft: int, beta: int
) -> int:
    """Return a score of at least beta that the table already holds for some move, or `UNKNOWN`."""
    for index in range(count):
        _prefetch_entry(worker, key_after(frame, own, other, square_at(frame, index)))
    for index in range(count):
        key = key_after(frame, own, other, square_at(frame, index))
        entry = table.probe(table.bucket_of(worker.shared, key, table.SLOTS), key, table.SLOTS)
        if table.draft_of(entry) >= draft - 1 and -table.upper_bound(entry) >= beta:
            return -table.upper_bound(entry)
    return UNKNOWN
