"""The learned evaluation: a small network that predicts the final disc difference.

Each pattern feature selects a row of weights. The rows of one quarter turn add up in an accumulator
for that side of the board, and the four sides, with the mover's mobility, in one for the whole.
All five go through a ReLU into an output layer, which is chosen by the number of empty squares.
"""

from typing import Annotated, TypeAlias

import numpy as np

from outflank.native.intrinsics import offset, pointer, popcount
from outflank.native.kernels import inline, kernel
from outflank.native.types import I8, I16, U64, I8s, I16s, I32s, Pointer, Struct, int64
from outflank.native.vectors import load, total, vector_type, where_positive, widen
from outflank.othello.champion.eval.patterns import EMPTY_ROWS, PATTERNS, ROWS, TURNS
from outflank.othello.rules import EMPTY, final_score, legal_moves

DISC = 128
"""Scores are in fractions of a disc, this many to one."""
MAX_SCORE = 64 * DISC
INFINITY = MAX_SCORE + 1
WIDTH = 32
PHASES = 61
"""A phase is a number of empty squares."""
MOBILITIES = 24
OUTPUT_SHIFT = 10
SIDE, WHOLE = 0, 1

Accumulator: TypeAlias = vector_type(np.int16, WIDTH)  # type: ignore[valid-type]


class Network(Struct):
    """The integer weights, and how far a shallow search strays from a deep one with them."""

    rows: Annotated[I8s, ROWS, WIDTH]
    mobility: Annotated[I16s, MOBILITIES, WIDTH]
    biases: Annotated[I16s, PHASES, 2, WIDTH]
    """For a `SIDE` and for the `WHOLE`, as are the outputs."""
    outputs: Annotated[I16s, PHASES, 2, WIDTH]
    tempo: Annotated[I32s, PHASES]
    deviations: Annotated[I16s, PHASES, PHASES, 2]
    """By empties and depth, the standard error of the evaluation, and of that depth's probe."""


@inline
def _accumulate(rows: Pointer[I8], features: Pointer[I16]) -> Accumulator:
    accumulator = widen(load(offset(rows, WIDTH * (EMPTY_ROWS[0] + features[0])), WIDTH), np.int16)
    for pattern in range(1, PATTERNS):
        row = offset(rows, WIDTH * (EMPTY_ROWS[pattern] + features[pattern]))
        accumulator += widen(load(row, WIDTH), np.int16)
    return accumulator


@inline
def _relu(accumulator: Accumulator) -> Accumulator:
    return where_positive(accumulator, accumulator)


@kernel
def evaluate(network: Network, features: Pointer[I16], own: U64, other: U64, moves: U64) -> int:
    """Score a position for the side to move, given its features and its legal moves.

    Only a finished game scores `MAX_SCORE`.
    """
    if moves == EMPTY and legal_moves(other, own) == EMPTY:
        return DISC * final_score(own, other)
    empties = popcount(~(own | other))
    rows = pointer(network.rows, 0)
    biases = pointer(network.biases, 2 * WIDTH * empties)
    outputs = pointer(network.outputs, 2 * WIDTH * empties)

    side_bias = load(offset(biases, SIDE * WIDTH), WIDTH)
    whole = _accumulate(rows, features)
    sides = _relu(whole + side_bias)
    for turn in range(1, TURNS):
        side = _accumulate(rows, offset(features, turn * PATTERNS))
        whole += side
        sides += _relu(side + side_bias)
    whole += load(offset(biases, WHOLE * WIDTH), WIDTH)
    whole += load(pointer(network.mobility, WIDTH * min(popcount(moves), MOBILITIES - 1)), WIDTH)

    weighed = widen(sides, np.int32) * widen(load(offset(outputs, SIDE * WIDTH), WIDTH), np.int32)
    weighed += widen(_relu(whole), np.int32) * widen(
        load(offset(outputs, WHOLE * WIDTH), WIDTH), np.int32
    )
    score = (int64(total(weighed)) >> OUTPUT_SHIFT) + pointer(network.tempo, empties)[0]
    return max(1 - MAX_SCORE, min(score, MAX_SCORE - 1))
