"""From evidence to a probability for each rank of each piece, and from that to a single army."""

from math import exp
from typing import Annotated

from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline, kernel
from outflank.native.types import F32s, I8s, Struct, float32
from outflank.native.vectors import store, total
from outflank.stratego.engine.clues import CLUES, Clues
from outflank.stratego.engine.network import Network, Response, respond
from outflank.stratego.engine.ranks import every, lanes
from outflank.stratego.rules import BOMB, FLAG, NOBODY, State, is_movable

MOST_EVIDENCE = 5.0
"""The log-odds past which a bluffer could do too much harm."""
_TOLERANCE = 2e-3
_MOST_ROUNDS = 400
_TINY = 1e-20


class Belief(Struct):
    """What the public record says of both armies."""

    odds: Annotated[F32s, 80, 12]
    known: Annotated[I8s, 80]  # whose shown rank is remembered
    unseen: Annotated[F32s, 2, 12]  # how many of each rank the other pieces share

    doubtful: Annotated[I8s, 40]  # room to work: a side's other pieces
    scales: Annotated[F32s, 12]
    response: Response


@inline
def _weigh(belief: Belief, clues: Clues, evidence: Network, piece: int) -> None:
    """Set a piece's odds to the likelihood of its clues under each rank."""
    respond(evidence, belief.response, pointer(clues.rows, CLUES * piece), CLUES)
    for rank in range(12):
        log_odds = max(-MOST_EVIDENCE, min(belief.response.outputs[rank], MOST_EVIDENCE))
        belief.odds[piece, rank] = exp(float32(log_odds))


@inline
def _balance(belief: Belief, side: int, pieces: int) -> None:
    """Scale the odds until each piece sums to 1 and each rank to its count (Sinkhorn's method)."""
    scales = every(1)
    for _ in range(_MOST_ROUNDS):
        totals = every(0)
        for index in range(pieces):
            row = pointer(belief.odds, 12 * belief.doubtful[index])
            odds = lanes(row) * scales
            odds *= every(1 / (total(odds) + _TINY))
            store(row, odds)
            totals += odds
        store(pointer(belief.scales, 0), totals)
        error = 0.0
        for rank in range(12):
            error = max(error, abs(belief.scales[rank] - belief.unseen[side, rank]))
            belief.scales[rank] = belief.unseen[side, rank] / (belief.scales[rank] + _TINY)
        if error < _TOLERANCE:
            return
        scales = lanes(pointer(belief.scales, 0))


@kernel
def infer(belief: Belief, state: State, clues: Clues, evidence: Network, remembers: bool) -> None:
    """Fill a zeroed belief about each side's pieces, as its opponent would hold it."""
    for side in range(2):
        # 1. Set the shown pieces apart.
        pieces = idle = 0
        for rank in range(12):
            belief.unseen[side, rank] = state.left[side, rank]
        for piece in range(40 * side, 40 * side + 40):
            if state.square[piece] != NOBODY and remembers and state.shown[piece]:
                belief.known[piece] = belief.odds[piece, state.rank[piece]] = 1
                belief.unseen[side, state.rank[piece]] -= 1
            elif state.square[piece] != NOBODY:
                belief.doubtful[pieces] = piece
                pieces += 1
                idle += not state.moved[piece]

        # 2. Weigh the others' clues, and rule out what cannot be.
        all_fixed = idle == belief.unseen[side, FLAG] + belief.unseen[side, BOMB]
        for index in range(pieces):
            piece = belief.doubtful[index]
            _weigh(belief, clues, evidence, piece)
            for rank in range(12):
                if state.moved[piece]:
                    possible = is_movable(rank)
                else:
                    possible = not (all_fixed and is_movable(rank))
                belief.odds[piece, rank] *= belief.unseen[side, rank] * possible

        # 3. Make them add up to an army.
        _balance(belief, side, pieces)


@kernel
def collapse(belief: Belief, state: State, side: int, suspects: I8s) -> None:
    """Give each of a side's pieces one rank, so that together they are a legal army.

    The Flag and the Bombs go to their likeliest holders, then the ranks from the Marshal down.
    Equally likely holders are taken in a scattered order, which favours no row.
    """
    for piece in range(40 * side, 40 * side + 40):
        suspects[piece] = state.rank[piece] if belief.known[piece] else NOBODY
    for turn in range(12):
        rank = (12 - turn) % 12
        for _ in range(int(belief.unseen[side, rank])):
            holder, best = NOBODY, -1.0
            for index in range(40):
                piece = 40 * side + (23 + 17 * index) % 40
                free = state.square[piece] != NOBODY and suspects[piece] == NOBODY
                if free and belief.odds[piece, rank] > best:
                    holder, best = piece, belief.odds[piece, rank]
            suspects[holder] = rank
