"""Load and save the network. The file holds one plain array for each of its fields."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.core.errors import BadInput
from outflank.core.files.arrays import reading_arrays
from outflank.core.files.output import replacing
from outflank.native.memory import allocate
from outflank.othello.champion.eval.network import Network

SHIPPED = Path(__file__).with_name("network.npz")

Weights = NDArray[Any]
"""An array of one `Network`."""


def load(path: Path) -> Weights:
    weights = allocate(Network.dtype.itemsize).view(Network.dtype)
    with reading_arrays(path, BadInput(f"{path} does not hold the champion's weights")) as stored:
        for name in Network.dtype.names or ():
            weights[name] = stored[name].reshape(weights[name].shape)
    return weights


@cache
def shipped() -> Weights:
    return load(SHIPPED)


def save(weights: Weights, path: Path) -> None:
    with replacing(path) as file:
        np.savez_compressed(file, **{name: weights[name][0] for name in Network.dtype.names or ()})
