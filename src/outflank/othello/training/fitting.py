"""Fit the network to labelled positions, by gradient descent on a floating-point twin of it."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

import numpy as np

from outflank.native.intrinsics import pointer, popcount, prefetch, swap_bytes
from outflank.native.kernels import inline, kernel
from outflank.native.random import new_generator, random_below, random_bits
from outflank.native.types import F32, U64, F32s, I16s, I32s, Pointer, Struct, U64s, float32
from outflank.native.vectors import load, spread, store, total, vector_type, where_positive
from outflank.othello.champion.eval.network import (
    DISC,
    MOBILITIES,
    OUTPUT_SHIFT,
    PHASES,
    SIDE,
    WHOLE,
    WIDTH,
    Network,
)
from outflank.othello.champion.eval.patterns import (
    EMPTY_ROWS,
    FEATURES,
    LANES,
    PATTERNS,
    ROWS,
    TURNS,
    features_of,
)
from outflank.othello.champion.weights import Weights, zeros
from outflank.othello.rules import ONE, legal_moves
from outflank.othello.training.selfplay import Sample, Samples

_ROW_SCALE = 48
"""Integer steps to one unit of a row's weight."""
_ROW_LIMIT = 127 / _ROW_SCALE
_SCALES = {
    "rows": _ROW_SCALE,
    "mobility": _ROW_SCALE,
    "biases": _ROW_SCALE,
    "outputs": (DISC << OUTPUT_SHIFT) / _ROW_SCALE,
    "tempo": DISC,
}
_LARGEST_ERROR = 12.0
"""Discs. A label further off pulls no harder, since it is probably a blunder's."""
_RATE = 0.002
_DECAY_PER_VISIT = float32(0.001)
"""A row learns more slowly with each visit, down to `_LEAST_DECAY` of its first rate."""
_LEAST_DECAY = float32(0.02)
_BIAS_RATE, _OUTPUT_RATE = float32(0.02), float32(0.05)
_BATCH = 8
SLICES = 500
"""So many that each is brief, and Ctrl-C does not wait."""

Accumulator: TypeAlias = vector_type(np.float32, WIDTH)  # type: ignore[valid-type]


class Model(Struct):
    """The fields of `Network`, in discs, and how often each row has been trained."""

    rows: Annotated[F32s, ROWS, WIDTH]
    mobility: Annotated[F32s, MOBILITIES, WIDTH]
    biases: Annotated[F32s, PHASES, 2, WIDTH]
    outputs: Annotated[F32s, PHASES, 2, WIDTH]
    tempo: Annotated[F32s, PHASES]
    visits: Annotated[F32s, ROWS]


class Scratch(Struct):
    features: Annotated[I16s, LANES]
    rows: Annotated[I32s, _BATCH, FEATURES]
    picks: Annotated[I32s, _BATCH]
    sides: Annotated[F32s, TURNS, WIDTH]


def new_model(rng: np.random.Generator) -> Weights:
    """Return an untrained model. Rows start at zero, so one that is never seen says nothing."""
    model = zeros(Model)
    model["biases"] = rng.normal(0, 0.3, (2, WIDTH))
    model["outputs"] = rng.choice([-1, 1], (2, WIDTH)) * rng.uniform(0.5, 1.5, (2, WIDTH))
    return model


def quantise(model: Weights) -> Weights:
    """Round a model to the integers that the search uses."""
    weights = zeros(Network)
    for name, scale in _SCALES.items():
        most = np.iinfo(weights[name].dtype).max
        weights[name] = np.rint(model[name] * scale).clip(-most, most)
    return weights


def dequantise(weights: Weights) -> Weights:
    """Return the model that a network stands for, so that training can go on from it."""
    model = zeros(Model)
    for name, scale in _SCALES.items():
        model[name] = weights[name] / scale
    return model


@inline
def _find_rows(model: Model, scratch: Scratch, slot: int, own: U64, other: U64) -> None:
    """Note a position's rows, and start fetching them."""
    store(pointer(scratch.features, 0), features_of(own, other))
    for feature in range(FEATURES):
        row = EMPTY_ROWS[feature % PATTERNS] + scratch.features[feature]
        scratch.rows[slot, feature] = row
        for line in range(0, WIDTH, 16):
            prefetch(pointer(model.rows, WIDTH * row + line))
        prefetch(pointer(model.visits, row))


