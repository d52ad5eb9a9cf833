"""Multi-ProbCut: skip a deep search when a shallow one makes its outcome nearly certain."""

import numpy as np

from outflank.native.intrinsics import pointer, popcount
from outflank.native.kernels import brief_kernel, inline
from outflank.native.types import U64
from outflank.othello.champion.eval.network import DISC, PHASES
from outflank.othello.champion.movelist import after
from outflank.othello.champion.static_eval import network_of
from outflank.othello.champion.worker import Frame, Worker

_CONFIDENCE = np.array([8, 11, 14, 18, 24, 32, 42, 53, 0])
"""By selectivity, how many standard errors a probe must clear, in sixteenths."""
EXACT = len(_CONFIDENCE) - 1
"""The selectivity at which nothing is skipped."""
_EVALUATION, _PROBE = 0, 1


@brief_kernel
def probe_depth(depth: int) -> int:
    """Return the depth that stands in for a deeper one. It ends on the same side's move."""
    return 2 * ((depth + 1) // 6) + (depth & 1) if depth > 2 else 0


@inline
def _margin(worker: Worker, selectivity: int, empties: int, depth: int, predictor: int) -> int:
    place = 2 * (PHASES * empties + depth) + predictor
    return (
        pointer(network_of(worker).deviations, place)[0] * pointer(_CONFIDENCE, selectivity)[0] >> 4
    )


@inline
def _risks_wipeout(own: U64, other: U64) -> bool:
    """Tell whether a side may lose its last discs. The evaluation is blind to that."""
    ours, theirs = popcount(own), popcount(other)
    return min(ours, theirs) <= 3 and max(ours, theirs) >= 8


@inline
def _evaluation_margin(worker: Worker, selectivity: int, empties: int, depth: int) -> int:
    """Return how far outside the window the evaluation must fall to be trusted."""
    caution = 20 + depth  # the deeper the search that it replaces, the more it can miss
    return _margin(worker, selectivity, empties, depth, _EVALUATION) * caution >> 4


@inline
def static_cutoff(
    worker: Worker, own: U64, other: U64, lead: int, selectivity: int, empties: int, depth: int
) -> bool:
    """Tell whether an evaluation that is `lead` above alpha makes a search needless."""
    clear = abs(lead) > _evaluation_margin(worker, selectivity, empties, depth)
    return clear and not _risks_wipeout(own, other)


@inline
def is_futile(
    worker: Worker,
    frame: Frame,
    own: U64,
    other: U64,
    square: int,
    floor: int,
    selectivity: int,
    depth: int,
) -> bool:
    """Tell whether an evaluated move falls so far below `floor` that it needs no search."""
    margin = _evaluation_margin(worker, selectivity, popcount(~(own | other)) - 1, depth - 1)
    if margin - pointer(frame.child_evals, square)[0] > floor:
        return False
    next_own, next_other = after(frame, own, other, square)
    return not _risks_wipeout(next_own, next_other)


@inline
def probe_margin(worker: Worker, selectivity: int, empties: int, depth: int) -> int:
    """Return how far outside the window a probe must fall to be trusted."""
    return _margin(worker, selectivity, empties, depth, _PROBE) * 13 >> 4


@inline
def _at_least(bound: int, to_end: bool) -> int:
    """Return the lowest score that reaches a bound. Final scores are even."""
    return bound + -bound % (2 * DISC) if to_end else bound


@inline
def at_most(bound: int, to_end: bool) -> int:
    """Return the highest score that does not pass a bound."""
    return -_at_least(-bound, to_end)


@inline
def just_outside(alpha: int, beta: int, lead: int, to_end: bool) -> int:
    """Return the score that stands for a skipped search: high if `lead` is positive, else low."""
    return _at_least(beta, to_end) if lead > 0 else at_most(alpha, to_end)
