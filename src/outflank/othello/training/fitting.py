"""Fit the network to labelled positions, by gradient descent on a floating-point twin of it."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Annotated, TypeAlias

import numpy as np

from outflank.native.intrinsics import pointer, popcount, prefetch, swap_bytes
from outflank.native.kernels import inline, kernel
from outflank.native.types import F32, U64, F32s, I16s, I32s, Pointer, Struct, float32
from outflank.native.vectors import clip, load, spread, store, total, vector_type, where_positive
from outflank.othello.champion.eval.network import (
    DENSE_SHIFT,
    DISC,
    MOBILITIES,
    NEURONS,
    OUTPUT_SHIFT,
    PHASES,
    SIDE,
    STAGE_EMPTIES,
    STAGES,
    WHOLE,
    WIDTH,
    Network,
)
from outflank.othello.champion.eval.patterns import (
    INPUTS,
    LANES,
    PATTERNS,
    ROWS,
    TURNS,
    ZERO_ROWS,
    features_of,
    region_feature,
    regions_of,
)
from outflank.othello.champion.weights import Weights, zeros
from outflank.othello.rules import legal_moves
from outflank.othello.training.selfplay import Sample, Samples

_ROW_SCALE, _DENSE_SCALE = 48, 128
"""Integer steps to one unit of a weight."""
_NEURON_SCALE = _ROW_SCALE * _DENSE_SCALE >> DENSE_SHIFT
_SCALES = {
    "rows": _ROW_SCALE,
    "mobility": _ROW_SCALE,
    "biases": _ROW_SCALE,
    "outputs": (DISC << OUTPUT_SHIFT) / _ROW_SCALE,
    "dense": _DENSE_SCALE,
    "dense_biases": _NEURON_SCALE,
    "dense_outputs": (DISC << OUTPUT_SHIFT) / _NEURON_SCALE,
    "tempo": DISC,
}
_SIDE_LIMIT, _DENSE_INPUT_LIMIT = 127 / _ROW_SCALE, (127 << DENSE_SHIFT) / _ROW_SCALE
"""Where the network's eight bits saturate."""
_LARGEST_ERROR = 12.0
"""Discs. A label further off pulls no harder, since it is probably a blunder's."""
_RATE = 0.0005
_DECAY_PER_VISIT = float32(0.0003)
"""A row learns more slowly with each visit, down to `_LEAST_DECAY` of its first rate."""
_LEAST_DECAY = float32(0.03)
_BIAS_RATE, _OUTPUT_RATE, _DENSE_RATE = float32(0.05), float32(0.1), float32(0.1)
_SIDE_ROWS = len(INPUTS)
_POSITION_ROWS = TURNS * _SIDE_ROWS
_COUNTED = 1 << 18
"""The samples from which to judge how often a trained network has seen each row."""
SLICES = 500
"""So many that each is brief, and Ctrl-C does not wait."""

Accumulator: TypeAlias = vector_type(np.float32, WIDTH)  # type: ignore[valid-type]


class Model(Struct):
    """The fields of `Network`, in discs, and how often each row has been trained."""

    rows: Annotated[F32s, ROWS, WIDTH]
    mobility: Annotated[F32s, MOBILITIES, WIDTH]
    biases: Annotated[F32s, PHASES, 2, WIDTH]
    outputs: Annotated[F32s, PHASES, 2, WIDTH]
    dense: Annotated[F32s, STAGES, NEURONS, WIDTH]
    dense_biases: Annotated[F32s, PHASES, NEURONS]
    dense_outputs: Annotated[F32s, PHASES, NEURONS]
    tempo: Annotated[F32s, PHASES]
    visits: Annotated[F32s, ROWS]


class Scratch(Struct):
    features: Annotated[I16s, LANES]
    rows: Annotated[I32s, 2, _POSITION_ROWS]
    """Of this sample and of the next, by turns."""
    rates: Annotated[F32s, _POSITION_ROWS]
    sides: Annotated[F32s, TURNS, WIDTH]
    neurons: Annotated[F32s, NEURONS]