@inline
def _descend(place: Pointer[F32], gradient: Accumulator, rate: F32) -> None:
    store(place, load(place, WIDTH) - gradient * spread(rate, gradient))


@inline
def _learn(model: Model, scratch: Scratch, slot: int, sample: Sample, rate: F32) -> float:
    """Take one step toward a sample's label, and return the error that it had."""
    empties = popcount(~(sample.own | sample.other))
    moves = min(popcount(legal_moves(sample.own, sample.other)), MOBILITIES - 1)
    mobility = pointer(model.mobility, WIDTH * moves)
    side_bias = pointer(model.biases, WIDTH * (2 * empties + SIDE))
    whole_bias = pointer(model.biases, WIDTH * (2 * empties + WHOLE))
    side_output = pointer(model.outputs, WIDTH * (2 * empties + SIDE))
    whole_output = pointer(model.outputs, WIDTH * (2 * empties + WHOLE))
    rows = pointer(scratch.rows, FEATURES * slot)

    # 1. Predict, as `network.evaluate` does.
    whole = load(whole_bias, WIDTH) + load(mobility, WIDTH)
    sides = nothing = spread(0, whole)
    for turn in range(TURNS):
        side = nothing
        for pattern in range(PATTERNS):
            side += load(pointer(model.rows, WIDTH * rows[PATTERNS * turn + pattern]), WIDTH)
        whole += side
        side += load(side_bias, WIDTH)
        store(pointer(scratch.sides, WIDTH * turn), side)
        sides += where_positive(side, side)
    active = where_positive(whole, whole)
    weighed = sides * load(side_output, WIDTH) + active * load(whole_output, WIDTH)
    error = total(weighed) + model.tempo[empties] - sample.label / DISC

    # 2. Move every weight that had a part in it. Rows that are seldom seen move further.
    step = float32(rate * max(-_LARGEST_ERROR, min(error, _LARGEST_ERROR)))
    by_whole = where_positive(whole, load(whole_output, WIDTH))
    for turn in range(TURNS):
        side = load(pointer(scratch.sides, WIDTH * turn), WIDTH)
        by_side = where_positive(side, load(side_output, WIDTH))
        for pattern in range(PATTERNS):
            row = rows[PATTERNS * turn + pattern]
            visits = pointer(model.visits, row)
            visits[0] += float32(1)
            decay = float32(1) / np.sqrt(float32(1) + visits[0] * _DECAY_PER_VISIT)
            _descend(
                pointer(model.rows, WIDTH * row),
                by_whole + by_side,
                step * max(decay, _LEAST_DECAY),
            )
        _descend(side_bias, by_side, step * _BIAS_RATE)
    _descend(whole_bias, by_whole, step * _BIAS_RATE)
    _descend(mobility, by_whole, step * _BIAS_RATE)
    _descend(side_output, sides, step * _OUTPUT_RATE)
    _descend(whole_output, active, step * _OUTPUT_RATE)
    model.tempo[empties] -= step
    return error


@kernel
def sgd(
    model: Model,
    scratch: Scratch,
    samples: list[Sample],
    generator: U64s,
    steps: int,
    rate: F32,
) -> float:
    """Train on random samples, and return their mean squared error."""
    squared = 0.0
    for _ in range(steps // _BATCH):
        for slot in range(_BATCH):
            scratch.picks[slot] = random_below(generator, len(samples))
        for slot in range(_BATCH):
            sample = samples[scratch.picks[slot]]
            own, other = sample.own, sample.other
            if random_bits(generator) & ONE:  # turns are built in, but reflections must be learned
                own, other = swap_bytes(own), swap_bytes(other)
            _find_rows(model, scratch, slot, own, other)
        for slot in range(_BATCH):
            squared += _learn(model, scratch, slot, samples[scratch.picks[slot]], rate) ** 2
    return squared / steps


def fit(model: Weights, samples: Samples, steps: int, seed: int) -> Iterator[float]:
    """Train a model in `SLICES` slices at a falling rate, yielding each one's error in discs."""
    generator, scratch = new_generator(seed), Scratch.new()
    model["visits"] *= 0.1
    for done in range(SLICES):
        if done % 20 == 0:  # early and often, so that the other weights make up for it
            np.clip(model["rows"], -_ROW_LIMIT, _ROW_LIMIT, out=model["rows"])
        now = _RATE * (1 - done / SLICES)
        yield (sgd(model[0], scratch, samples, generator, steps // SLICES + _BATCH, now) ** 0.5)
