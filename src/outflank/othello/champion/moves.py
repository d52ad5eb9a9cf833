"""What a search does with a `Frame`: list its moves, evaluate them, pick one, and enter it."""

from outflank.native.intrinsics import lowest_bit, pointer, popcount, struct_at
from outflank.native.kernels import inline
from outflank.native.types import U64
from outflank.native.vectors import load, store
from outflank.othello.bitboards import BESIDE_CORNERS
from outflank.othello.champion import table
from outflank.othello.champion.network import Network, evaluate
from outflank.othello.champion.patterns import LANES, features_after, features_of
from outflank.othello.champion.worker import Frame, Worker
from outflank.othello.rules import CORNERS, ONE, bit, flips, legal_moves

UNKNOWN = -(1 << 15)
"""No score."""
_NETWORK = Network.dtype


@inline
def _prefer(moves: U64, squares: U64) -> U64:
    """Narrow the moves to those on certain squares, unless there are none."""
    return moves & squares if moves & squares else moves


@inline
def likeliest(moves: U64, favoured: U64) -> int:
    """Pick a move without trying any: a favoured one first, and of those a corner."""
    return lowest_bit(_prefer(_prefer(_prefer(moves, favoured), CORNERS), ~BESIDE_CORNERS))


@inline
def network_of(worker: Worker) -> Network:
    return struct_at(worker.network, _NETWORK)


@inline
def describe(frame: Frame, own: U64, other: U64) -> None:
    """Give the root's frame its features. Those of later frames are updated from them."""
    store(pointer(frame.features, 0), features_of(own, other))
    frame.estimate = UNKNOWN


@inline
def describe_next(frame: Frame, next_frame: Frame, square: int, turned: U64, estimate: int) -> None:
    """Get the next frame ready for a move, or a pass, and the evaluation that follows it."""
    features = load(pointer(frame.features, 0), LANES)
    store(pointer(next_frame.features, 0), features_after(features, square, turned))
    next_frame.estimate = estimate


@inline
def estimate_position(worker: Worker, frame: Frame, own: U64, other: U64, moves: U64) -> int:
    """Evaluate a described position, unless that has been done."""
    if frame.estimate == UNKNOWN:
        worker.nodes += 1
        frame.estimate = evaluate(network_of(worker), pointer(frame.features, 0), own, other, moves)
    return frame.estimate


@inline
def estimate_move(
    worker: Worker, frame: Frame, own: U64, other: U64, square: int, turned: U64, replies: U64
) -> int:
    """Evaluate a move from a described position, for the side that plays it."""
    worker.nodes += 1
    leaf = pointer(worker.leaf, 0)
    store(leaf, features_after(load(pointer(frame.features, 0), LANES), square, turned))
    return -evaluate(network_of(worker), leaf, other ^ turned, own | turned | bit(square), replies)


@inline
def after(frame: Frame, own: U64, other: U64, square: int) -> tuple[U64, U64]:
    """Return the position after a listed move."""
    turned = pointer(frame.turned, square)[0]
    return other ^ turned, own | turned | bit(square)


@inline
def key_after(frame: Frame, own: U64, other: U64, square: int) -> U64:
    """Return the table's key for the position after a listed move."""
    next_own, next_other = after(frame, own, other, square)
    return table.key_of(next_own, next_other)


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
def list_move(frame: Frame, own: U64, other: U64, square: int, index: int) -> None:
    """Put a move at `index`, and note the discs that it flips and the replies that it leaves."""
    turned = flips(own, other, square)
    pointer(frame.moves, index)[0] = square
    pointer(frame.turned, square)[0] = turned
    pointer(frame.replies, square)[0] = legal_moves(other ^ turned, own | turned | bit(square))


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
def breadth(replies: U64) -> int:
    """Count the opponent's replies, corners twice: the fewer, the smaller the tree below."""
    return popcount(replies) + popcount(replies & CORNERS)
