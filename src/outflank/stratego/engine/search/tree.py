"""The search's working memory, and the moves at its root."""

from typing import Annotated

import numpy as np

from outflank.native.kernels import kernel
from outflank.native.random import scramble
from outflank.native.types import U64, F64s, I32s, Struct, uint64
from outflank.stratego.engine.numbering import PIECE_COUNT
from outflank.stratego.engine.search.world import ChanceNode
from outflank.stratego.rules import (
    CODE_BITS,
    MOST_MOVES,
    State,
)

NULL_MOVE = 0
"""Stands for every move made away from the fighting."""
MOST_PLIES = 48
PAST = 10
"""How many moves from before the root the two-square rule can need."""
TRACE_ROWS, TRACE_COLUMNS = 20_000, 7

_GUMBEL = -np.log(-np.log((np.arange(256) + 0.5) / 256))  # noise that makes the best a softmax


class Frame(Struct):
    """One ply of the line being searched."""

    codes: Annotated[I32s, MOST_MOVES]
    order: Annotated[F64s, MOST_MOVES]  # the highest is tried first
    count: int
    pv: Annotated[I32s, MOST_PLIES]  # the best from here, up to a `NULL_MOVE`


class Tree(Struct):
    """One thread's search."""

    nodes: int
    most_nodes: int
    stopped: bool
    discount: float  # a gain is worth this much of itself a ply later
    two_square: int
    table: U64  # the address of the transposition table
    table_mask: U64
    stop: U64  # the address of the flag that stops it
    bonuses: Annotated[F64s, MOST_MOVES]  # the policy's, for the root's moves
    scores: Annotated[F64s, MOST_MOVES]  # theirs in all: exact within `margin` of the best
    margin: float
    noise: float  # the points by which a move is e times as likely to be played as another
    score: float  # of the root's best line
    played: Annotated[I32s, PAST + MOST_PLIES]
    history: Annotated[I32s, PIECE_COUNT, 4]  # how often each piece's step each way has been best
    frames: Annotated[list[Frame], MOST_PLIES]
    chance_nodes: Annotated[list[ChanceNode], MOST_PLIES]
    trace: U64  # the address of `TRACE_ROWS` rows of floats, or 0
    traced: int


@kernel
def set_root(
    tree: Tree, state: State, log: I32s, codes: I32s, bonuses: F64s, order: I32s, seed: U64
) -> None:
    """Ready a tree for a position's moves, highest bonus first, and write that order."""
    tree.nodes, tree.stopped, tree.two_square = 0, False, state.two_square
    for back in range(1, PAST + 1):
        tree.played[PAST - back] = (
            log[state.ply - back] & CODE_BITS if back <= state.ply else NULL_MOVE
        )
    for index in range(len(codes)):
        noise = tree.noise * _GUMBEL[scramble(seed + uint64(codes[index])) >> 56]
        bonus, slot = bonuses[index] + noise, index
        while slot and tree.bonuses[slot - 1] < bonus:
            order[slot], tree.bonuses[slot] = order[slot - 1], tree.bonuses[slot - 1]
            slot -= 1
        order[slot], tree.bonuses[slot] = index, bonus
    frame = tree.frames[0]
    for slot in range(len(codes)):
        frame.codes[slot] = codes[order[slot]]
    frame.count, frame.pv[0], frame.pv[1] = len(codes), frame.codes[0], NULL_MOVE
