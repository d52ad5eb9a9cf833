"""Vectors with a lane for each rank, which work a battle out for all twelve at once."""

from typing import TypeAlias

import numpy as np

from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline
from outflank.native.types import F32, Pointer
from outflank.native.vectors import load, spread, vector_type
from outflank.stratego.engine.numbering import RANK_COUNT
from outflank.stratego.rules import ATTACKER_WINS, DEFENDER_WINS, fight, is_movable

ByRank: TypeAlias = vector_type(np.float32, RANK_COUNT)  # type: ignore[valid-type]

_RESULTS = np.array([[fight.py_func(a, d) for a in range(RANK_COUNT)] for d in range(RANK_COUNT)])  # type: ignore[attr-defined]
MOVABLE = np.array([is_movable.py_func(rank) for rank in range(RANK_COUNT)], np.float32)  # type: ignore[attr-defined]
TAKES = (_RESULTS != DEFENDER_WINS) * MOVABLE
"""By defender and attacker: 1 where the defender falls."""
FALLS = (_RESULTS != ATTACKER_WINS) * MOVABLE
"""By defender and attacker: 1 where the attacker falls."""
PREYS_ON = np.ascontiguousarray((MOVABLE - FALLS).T)
"""By attacker and defender: 1 where the attacker wins."""


@inline
def lanes(first: Pointer[F32]) -> ByRank:
    return load(first, RANK_COUNT)


@inline
def every(value: F32) -> ByRank:
    """Return one number for every rank."""
    return spread(value, lanes(pointer(MOVABLE, 0)))


@inline
def gain_by_attacker(defender: int, prize: F32, rank_values: ByRank) -> ByRank:
    """Return what each rank gains by attacking a rank worth `prize`, given what each is worth."""
    takes = lanes(pointer(TAKES, RANK_COUNT * defender))
    falls = lanes(pointer(FALLS, RANK_COUNT * defender))
    return takes * every(prize) - falls * rank_values
