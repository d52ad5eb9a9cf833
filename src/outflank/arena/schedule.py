"""The games of a round robin, by number: who meets whom, from which start, with which seeds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from outflank.arena.play import Entrant, Fixture, Seat
from outflank.core.digests import digest
from outflank.core.game import Start


@dataclass(frozen=True)
class Schedule:
    """In each round, every pairing plays two games from one start, with the colours swapped."""

    game: str
    entrants: Sequence[Entrant]
    starts: Sequence[Start]
    seed: int
    threads: int
    """For each search that a clock stops."""

    @cached_property
    def names(self) -> list[str]:
        """The players' specs, with a number on any that would be alike."""
        copies = Counter(map(str, self.entrants))
        return [
            f"{entrant} #{place}" if copies[str(entrant)] > 1 else str(entrant)
            for place, entrant in enumerate(self.entrants, 1)
        ]

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.entrants)), 2))

    def place(self, number: int) -> tuple[int, int]:
        """Return a game's round and pairing."""
        return divmod((number - 1) // 2, len(self.pairings))

    def fixture(self, number: int) -> Fixture:
        round_, pairing = self.place(number)
        first, second = (self._seat(player, round_) for player in self.pairings[pairing])
        seats = (first, second) if number % 2 else (second, first)
        return Fixture(self.game, number, self.starts[round_ % len(self.starts)], seats)

    def _seat(self, player: int, round_: int) -> Seat:
        entrant = self.entrants[player]
        # One seed for both games of a pair makes a Stratego player bring the same army to both.
        seed = int(digest((self.seed, round_, player))[:15], 16)
        # Threads race, so a search that should repeat gets one.
        limit = entrant.limit
        threads = 1 if limit and not (limit.time or limit.clock) else self.threads
        return Seat(entrant, self.names[player], seed, threads)
