"""Determinization: from a belief to a single army, the likeliest or one drawn by the odds."""

from math import exp
from typing import Annotated

from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline, kernel
from outflank.native.random import random_fraction
from outflank.native.types import F32, F32s, I8s, Pointer, Struct, U64s, float32
from outflank.native.vectors import store, total
from outflank.stratego.engine.belief.network import ROUGHLY, Belief, sinkhorn
from outflank.stratego.engine.numbering import (
    ARMY_SIZE,
    PIECE_COUNT,
    RANK_COUNT,
    piece_at,
    pieces_of,
)
from outflank.stratego.engine.ranks import MOVABLE, every, lanes
from outflank.stratego.rules import APART, BOMB, FLAG, NEXT, NOBODY, State, side_of

_SEALING = 0.65  # how often a piece beside the Flag is a Bomb for that reason
_MOST_TILT = 4.0


class Residuals(Struct):
    """Keeps a series of draws from one belief close to its odds."""

    shortfall: Annotated[F32s, PIECE_COUNT, RANK_COUNT]
    """How many more times each piece should have had each rank."""


@kernel
def likeliest_army(belief: Belief, state: State, side: int, suspects: I8s) -> None:
    """Give each of a side's pieces one rank, so that together they are a legal army.

    The Flag and the Bombs go to their likeliest holders, then the ranks from the Marshal down.
    Equally likely holders are taken in a scattered order, which favours no row.
    """
    for piece in pieces_of(side):
        suspects[piece] = state.rank[piece] if belief.known[piece] else NOBODY
    for turn in range(RANK_COUNT):
        rank = (RANK_COUNT - turn) % RANK_COUNT
        for _ in range(int(belief.unseen[side, rank])):
            holder, best = NOBODY, -1.0
            for index in range(ARMY_SIZE):
                piece = piece_at(side, (23 + 17 * index) % ARMY_SIZE)
                free = state.square[piece] != NOBODY and suspects[piece] == NOBODY
                if free and belief.odds[piece, rank] > best:
                    holder, best = piece, belief.odds[piece, rank]
            suspects[holder] = rank


@inline
def _pick(odds: Pointer[F32], count: int, stride: int, generator: U64s) -> int:
    """Draw an index by the odds that lie `stride` apart."""
    picked, so_far = 0, 0.0
    for index in range(count):
        so_far += odds[stride * index]
        if random_fraction(generator) * so_far < odds[stride * index]:
            picked = index
    return picked


@inline
def _tilt_odds(residuals: Residuals, belief: Belief, side: int) -> None:
    """Tilt the odds toward the ranks that earlier draws gave too seldom, and count one more."""
    for index in range(belief.unknown_count[side]):
        piece = belief.unknown[side, index]
        for rank in range(RANK_COUNT):
            lean = exp(float32(max(-_MOST_TILT, min(residuals.shortfall[piece, rank], _MOST_TILT))))
            belief.likelihood[piece, rank] = belief.odds[piece, rank] * lean
            residuals.shortfall[piece, rank] += belief.odds[piece, rank]
    store(pointer(belief.scales, RANK_COUNT * side), every(1))
    sinkhorn(belief, side, ROUGHLY)


@inline
def _settle(residuals: Residuals, belief: Belief, state: State, piece: int, rank: int) -> None:
    """Give an unknown piece its rank, and share the ranks that are left among the others."""
    side, kept = side_of(piece), 0
    for index in range(belief.unknown_count[side]):
        belief.unknown[side, kept] = belief.unknown[side, index]
        kept += belief.unknown[side, index] != piece
    state.rank[piece], belief.known[piece], belief.unknown_count[side] = rank, 1, kept
    belief.unseen[side, rank] -= 1
    residuals.shortfall[piece, rank] -= 1
    # What the counts are out by falls on the last pieces, so the tolerance shrinks with them.
    sinkhorn(belief, side, ROUGHLY * (1 + kept) / ARMY_SIZE)


@inline
def _seal(belief: Belief, state: State, piece: int, flag: int) -> None:
    """Make a piece likelier to be a Bomb beside the Flag, and as much less so elsewhere."""
    beside_flag = 1e-9
    for way in range(4):
        beside = NEXT[state.square[piece], way]
        other = NOBODY if beside == NOBODY else state.board[beside]
        if other != NOBODY and side_of(other) == side_of(piece):
            beside_flag += belief.odds[other, FLAG]
    movers = lanes(pointer(belief.odds, RANK_COUNT * piece)) * lanes(pointer(MOVABLE, 0))
    sealing = _SEALING * min(beside_flag, belief.odds[piece, BOMB])
    bomb = belief.odds[piece, BOMB] - sealing
    if APART[state.square[piece], state.square[flag]] == 1:
        bomb += (total(movers) + bomb) * sealing / (beside_flag - sealing)
    store(pointer(belief.likelihood, RANK_COUNT * piece), movers)
    belief.likelihood[piece, BOMB] = bomb


@kernel
def sample_army(residuals: Residuals, belief: Belief, state: State, generator: U64s) -> None:
    """Turn a view's state into a whole game's, with each hidden rank as likely as the belief says.

    Draws that share `residuals` keep closer to the odds than chance would. The belief is used up.
    """
    side, state.hidden = state.hidden, NOBODY
    _tilt_odds(residuals, belief, side)

    # 1. Place the Flag, which draws the Bombs to it.
    odds = pointer(belief.odds, RANK_COUNT * piece_at(side, 0) + FLAG)
    flag = piece_at(side, _pick(odds, ARMY_SIZE, RANK_COUNT, generator))
    if not belief.known[flag]:
        for index in range(belief.unknown_count[side]):
            _seal(belief, state, belief.unknown[side, index], flag)
        store(pointer(belief.scales, RANK_COUNT * side), every(1))
        _settle(residuals, belief, state, flag, FLAG)

    # 2. Draw the rest. Those that have moved come first, so that no Bomb is left for them.
    for moved in (1, 0):
        for piece in pieces_of(side):
            hidden = state.square[piece] != NOBODY and not belief.known[piece]
            if hidden and state.moved[piece] == moved:
                rank = _pick(pointer(belief.odds, RANK_COUNT * piece), RANK_COUNT, 1, generator)
                _settle(residuals, belief, state, piece, rank)
