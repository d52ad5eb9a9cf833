"""From evidence to a probability for each rank of each piece, and from that to a single army."""

from math import exp
from typing import Annotated

from outflank.native.kernels import kernel, subroutine
from outflank.native.types import F32s, F64s, I8s, Struct
from outflank.stratego.engine.clues import CLUES, Clues
from outflank.stratego.rules import BOMB, FLAG, NOBODY, State, is_movable

Weights = Annotated[F32s, "clues", "ranks"]
"""How much each clue adds to the log-odds of each rank."""

MOST_EVIDENCE = 5.0
"""The log-odds past which a bluffer could do too much harm."""
_TOLERANCE = 1e-4
_MOST_ROUNDS = 300


class Belief(Struct):
    """What the public record says of both armies."""

    odds: Annotated[F64s, 80, 12]
    known: Annotated[I8s, 80]  # whose shown rank is remembered
    unseen: Annotated[F64s, 2, 12]  # how many of each rank the other pieces share
    totals: Annotated[F64s, 12]  # room to work


@subroutine
def _weigh(belief: Belief, clues: Clues, weights: Weights, piece: int) -> None:
    """Set a piece's odds to the likelihood of its clues under each rank."""
    for rank in range(12):
        belief.totals[rank] = 0
    for clue in range(CLUES):
        if clues.rows[piece, clue]:
            for rank in range(12):
                belief.totals[rank] += clues.rows[piece, clue] * weights[clue, rank]
    for rank in range(12):
        belief.odds[piece, rank] = exp(max(-MOST_EVIDENCE, min(belief.totals[rank], MOST_EVIDENCE)))


@subroutine
def _balance(belief: Belief, state: State, side: int) -> None:
    """Scale the odds until each piece sums to 1 and each rank to its count (Sinkhorn's method)."""
    for rounds in range(1, _MOST_ROUNDS + 1):
        for rank in range(12):
            belief.totals[rank] = 0
        for piece in range(40 * side, 40 * side + 40):
            if state.square[piece] != NOBODY and not belief.known[piece]:
                total = 1e-300
                for rank in range(12):
                    total += belief.odds[piece, rank]
                for rank in range(12):
                    belief.odds[piece, rank] *= 1 / total
                    belief.totals[rank] += belief.odds[piece, rank]
        error = 0.0
        for rank in range(12):
            error = max(error, abs(belief.totals[rank] - belief.unseen[side, rank]))
            belief.totals[rank] = belief.unseen[side, rank] / (belief.totals[rank] + 1e-300)
        if error < _TOLERANCE or rounds == _MOST_ROUNDS:
            return
        for piece in range(40 * side, 40 * side + 40):
            if not belief.known[piece]:
                for rank in range(12):
                    belief.odds[piece, rank] *= belief.totals[rank]


@kernel
def infer(
    belief: Belief, state: State, clues: Clues, weights: Weights, side: int, remembers: bool
) -> None:
    """Fill a zeroed belief about one side's pieces, as its opponent would hold it."""
    idle = 0
    for rank in range(12):
        belief.unseen[side, rank] = state.left[side, rank]
    for piece in range(40 * side, 40 * side + 40):
        if state.square[piece] != NOBODY and remembers and state.shown[piece]:
            belief.known[piece] = belief.odds[piece, state.rank[piece]] = 1
            belief.unseen[side, state.rank[piece]] -= 1
        elif state.square[piece] != NOBODY and not state.moved[piece]:
            idle += 1
    all_fixed = idle == belief.unseen[side, FLAG] + belief.unseen[side, BOMB]

    for piece in range(40 * side, 40 * side + 40):
        if state.square[piece] != NOBODY and not belief.known[piece]:
            _weigh(belief, clues, weights, piece)
            for rank in range(12):
                if state.moved[piece]:
                    possible = is_movable(rank)
                else:
                    possible = not (all_fixed and is_movable(rank))
                belief.odds[piece, rank] *= belief.unseen[side, rank] * possible
    _balance(belief, state, side)


@kernel
def collapse(belief: Belief, state: State, side: int, suspects: I8s) -> None:
    """Give each of a side's pieces one rank, so that together they are a legal army.

    The Flag and the Bombs go to their likeliest holders, then the ranks from the Marshal down.
    """
    for piece in range(40 * side, 40 * side + 40):
        suspects[piece] = state.rank[piece] if belief.known[piece] else NOBODY
    for turn in range(12):
        rank = (12 - turn) % 12
        for _ in range(int(belief.unseen[side, rank])):
            holder, best = NOBODY, -1.0
            for piece in range(40 * side, 40 * side + 40):
                free = state.square[piece] != NOBODY and suspects[piece] == NOBODY
                if free and belief.odds[piece, rank] > best:
                    holder, best = piece, belief.odds[piece, rank]
            suspects[holder] = rank
