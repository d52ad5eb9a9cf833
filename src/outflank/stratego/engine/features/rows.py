"""A struct of features as a network takes it: a row of numbers, each of which has a name."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from outflank.native.types import F32s, Struct


def width(features: type[Struct]) -> int:
    """Return how many numbers it holds."""
    return features.dtype.itemsize // np.dtype(np.float32).itemsize


def as_rows(structs: Any) -> F32s:
    """Return an array of such structs as a row for each, in the same memory."""
    return structs.view(np.float32).reshape(-1, structs.itemsize // np.dtype(np.float32).itemsize)


def input_names(features: type[Struct]) -> list[str]:
    """Name each of its numbers, in order, as code would reach it: `mover.here.peril[2]`."""
    return list(_names(features.dtype))


def _names(dtype: Any) -> Iterator[str]:
    for field in dtype.names:
        item, shape = dtype[field].base, dtype[field].shape
        for index in np.ndindex(shape):
            name = f"{field}{list(index) if index else ''}"
            if item.names:
                yield from (f"{name}.{inner}" for inner in _names(item))
            elif item == np.float32:
                yield name
            else:
                raise TypeError(f"a feature is a 32-bit float, and {name} is {item}")
