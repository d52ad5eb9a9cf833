"""From evidence to a probability for each rank of each piece."""

from math import exp
from typing import Annotated

from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F32s, I8s, I32s, Struct, float32
from outflank.native.vectors import store, total, where_positive
from outflank.stratego.engine.clues import CLUES, HABITS, Clues, habits_of
from outflank.stratego.engine.network import Network, Response, absorb, output, respond
from outflank.stratego.engine.ranks import MOVABLE, every, lanes
from outflank.stratego.rules import BOMB, FLAG, NOBODY, State, side_of

MOST_EVIDENCE = 5.0
"""The log-odds past which a bluffer could do too much harm."""
EXACTLY, ROUGHLY = 2e-3, 0.1
"""By how much the counts of the ranks may be out, in all."""

_MOST_ROUNDS = 400
_TINY = float32(1e-20)


class Belief(Struct):
    """What the public record says of both armies."""

    odds: Annotated[F32s, 80, 12]
    known: Annotated[I8s, 80]  # whose shown rank is remembered
    unseen: Annotated[F32s, 2, 12]  # how many of each rank the other pieces share
    doubtful: Annotated[I8s, 2, 40]  # those pieces
    doubts: Annotated[I32s, 2]  # how many they are

    # A doubtful piece's odds are its likelihoods times its side's scales, made to sum to 1.
    likelihood: Annotated[F32s, 80, 12]
    scales: Annotated[F32s, 2, 12]
    weighed: Annotated[I8s, 80]  # whose likelihoods are to be kept
    response: Response


@inline
def _weigh(belief: Belief, clues: Clues, evidence: Network, piece: int) -> None:
    """Find the likelihood of a piece's clues, and its owner's, under each rank."""
    habits = pointer(clues.rows, CLUES * habits_of(side_of(piece)))
    respond(evidence, belief.response, pointer(clues.rows, CLUES * piece), HABITS)
    absorb(evidence, belief.response, habits, HABITS, CLUES)
    for rank in range(12):
        log_odds = max(-MOST_EVIDENCE, min(output(evidence, belief.response, rank), MOST_EVIDENCE))
        belief.likelihood[piece, rank] = exp(float32(log_odds))
    belief.weighed[piece] = 1


@subroutine
def balance(belief: Belief, side: int, tolerance: float) -> None:
    """Scale the odds until each piece sums to 1 and each rank to its count (Sinkhorn's method)."""
    unseen, scales = lanes(pointer(belief.unseen, 12 * side)), pointer(belief.scales, 12 * side)
    store(scales, where_positive(unseen, lanes(scales)) if total(lanes(scales)) else unseen)
    for _ in range(_MOST_ROUNDS):
        totals, scale = every(_TINY), lanes(scales)
        for index in range(belief.doubts[side]):
            row = 12 * belief.doubtful[side, index]
            odds = lanes(pointer(belief.likelihood, row)) * scale
            odds *= every(float32(1) / (total(odds) + _TINY))
            store(pointer(belief.odds, row), odds)
            totals += odds
        if total((totals - unseen) * (totals - unseen)) < tolerance**2:
            return
        store(scales, scale * unseen / totals)


@inline
def _set_apart(belief: Belief, state: State, side: int, remembers: bool) -> int:
    """Sort a side's pieces into the known and the doubtful. Count those that have not moved."""
    belief.doubts[side] = idle = 0
    for rank in range(12):
        belief.unseen[side, rank] = state.left[side, rank]
    for piece in range(40 * side, 40 * side + 40):
        store(pointer(belief.odds, 12 * piece), every(0))
        belief.known[piece] = state.square[piece] != NOBODY and remembers and state.shown[piece]
        if belief.known[piece]:
            belief.odds[piece, state.rank[piece]] = 1
            belief.unseen[side, state.rank[piece]] -= 1
        elif state.square[piece] != NOBODY:
            belief.doubtful[side, belief.doubts[side]] = piece
            belief.doubts[side] += 1
            idle += not state.moved[piece]
    return idle


@kernel
def infer(
    belief: Belief, state: State, clues: Clues, evidence: Network, remembers: bool, tolerance: float
) -> None:
    """Bring a belief about each side's pieces, as its opponent would hold it, up to date.

    It is a zeroed one, or that of the same game earlier on.
    """
    movable = lanes(pointer(MOVABLE, 0))
    for side in range(2):
        idle = _set_apart(belief, state, side, remembers)
        all_fixed = idle == belief.unseen[side, FLAG] + belief.unseen[side, BOMB]
        for index in range(belief.doubts[side]):
            piece = belief.doubtful[side, index]
            if not belief.weighed[piece]:
                _weigh(belief, clues, evidence, piece)
            row = pointer(belief.likelihood, 12 * piece)
            if state.moved[piece] or all_fixed:
                store(row, lanes(row) * (movable if state.moved[piece] else every(1) - movable))
        balance(belief, side, tolerance)
