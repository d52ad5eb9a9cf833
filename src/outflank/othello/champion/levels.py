"""The weaker levels, which err as people do: they look less far, and misjudge what they see."""

import random
from typing import NamedTuple

from outflank.core.search import Choice
from outflank.othello.notation import Move

FULL_STRENGTH = 10


class Handicap(NamedTuple):
    depth: int
    noise: float
    """The standard error, in discs, with which it perceives each move's score."""

    def pick(self, ranked: list[Choice[Move]], rng: random.Random) -> Choice[Move]:
        """Play what looks best. A small slip is common, and a gross one rare."""
        return max(ranked, key=lambda choice: rng.gauss(choice.score or 0, self.noise))


HANDICAPS = {
    1: Handicap(depth=1, noise=16),
    2: Handicap(depth=1, noise=8.4),
    3: Handicap(depth=1, noise=5),
    4: Handicap(depth=2, noise=4.1),
    5: Handicap(depth=2, noise=1.9),
    6: Handicap(depth=3, noise=1.4),
    7: Handicap(depth=4, noise=0.7),
    8: Handicap(depth=6, noise=0.3),
    9: Handicap(depth=10, noise=0.2),
}
"""By level, chosen so that each beats the one below by about as much."""