def new_model(rng: np.random.Generator) -> Weights:
    """Return an untrained model. Rows start at zero, so one that is never seen says nothing."""
    model = zeros(Model)
    # A lane that no position activated at first would never learn.
    model["biases"] = rng.normal(0, 0.15, (2, WIDTH))
    model["biases"][0, :, WHOLE] = abs(model["biases"][0, :, WHOLE])
    model["mobility"] = rng.normal(0, 0.1, (MOBILITIES, WIDTH))
    model["outputs"] = rng.choice([-1, 1], (2, WIDTH)) * rng.uniform(0.5, 1.5, (2, WIDTH))
    model["dense_outputs"] = np.resize([-1.5, 1.5], NEURONS)
    _start_dense_layer(model, rng)
    return model


def _start_dense_layer(model: Weights, rng: np.random.Generator) -> None:
    """Draw the neurons in pairs that are alike, so that at first their outputs nearly cancel."""
    pairs = rng.normal(0, 0.1, (NEURONS // 2, WIDTH)).repeat(2, axis=0)
    model["dense"] = pairs + rng.normal(0, 0.02, pairs.shape)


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
def _find_rows(scratch: Scratch, slot: int, own: U64, other: U64) -> None:
    store(pointer(scratch.features, 0), features_of(own, other))
    regions = (
        regions_of(legal_moves(own, other)),
        regions_of(legal_moves(other, own)),
        regions_of(~(own | other)),
    )
    for turn in range(TURNS):
        rows = pointer(scratch.rows, _POSITION_ROWS * slot + _SIDE_ROWS * turn)
        for pattern in range(PATTERNS):
            rows[pattern] = ZERO_ROWS[pattern] + scratch.features[PATTERNS * turn + pattern]
        for source in range(PATTERNS, _SIDE_ROWS):
            rows[source] = ZERO_ROWS[source] + region_feature(regions[source - PATTERNS], turn)


@inline
def _fetch(model: Model, row: int) -> None:
    for line in range(0, WIDTH, 16):
        prefetch(pointer(model.rows, WIDTH * row + line))
    prefetch(pointer(model.visits, row))


@inline
def _unless_clipped(values: Accumulator, limit: F32, gradient: Accumulator) -> Accumulator:
    return where_positive(spread(0.999 * limit * limit, values) - values * values, gradient)


@inline
def _descend(place: Pointer[F32], gradient: Accumulator, rate: F32) -> None:
    store(place, load(place, WIDTH) - gradient * spread(rate, gradient))


@inline
def _predict_dense(model: Model, scratch: Scratch, inputs: Accumulator, empties: int) -> F32:
    """Return what the dense layer adds to the output, and note its neurons."""
    output = float32(0)
    for neuron in range(NEURONS):
        weights = pointer(model.dense, WIDTH * (empties // STAGE_EMPTIES * NEURONS + neuron))
        weighed = total(inputs * load(weights, WIDTH)) + model.dense_biases[empties, neuron]
        scratch.neurons[neuron] = max(weighed, float32(0))
        output += scratch.neurons[neuron] * model.dense_outputs[empties, neuron]
    return output


@inline
def _learn_dense(
    model: Model, scratch: Scratch, inputs: Accumulator, empties: int, step: F32
) -> Accumulator:
    """Move the dense layer's weights, and return the output's gradient by its inputs."""
    by_inputs = spread(0, inputs)
    for neuron in range(NEURONS):
        if scratch.neurons[neuron] > 0:
            weights = pointer(model.dense, WIDTH * (empties // STAGE_EMPTIES * NEURONS + neuron))
            output = model.dense_outputs[empties, neuron]
            by_inputs += load(weights, WIDTH) * spread(output, inputs)
            _descend(weights, inputs, step * _DENSE_RATE * output)
            model.dense_biases[empties, neuron] -= step * _BIAS_RATE * output
            model.dense_outputs[empties, neuron] -= step * _OUTPUT_RATE * scratch.neurons[neuron]
    return _unless_clipped(inputs, _DENSE_INPUT_LIMIT, by_inputs)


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
    rows = pointer(scratch.rows, _POSITION_ROWS * slot)
    next_rows = pointer(scratch.rows, _POSITION_ROWS * (1 - slot))

    # 1. Predict, as `network.evaluate` does.
    whole = load(whole_bias, WIDTH) + load(mobility, WIDTH)
    sides = spread(0, whole)
    for turn in range(TURNS):
        side = spread(0, whole)
        for index in range(_SIDE_ROWS * turn, _SIDE_ROWS * (turn + 1)):
            side = clip(side + load(pointer(model.rows, WIDTH * rows[index]), WIDTH), _SIDE_LIMIT)
            model.visits[rows[index]] += float32(1)
            scratch.rates[index] = model.visits[rows[index]]
        store(pointer(scratch.sides, WIDTH * turn), side)
        whole += side
        side += load(side_bias, WIDTH)
        sides += where_positive(side, side)
    whole = where_positive(whole, whole)
    dense_inputs = clip(sides + whole, _DENSE_INPUT_LIMIT)
    weighed = sides * load(side_output, WIDTH) + whole * load(whole_output, WIDTH)
    output = total(weighed) + _predict_dense(model, scratch, dense_inputs, empties)
    error = output + model.tempo[empties] - sample.label / DISC

    # 2. Move every weight that had a part in it. Rows that are seldom seen move further.
    step = float32(rate * max(-_LARGEST_ERROR, min(error, _LARGEST_ERROR)))
    for index in range(_POSITION_ROWS):
        decay = float32(1) / np.sqrt(float32(1) + scratch.rates[index] * _DECAY_PER_VISIT)
        scratch.rates[index] = step * max(decay, _LEAST_DECAY)
    by_dense = _learn_dense(model, scratch, dense_inputs, empties, step)
    by_whole = where_positive(whole, load(whole_output, WIDTH) + by_dense)
    by_sides, by_bias = load(side_output, WIDTH) + by_dense, spread(0, whole)
    for turn in range(TURNS):
        side = load(pointer(scratch.sides, WIDTH * turn), WIDTH)
        by_side = where_positive(side + load(side_bias, WIDTH), by_sides)
        by_bias += by_side
        by_rows = _unless_clipped(side, _SIDE_LIMIT, by_whole + by_side)
        for index in range(_SIDE_ROWS * turn, _SIDE_ROWS * (turn + 1)):
            _descend(pointer(model.rows, WIDTH * rows[index]), by_rows, scratch.rates[index])
            _fetch(model, next_rows[index])
    _descend(side_bias, by_bias, step * _BIAS_RATE)
    _descend(whole_bias, by_whole, step * _BIAS_RATE)
    _descend(mobility, by_whole, step * _BIAS_RATE)
    _descend(side_output, sides, step * _OUTPUT_RATE)
    _descend(whole_output, whole, step * _OUTPUT_RATE)
    model.tempo[empties] -= step
    return error


@kernel
def sgd(
    model: Model,
    scratch: Scratch,
    samples: list[Sample],
    stride: int,
    first: int,
    steps: int,
    rate: F32,
) -> float:
    """Train on every `stride`th sample, round and round, and return their mean squared error.

    `first` counts the steps that were taken before.
    """
    squared, size = 0.0, len(samples)
    place = coming = first % size * stride % size
    for step in range(first, first + steps + 1):
        # The coming sample's rows are found a step early, and fetched during that step.
        own, other = samples[coming].own, samples[coming].other
        if (coming + step // size) & 1:  # turns are built in, but reflections must be learned
            own, other = swap_bytes(own), swap_bytes(other)
        _find_rows(scratch, step & 1, own, other)
        if step > first:
            squared += _learn(model, scratch, ~step & 1, samples[place], rate) ** 2
        place, coming = coming, (coming + stride) % size
    return squared / steps


def fit(model: Weights, samples: Samples, steps: int, seed: int) -> Iterator[float]:
    """Train a model in `SLICES` slices at a falling rate, yielding each one's error in discs."""
    rng, scratch, size = np.random.default_rng(seed), Scratch.new(), len(samples)
    # A stride near the golden section takes each sample once a pass, far from those just taken.
    stride = next(it for it in count(round(0.618034 * size)) if math.gcd(it, size) == 1)
    first, length = int(rng.integers(2 * size)), steps // SLICES + 1
    if not model["dense"].any():
        _start_dense_layer(model, rng)
    if model["rows"].any() and not model["visits"].any():  # or its first steps would undo it
        sgd(model[0], scratch, samples, stride, first, min(size, _COUNTED), 0)
        model["visits"] *= 200
    model["visits"] *= 0.5
    for done in range(SLICES):
        if done % 20 == 0:  # early and often, so that the other weights make up for it
            for name in ("rows", "dense"):
                np.clip(model[name], -127 / _SCALES[name], 127 / _SCALES[name], out=model[name])
        now = _RATE * (1 - done / SLICES)
        yield sgd(model[0], scratch, samples, stride, first + done * length, length, now) ** 0.5
