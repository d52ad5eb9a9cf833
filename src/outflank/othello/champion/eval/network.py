"""The learned evaluation: a small network that predicts the final disc difference.

Each feature selects a row of weights. The rows of one quarter turn add up in an accumulator
for that side of the board, and the four sides, with the mover's mobility, in one for the whole.
All five go through a ReLU into the output, and their sum also by way of a small dense layer. The
weights after the accumulators are chosen by the number of empty squares.
"""

from typing import Annotated, TypeAlias

import numpy as np

from outflank.native.intrinsics import offset, pointer, popcount
from outflank.native.kernels import inline, kernel
from outflank.native.types import I16, U64, I8s, I16s, I32s, Pointer, Struct, int64
from outflank.native.vectors import (
    load,
    matrix_product,
    saturating_add,
    spread,
    to_bytes,
    total,
    vector_type,
    where_positive,
    widen,
)
from outflank.othello.champion.eval.patterns import (
    PATTERNS,
    ROWS,
    TURNS,
    ZERO_ROWS,
    region_feature,
    regions_of,
)
from outflank.othello.rules import EMPTY, final_score, legal_moves

DISC = 128
"""Scores are in fractions of a disc, this many to one."""
MAX_SCORE = 64 * DISC
INFINITY = MAX_SCORE + 1
WIDTH = 64
NEURONS = 16
"""In the dense layer."""
PHASES = 61
"""A phase is a number of empty squares."""
STAGE_EMPTIES, STAGES = 8, 8
"""The phases of one stage share the dense layer's weights."""
MOBILITIES = 24
DENSE_SHIFT, OUTPUT_SHIFT = 2, 10
SIDE, WHOLE = 0, 1

Row: TypeAlias = vector_type(np.int8, WIDTH)  # type: ignore[valid-type]
Accumulator: TypeAlias = vector_type(np.int16, WIDTH)  # type: ignore[valid-type]


class Network(Struct):
    """The integer weights, and how far a shallow search strays from a deep one with them."""

    rows: Annotated[I8s, ROWS, WIDTH]
    mobility: Annotated[I16s, MOBILITIES, WIDTH]
    biases: Annotated[I16s, PHASES, 2, WIDTH]
    """For a `SIDE` and for the `WHOLE`, as are the outputs."""
    outputs: Annotated[I16s, PHASES, 2, WIDTH]
    dense: Annotated[I8s, STAGES, NEURONS, WIDTH]
    dense_biases: Annotated[I32s, PHASES, NEURONS]
    dense_outputs: Annotated[I16s, PHASES, NEURONS]
    tempo: Annotated[I32s, PHASES]
    deviations: Annotated[I16s, PHASES, PHASES, 2]
    """By empties and depth, the standard error of the evaluation, and of that depth's probe."""


@inline
def _row(network: Network, source: int, feature: int) -> Row:
    return load(pointer(network.rows, WIDTH * (ZERO_ROWS[source] + feature)), WIDTH)


@inline
def _accumulate(
    network: Network, features: Pointer[I16], regions: tuple[U64, U64, U64], turn: int
) -> Accumulator:
    """Add up the rows of one side, in eight bits: that is twice as quick, and seldom saturates."""
    side = _row(network, 0, features[turn * PATTERNS])
    for pattern in range(1, PATTERNS):
        side = saturating_add(side, _row(network, pattern, features[turn * PATTERNS + pattern]))
    for index in range(len(regions)):
        row = _row(network, PATTERNS + index, region_feature(regions[index], turn))
        side = saturating_add(side, row)
    return widen(side, np.int16)


@inline
def _relu(accumulator: Accumulator) -> Accumulator:
    return where_positive(accumulator, accumulator)


@inline
def _dense_layer(network: Network, active: Accumulator, empties: int) -> int:
    """Return what the dense layer adds to the output."""
    inputs = to_bytes(active + spread(1 << DENSE_SHIFT - 1, active), DENSE_SHIFT)
    weights = pointer(network.dense, empties // STAGE_EMPTIES * NEURONS * WIDTH)
    neurons = matrix_product(weights, NEURONS, inputs)
    neurons += load(pointer(network.dense_biases, NEURONS * empties), NEURONS)
    outputs = widen(load(pointer(network.dense_outputs, NEURONS * empties), NEURONS), np.int32)
    return int64(total(where_positive(neurons, neurons) * outputs))


@kernel
def evaluate(network: Network, features: Pointer[I16], own: U64, other: U64, moves: U64) -> int:
    """Score a position for the side to move, given its features and its legal moves.

    Only a finished game scores `MAX_SCORE`.
    """
    other_moves, empty = legal_moves(other, own), ~(own | other)
    if moves | other_moves == EMPTY:
        return DISC * final_score(own, other)
    regions = regions_of(moves), regions_of(other_moves), regions_of(empty)
    empties = popcount(empty)
    biases = pointer(network.biases, 2 * WIDTH * empties)
    outputs = pointer(network.outputs, 2 * WIDTH * empties)

    side_bias = load(offset(biases, SIDE * WIDTH), WIDTH)
    whole = load(offset(biases, WHOLE * WIDTH), WIDTH)
    whole += load(pointer(network.mobility, WIDTH * min(popcount(moves), MOBILITIES - 1)), WIDTH)
    sides = spread(0, whole)
    for turn in range(TURNS):
        side = _accumulate(network, features, regions, turn)
        whole += side
        sides += _relu(side + side_bias)
    whole = _relu(whole)

    weighed = widen(sides, np.int32) * widen(load(offset(outputs, SIDE * WIDTH), WIDTH), np.int32)
    weighed += widen(whole, np.int32) * widen(load(offset(outputs, WHOLE * WIDTH), WIDTH), np.int32)
    output = int64(total(weighed)) + _dense_layer(network, sides + whole, empties)
    score = (output >> OUTPUT_SHIFT) + pointer(network.tempo, empties)[0]
    return max(1 - MAX_SCORE, min(score, MAX_SCORE - 1))
