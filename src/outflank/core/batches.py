"""What the batches of every game share."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from outflank.core.errors import BadInput


class Step(NamedTuple):
    """What one move in each game of a batch led to."""

    rewards: NDArray[np.int8]
    """For the side that moved: 1 if it has won, -1 if it has lost, or else 0."""
    done: NDArray[np.bool_]
    """Which games ended. Each of those has already started again."""

    @classmethod
    def blank(cls, size: int) -> "Step":
        return cls(np.zeros(size, np.int8), np.zeros(size, np.bool_))


def check_size(size: int, most: int) -> None:
    """Refuse a number of games that is not from 1 to `most`."""
    if not 1 <= size <= most:
        raise BadInput(f"a batch has 1 to {most:,} games, got {size!r}")


def as_actions(actions: ArrayLike, size: int) -> NDArray[np.int64]:
    """Return one whole number for each game, as the kernels take them."""
    array = np.asarray(actions)
    if array.shape != (size,) or array.dtype.kind not in "iu":
        raise BadInput(
            f"actions must be {size:,} integers, got {array.dtype} in shape {array.shape}"
        )
    return np.require(array, np.int64, ["C", "A", "W"])
