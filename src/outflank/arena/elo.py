"""Elo differences from pairs of games, with intervals and a sequential test.

The two games of a pair share an opening, so they are not independent and the pair is the unit of
every statistic. `pairs[k]` counts the pairs in which a player took `k` half-points, 0 to 4. The
interval and the test both come from the likelihood of those five counts, which stays honest on
short or one-sided matches, where the usual normal approximation gives an interval of no width.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from outflank.core.arguments import checked
from outflank.core.errors import BadInput

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
MAX_ELO = 2400.0
"""Stands for infinity, which JSON cannot hold: the Elo of a score of 100%."""
LOG_LIKELIHOOD_95 = 3.841459 / 2  # half the 95th percentile of chi-squared, one degree of freedom
SPRT_BOUND = math.log(0.95 / 0.05)  # each kind of error has a chance of 5%


def expected_score(elo: float) -> float:
    """Return the mean score, 0 to 1, of a player who is `elo` points ahead."""
    return 1 / (1 + math.pow(10, -elo / 400))


def elo_of(score: float) -> float:
    """Return the lead that a mean score implies."""
    if not expected_score(-MAX_ELO) < score < expected_score(MAX_ELO):
        return math.copysign(MAX_ELO, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def elo_interval(pairs: Sequence[int]) -> tuple[float, float]:
    """Return the ends of the 95% likelihood interval of the Elo difference."""
    if not any(pairs):
        return -MAX_ELO, MAX_ELO
    score = sum(count * value for count, value in zip(pairs, PAIR_SCORES, strict=True)) / sum(pairs)

    def plausible(mean: float) -> bool:
        return _surprise(pairs, mean) < LOG_LIKELIHOOD_95

    return elo_of(_boundary(plausible, score, 0)), elo_of(_boundary(plausible, score, 1))


@checked
@dataclass(frozen=True, slots=True)
class Sprt:
    """A sequential test of "the lead is `high` Elo" against "it is `low`", wrong 5% of the time."""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not -MAX_ELO < self.low < self.high < MAX_ELO:
            raise BadInput(
                f"an SPRT needs two Elo values within {MAX_ELO:g} of zero, the lower first, "
                f"got {self.low:g} and {self.high:g}"
            )

    def llr(self, pairs: Sequence[int]) -> float:
        """Return the log-likelihood ratio: positive favours `high`."""
        low, high = (_surprise(pairs, expected_score(elo)) for elo in (self.low, self.high))
        return low - high

    def verdict(self, pairs: Sequence[int]) -> Literal["accepted", "rejected"] | None:
        """Say whether the lead of `high` is accepted or rejected, or None to play on."""
        llr = self.llr(pairs)
        if abs(llr) < SPRT_BOUND:
            return None
        return "accepted" if llr > 0 else "rejected"


def _surprise(pairs: Sequence[int], mean: float) -> float:
    """Return the log-likelihood that the counts lose when the mean score must be `mean`.

    The likeliest distribution with that mean divides each observed share by
    `1 + tilt * (score - mean)`, for the Lagrange multiplier `tilt` at which the loss peaks.
    """
    if not 0 < mean < 1:
        return math.inf
    seen = [(count, score - mean) for count, score in zip(pairs, PAIR_SCORES, strict=True) if count]

    def still_rising(tilt: float) -> bool:
        return sum(count * gap / (1 + tilt * gap) for count, gap in seen) > 0

    tilt = _boundary(still_rising, -1 / (1 - mean), 1 / mean)
    return sum(count * math.log1p(tilt * gap) for count, gap in seen)


def _boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Bisect for the point, strictly between the two, at which `holds` stops being true."""
    for _ in range(32):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return (inside + outside) / 2
