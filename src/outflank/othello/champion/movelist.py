"""The move list of a `Frame`: fill it, pick the next move from it, and enter that move."""

from outflank.native.intrinsics import lowest_bit, pointer, popcount
from outflank.native.kernels import inline
from outflank.native.types import U64
from outflank.othello.bitboards import BESIDE_CORNERS
from outflank.othello.champion import transposition as tt
from outflank.othello.champion.static_eval import update_features
from outflank.othello.champion.worker import Frame
from outflank.othello.rules import CORNERS, ONE, bit, flips, legal_moves


@inline
def prefer(moves: U64, squares: U64) -> U64:
    """Narrow the moves to those on certain squares, unless there are none."""
    return moves & squares if moves & squares else moves


@inline
def likeliest(moves: U64, favoured: U64) -> int:
    """Pick a move without trying any: a favoured one first, and of those a corner."""
    return lowest_bit(prefer(prefer(prefer(moves, favoured), CORNERS), ~BESIDE_CORNERS))


@inline
def after(frame: Frame, own: U64, other: U64, square: int) -> tuple[U64, U64]:
    """Return the position after a listed move."""
    flipped = pointer(frame.flipped, square)[0]
    return other ^ flipped, own | flipped | bit(square)


@inline
def key_after(frame: Frame, own: U64, other: U64, square: int) -> U64:
    """Return the hash key for the position after a listed move."""
    next_own, next_other = after(frame, own, other, square)
    return tt.key_of(next_own, next_other)


@inline
def enter(
    frame: Frame, next_frame: Frame, own: U64, other: U64, square: int
) -> tuple[U64, U64, U64]:
    """Ready the next frame for a listed move, and return that position and its legal moves."""
    flipped, static_eval = pointer(frame.flipped, square)[0], pointer(frame.child_evals, square)[0]
    update_features(frame, next_frame, square, flipped, static_eval)
    next_own, next_other = after(frame, own, other, square)
    return next_own, next_other, pointer(frame.replies, square)[0]


@inline
def list_move(frame: Frame, own: U64, other: U64, square: int, index: int) -> None:
    """Put a move at `index`, and note the discs that it flips and the replies that it leaves."""
    flipped = flips(own, other, square)
    pointer(frame.moves, index)[0] = square
    pointer(frame.flipped, square)[0] = flipped
    pointer(frame.replies, square)[0] = legal_moves(other ^ flipped, own | flipped | bit(square))


@inline
def list_moves(frame: Frame, own: U64, other: U64, moves: U64, start: int) -> int:
    """List moves from index `start` on, and return where the list ends."""
    while moves:
        list_move(frame, own, other, lowest_bit(moves), start)
        moves &= moves - ONE
        start += 1
    return start


@inline
def square_at(frame: Frame, index: int) -> int:
    return pointer(frame.moves, index)[0] & 63


@inline
def set_priority(frame: Frame, index: int, priority: int) -> None:
    pointer(frame.moves, index)[0] = priority << 6 | square_at(frame, index)


@inline
def take_best(frame: Frame, index: int, end: int) -> int:
    """Bring the highest priority of those that remain to `index`, and return its square."""
    moves = pointer(frame.moves, 0)
    best = moves[index]
    for later in range(index + 1, end):
        best, moves[later] = max(best, moves[later]), min(best, moves[later])
    moves[index] = best
    return best & 63


@inline
def weighted_mobility(replies: U64) -> int:
    """Count the opponent's replies, corners twice: the fewer, the smaller the tree below."""
    return popcount(replies) + popcount(replies & CORNERS)
