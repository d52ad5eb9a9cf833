"""Vectors with a lane for each rank, which work a battle out for all twelve at once."""

from typing import TypeAlias

import numpy as np

from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline
from outflank.native.types import F32, Pointer
from outflank.native.vectors import load, spread, vector_type
from outflank.stratego.rules import ATTACKER_WINS, DEFENDER_WINS, fight, is_movable

ByRank: TypeAlias = vector_type(np.float32, 12)  # type: ignore[valid-type]

_RESULTS = np.array([[fight.py_func(a, d) for a in range(12)] for d in range(12)])  # type: ignore[attr-defined]
MOVABLE = np.array([is_movable.py_func(rank) for rank in range(12)], np.float32)  # type: ignore[attr-defined]
TAKES = (_RESULTS != DEFENDER_WINS) * MOVABLE
"""By defender and attacker: 1 where the defender falls."""
FALLS = (_RESULTS != ATTACKER_WINS) * MOVABLE
"""By defender and attacker: 1 where the attacker falls."""
PREYS_ON = np.ascontiguousarray((MOVABLE - FALLS).T)
"""By attacker and defender: 1 where the attacker wins."""


@inline
def lanes(first: Pointer[F32]) -> ByRank:
    return load(first, 12)


@inline
def every(value: F32) -> ByRank:
    """Return one number for every rank."""
    return spread(value, lanes(pointer(MOVABLE, 0)))


@inline
def spoils_by_attacker(defender: int, prize: F32, prices: ByRank) -> ByRank:
    """Return what each rank gains by attacking a rank worth `prize`, given what each is worth."""
    takes, falls = lanes(pointer(TAKES, 12 * defender)), lanes(pointer(FALLS, 12 * defender))
    return takes * every(prize) - falls * prices
