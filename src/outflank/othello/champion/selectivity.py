"""Multi-ProbCut: skip a deep search when a shallow one makes its outcome nearly certain."""

import numpy as np

from outflank.native.intrinsics import pointer
from outflank.native.kernels import brief_kernel, inline
from outflank.othello.champion.moves import network_of
from outflank.othello.champion.network import PHASES
from outflank.othello.champion.worker import Worker

_CONFIDENCE = np.array([8, 11, 14, 18, 24, 32, 42, 53, 0])
"""By level, how many standard errors a probe must clear, in sixteenths."""
EXACT = len(_CONFIDENCE) - 1
"""The level at which nothing is skipped."""
EVALUATION, PROBE = 0, 1


@brief_kernel
def probe_depth(depth: int) -> int:
    """Return the depth that stands in for a deeper one. It ends on the same side's move."""
    return 2 * ((depth + 1) // 6) + (depth & 1) if depth > 2 else 0


@inline
def margin(worker: Worker, level: int, empties: int, depth: int, stand_in: int) -> int:
    """Return how far outside the window the `EVALUATION` or the `PROBE` must fall to be trusted."""
    place = 2 * (PHASES * empties + depth) + stand_in
    return pointer(network_of(worker).deviations, place)[0] * pointer(_CONFIDENCE, level)[0] >> 4
