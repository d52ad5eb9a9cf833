"""The network as a search calls it: each `Frame` has its features updated from its parent's."""

from outflank.native.intrinsics import pointer, struct_at
from outflank.native.kernels import inline
from outflank.native.types import U64
from outflank.native.vectors import load, store
from outflank.othello.champion.eval.network import Network, evaluate
from outflank.othello.champion.eval.patterns import LANES, features_after, features_of
from outflank.othello.champion.worker import Frame, Worker
from outflank.othello.rules import bit

UNKNOWN = -(1 << 15)
"""No score."""
_NETWORK = Network.dtype


@inline
def network_of(worker: Worker) -> Network:
    return struct_at(worker.network, _NETWORK)


@inline
def refresh_features(frame: Frame, own: U64, other: U64) -> None:
    """Give the root's frame its features. Those of later frames are updated from them."""
    store(pointer(frame.features, 0), features_of(own, other))
    frame.static_eval = UNKNOWN


@inline
def update_features(
    frame: Frame, next_frame: Frame, square: int, flipped: U64, static_eval: int
) -> None:
    """Get the next frame ready for a move, or a pass, and the evaluation that follows it."""
    features = load(pointer(frame.features, 0), LANES)
    store(pointer(next_frame.features, 0), features_after(features, square, flipped))
    next_frame.static_eval = static_eval


@inline
def evaluate_frame(worker: Worker, frame: Frame, own: U64, other: U64, moves: U64) -> int:
    """Evaluate a frame's position, unless that has been done."""
    if frame.static_eval == UNKNOWN:
        worker.nodes += 1
        frame.static_eval = evaluate(
            network_of(worker), pointer(frame.features, 0), own, other, moves
        )
    return frame.static_eval


@inline
def evaluate_move(
    worker: Worker, frame: Frame, own: U64, other: U64, square: int, flipped: U64, replies: U64
) -> int:
    """Evaluate a move from a frame's position, for the side that plays it."""
    worker.nodes += 1
    leaf = pointer(worker.leaf, 0)
    store(leaf, features_after(load(pointer(frame.features, 0), LANES), square, flipped))
    return -evaluate(
        network_of(worker), leaf, other ^ flipped, own | flipped | bit(square), replies
    )
