"""From a belief to a single army: the likeliest one, or one drawn by the odds."""

from math import exp
from typing import Annotated

from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline, kernel
from outflank.native.random import random_fraction
from outflank.native.types import F32, F32s, I8s, Pointer, Struct, U64s, float32
from outflank.native.vectors import store, total
from outflank.stratego.engine.belief import ROUGHLY, Belief, balance
from outflank.stratego.engine.ranks import MOVABLE, every, lanes
from outflank.stratego.rules import APART, BOMB, FLAG, NEXT, NOBODY, State, side_of

_SEALING = 0.65  # how often a piece beside the Flag is a Bomb for that reason
_MOST_OWED = 4.0


class Deck(Struct):
    """What a series of draws from one belief has dealt."""

    owed: Annotated[F32s, 80, 12]  # how many more times each piece should have had each rank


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
def _favour_the_owed(deck: Deck, belief: Belief, side: int) -> None:
    """Lean toward the ranks that earlier draws have slighted, and owe each its odds once more."""
    for index in range(belief.doubts[side]):
        piece = belief.doubtful[side, index]
        for rank in range(12):
            lean = exp(float32(max(-_MOST_OWED, min(deck.owed[piece, rank], _MOST_OWED))))
            belief.likelihood[piece, rank] = belief.odds[piece, rank] * lean
            deck.owed[piece, rank] += belief.odds[piece, rank]
    store(pointer(belief.scales, 12 * side), every(1))
    balance(belief, side, ROUGHLY)


@inline
def _settle(deck: Deck, belief: Belief, state: State, piece: int, rank: int) -> None:
    """Give a doubtful piece its rank, and share the ranks that are left among the others."""
    side, kept = side_of(piece), 0
    for index in range(belief.doubts[side]):
        belief.doubtful[side, kept] = belief.doubtful[side, index]
        kept += belief.doubtful[side, index] != piece
    state.rank[piece], belief.known[piece], belief.doubts[side] = rank, 1, kept
    belief.unseen[side, rank] -= 1
    deck.owed[piece, rank] -= 1
    balance(belief, side, ROUGHLY)


@inline
def _seal(belief: Belief, state: State, piece: int, flag: int) -> None:
    """Make a piece likelier to be a Bomb beside the Flag, and as much less so elsewhere."""
    beside_flag = 1e-9
    for way in range(4):
        beside = NEXT[state.square[piece], way]
        other = NOBODY if beside == NOBODY else state.board[beside]
        if other != NOBODY and side_of(other) == side_of(piece):
            beside_flag += belief.odds[other, FLAG]
    movers = lanes(pointer(belief.odds, 12 * piece)) * lanes(pointer(MOVABLE, 0))
    sealing = _SEALING * min(beside_flag, belief.odds[piece, BOMB])
    bomb = belief.odds[piece, BOMB] - sealing
    if APART[state.square[piece], state.square[flag]] == 1:
        bomb += (total(movers) + bomb) * sealing / (beside_flag - sealing)
    store(pointer(belief.likelihood, 12 * piece), movers)
    belief.likelihood[piece, BOMB] = bomb


@kernel
def draw_army(deck: Deck, belief: Belief, state: State, generator: U64s) -> None:
    """Turn a view's state into a whole game's, with each hidden rank as likely as the belief says.

    Draws with one `deck` keep closer to the odds than chance would. The belief is used up.
    """
    side, state.hidden = state.hidden, NOBODY
    _favour_the_owed(deck, belief, side)

    # 1. Place the Flag, which draws the Bombs to it.
    flag = 40 * side + _pick(pointer(belief.odds, 12 * 40 * side + FLAG), 40, 12, generator)
    if not belief.known[flag]:
        for index in range(belief.doubts[side]):
            _seal(belief, state, belief.doubtful[side, index], flag)
        store(pointer(belief.scales, 12 * side), every(1))
        _settle(deck, belief, state, flag, FLAG)

    # 2. Deal the rest. Those that have moved come first, so that no Bomb is left for them.
    for moved in (1, 0):
        for piece in range(40 * side, 40 * side + 40):
            hidden = state.square[piece] != NOBODY and not belief.known[piece]
            if hidden and state.moved[piece] == moved:
                rank = _pick(pointer(belief.odds, 12 * piece), 12, 1, generator)
                _settle(deck, belief, state, piece, rank)
