"""Load and save the network, or its floating-point twin in training.

The file holds one plain array for each field, and names the inputs that its rows are for. So the
inputs may be declared in any order, and one that the file lacks has rows of zeros.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.core.errors import BadInput
from outflank.core.files.arrays import Arrays, places_of, reading_arrays, version_of, write_arrays
from outflank.native.memory import allocate
from outflank.native.types import Struct
from outflank.othello.champion.eval.network import Network
from outflank.othello.champion.eval.patterns import INPUTS, ROWS, SIZES

SHIPPED = Path(__file__).with_name("network.npz")
FORMAT = 3

Weights = NDArray[Any]
"""An array of one `Network`."""

_FORMAT_1_SHAPES = (  # which its files do not name
    "b2 g2 c1 d1 e1 f1 b1 g1 a1 h1, c3 b3 c2 b2 a3 c1 a2 b1 a1, d2 e2 c2 f2 d1 e1 c1 f1 b1 g1, "
    "d2 e2 c2 f2 b2 g2 a2 h2, d3 e3 c3 f3 b3 g3 a3 h3, d4 e4 c4 f4 b4 g4 a4 h4, "
    "d4 e5 c3 f6 b2 g7 a1 h8, e4 d3 f5 c2 g6 b1 h7, e3 f4 d2 g5 c1 h6, f3 f2 g3 e2 g4 d1 e1 h4 h5"
)


def zeros(struct: type[Struct]) -> Weights:
    """Return an array of one struct, placed so that a row takes the fewest cache lines."""
    return allocate(struct.dtype.itemsize).view(struct.dtype)


def save(weights: Weights, path: Path) -> None:
    fields = {name: weights[name][0] for name in weights.dtype.names or ()}
    write_arrays(path, FORMAT, fields | {"patterns": np.array(INPUTS)})


def load(path: Path, struct: type[Struct] = Network) -> Weights:
    with reading_arrays(path, BadInput(f"{path} does not hold the champion's weights")) as stored:
        return from_arrays(stored, struct)


def from_arrays(stored: Arrays, struct: type[Struct]) -> Weights:
    """Return an array of one struct. A field that has an input's rows gets them by its name."""
    version = version_of(stored, FORMAT)
    names = stored["patterns"].tolist() if version > 1 else _FORMAT_1_SHAPES.split(", ")
    by_input = np.split(np.arange(ROWS), np.cumsum(SIZES))
    rows = np.concatenate([by_input[place] for place in places_of(names, INPUTS)])
    if version < 3:
        stored = _from_32_lanes(stored)
    weights = zeros(struct)
    for name in struct.dtype.names or ():
        field, array = weights[name][0], stored[name]
        if len(field) == ROWS:
            field[rows] = array.reshape(len(rows), *field.shape[1:])
        else:
            field[:] = array.reshape(field.shape)
    return weights


def _from_32_lanes(stored: Arrays) -> Arrays:
    """Convert a network of half the width and no dense layer, keeping what it predicts.

    Each lane becomes two of a quarter of its size, so that the sums of its rows fit in eight bits.
    """
    arrays = dict(stored)
    for name in ("rows", "mobility", "biases"):
        lanes = arrays[name].reshape(-1, 32)
        rounded = np.asarray if lanes.dtype.kind == "f" else np.rint
        quarter = rounded(lanes / 4)
        arrays[name] = np.hstack([quarter, rounded(lanes / 2) - quarter])
    arrays["outputs"] = np.tile(2 * arrays["outputs"].reshape(-1, 32), 2)
    dense = "dense", "dense_biases", "dense_outputs"
    return arrays | {name: np.zeros(Network.dtype[name].shape) for name in dense}


@cache
def shipped() -> Weights:
    return load(SHIPPED)
