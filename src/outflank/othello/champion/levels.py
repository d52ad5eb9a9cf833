"""The weaker levels, which err as people do: they look less far, and misjudge what they see."""

import random
from typing import NamedTuple

from outflank.core.search import Choice
from outflank.othello.notation import Move

FULL_STRENGTH = 10


class Handicap(NamedTuple):
    depth: int
    blur: float
    """The standard error, in discs, with which it perceives each move's score."""

    def pick(self, ranked: list[Choice[Move]], rng: random.Random) -> Choice[Move]:
        """Play what looks best. A small slip is common, and a gross one rare."""
        return max(ranked, key=lambda choice: rng.gauss(choice.score or 0, self.blur))


HANDICAPS = {level: Handicap(level, 12 / level) for level in range(1, FULL_STRENGTH)}
