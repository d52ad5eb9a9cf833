"""The belief network: from each piece's features to a probability for each of its ranks."""

from math import exp
from typing import Annotated

from outflank.native.intrinsics import pointer, pointer_to
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F32s, I8s, I32s, Struct, float32
from outflank.native.vectors import store, total, where_positive
from outflank.stratego.engine.belief.history import History
from outflank.stratego.engine.features.belief import BELIEF_INPUTS, PIECE_INPUTS
from outflank.stratego.engine.mlp import Accumulator, Network, accumulate, forward, output
from outflank.stratego.engine.numbering import ARMY_SIZE, PIECE_COUNT, RANK_COUNT, pieces_of
from outflank.stratego.engine.ranks import MOVABLE, every, lanes
from outflank.stratego.rules import BOMB, FLAG, NOBODY, State, side_of

MOST_LOG_ODDS = 5.0
"""The log-odds past which a bluffer could do too much harm."""
EXACTLY, ROUGHLY = 2e-3, 0.1
"""By how much the counts of the ranks may be out, in all."""

_MOST_ROUNDS = 400
_TINY = float32(1e-20)


class Belief(Struct):
    """What the public record says of both armies."""

    odds: Annotated[F32s, PIECE_COUNT, RANK_COUNT]
    known: Annotated[I8s, PIECE_COUNT]  # whose shown rank is remembered
    unseen: Annotated[F32s, 2, RANK_COUNT]  # how many of each rank the other pieces share
    unknown: Annotated[I8s, 2, ARMY_SIZE]  # those pieces
    unknown_count: Annotated[I32s, 2]  # how many they are

    # An unknown piece's odds are its likelihoods times its side's scales, made to sum to 1.
    likelihood: Annotated[F32s, PIECE_COUNT, RANK_COUNT]
    scales: Annotated[F32s, 2, RANK_COUNT]
    cached: Annotated[I8s, PIECE_COUNT]  # whose likelihoods are to be kept
    accumulator: Accumulator


@inline
def _compute_likelihoods(belief: Belief, history: History, network: Network, piece: int) -> None:
    """Find the likelihood of a piece's features, and its owner's, under each rank."""
    owner = pointer_to(history.owners[side_of(piece)], float32)
    forward(network, belief.accumulator, pointer_to(history.pieces[piece], float32), PIECE_INPUTS)
    accumulate(network, belief.accumulator, owner, PIECE_INPUTS, BELIEF_INPUTS)
    for rank in range(RANK_COUNT):
        log_odds = min(output(network, belief.accumulator, rank), MOST_LOG_ODDS)
        belief.likelihood[piece, rank] = exp(float32(max(-MOST_LOG_ODDS, log_odds)))
    belief.cached[piece] = 1


@subroutine
def sinkhorn(belief: Belief, side: int, tolerance: float) -> None:
    """Scale the odds until each piece sums to 1 and each rank to its count."""
    unseen = lanes(pointer(belief.unseen, RANK_COUNT * side))
    scales = pointer(belief.scales, RANK_COUNT * side)
    store(scales, where_positive(unseen, lanes(scales)) if total(lanes(scales)) else unseen)
    for _ in range(_MOST_ROUNDS):
        totals, scale = every(_TINY), lanes(scales)
        for index in range(belief.unknown_count[side]):
            row = RANK_COUNT * belief.unknown[side, index]
            odds = lanes(pointer(belief.likelihood, row)) * scale
            odds *= every(float32(1) / (total(odds) + _TINY))
            store(pointer(belief.odds, row), odds)
            totals += odds
        if total((totals - unseen) * (totals - unseen)) < tolerance**2:
            return
        store(scales, scale * unseen / totals)


@inline
def _set_apart(belief: Belief, state: State, side: int, remembers: bool) -> int:
    """Sort a side's pieces into the known and the unknown. Count those that have not moved."""
    belief.unknown_count[side] = idle = 0
    for rank in range(RANK_COUNT):
        belief.unseen[side, rank] = state.left[side, rank]
    for piece in pieces_of(side):
        store(pointer(belief.odds, RANK_COUNT * piece), every(0))
        belief.known[piece] = state.square[piece] != NOBODY and remembers and state.shown[piece]
        if belief.known[piece]:
            belief.odds[piece, state.rank[piece]] = 1
            belief.unseen[side, state.rank[piece]] -= 1
        elif state.square[piece] != NOBODY:
            belief.unknown[side, belief.unknown_count[side]] = piece
            belief.unknown_count[side] += 1
            idle += not state.moved[piece]
    return idle


@kernel
def infer(
    belief: Belief,
    state: State,
    history: History,
    network: Network,
    remembers: bool,
    tolerance: float,
) -> None:
    """Bring a belief about each side's pieces, as its opponent would hold it, up to date.

    It is a zeroed one, or that of the same game earlier on.
    """
    movable = lanes(pointer(MOVABLE, 0))
    for side in range(2):
        idle = _set_apart(belief, state, side, remembers)
        all_fixed = idle == belief.unseen[side, FLAG] + belief.unseen[side, BOMB]
        for index in range(belief.unknown_count[side]):
            piece = belief.unknown[side, index]
            if not belief.cached[piece]:
                _compute_likelihoods(belief, history, network, piece)
            row = pointer(belief.likelihood, RANK_COUNT * piece)
            if state.moved[piece] or all_fixed:
                store(row, lanes(row) * (movable if state.moved[piece] else every(1) - movable))
        sinkhorn(belief, side, tolerance)
