"""The running totals of the games between two players."""

from dataclasses import dataclass, field
from typing import Any

from outflank.arena.elo import Sprt, elo_interval, elo_of
from outflank.arena.play import GameResult


@dataclass
class Tally:
    """Results for the first of two players. Each list of two is in the order of `players`."""

    players: tuple[str, str]
    sprt: Sprt | None = None
    wins: int = 0
    draws: int = 0
    losses: int = 0
    faults: list[int] = field(default_factory=lambda: [0, 0])
    """The games that each player forfeited. Wins and losses include them."""
    pairs: list[int] = field(default_factory=lambda: [0] * 5)
    """How many pairs earned 0 to 4 half-points. A pair that copies an earlier one, move for move,
    is no new evidence and is left out."""
    verdict: str | None = None
    """What the sequential test decided, once it has."""

    def __post_init__(self) -> None:
        self.moves, self.seconds = [0, 0], [0.0, 0.0]
        self._pairs_seen: set[int] = set()
        self._first_of_pair: tuple[float, str] | None = None

    def add(self, result: GameResult) -> None:
        """Count a game. The two games of a pair must come one after the other."""
        sides = [result.players.index(player) for player in self.players]
        points = result.points[sides[0]]
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0
        for player, side in enumerate(sides):
            self.faults[player] += result.fault and result.points[side] == 0
            self.moves[player] += result.moves[side]
            self.seconds[player] += result.seconds[side]

        if self._first_of_pair is None:
            self._first_of_pair = points, result.record
        else:
            (earlier_points, earlier_record), self._first_of_pair = self._first_of_pair, None
            self._add_pair(earlier_points + points, hash((earlier_record, result.record)))

    def _add_pair(self, points: float, moves: int) -> None:
        if moves not in self._pairs_seen:
            self._pairs_seen.add(moves)
            self.pairs[round(2 * points)] += 1
            self.verdict = self.sprt.verdict(self.pairs) if self.sprt else None

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def score(self) -> float:
        """The share of the points, 0 to 1."""
        return self.points / self.games if self.games else 0.5

    @property
    def elo(self) -> float:
        return elo_of(self.score)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `elo`."""
        low, high = elo_interval(self.pairs)
        return min(low, self.elo), max(high, self.elo)

    @property
    def repeated_pairs(self) -> int:
        """How many pairs copied an earlier one."""
        return self.games // 2 - sum(self.pairs)

    @property
    def seconds_per_move(self) -> list[float]:
        totals = zip(self.seconds, self.moves, strict=True)
        return [seconds / max(moves, 1) for seconds, moves in totals]

    def as_json(self) -> dict[str, Any]:
        low, high = self.interval
        fields = {
            "players": self.players,
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "score": self.score,
            "elo": round(self.elo, 1),
            "elo_low": round(low, 1),
            "elo_high": round(high, 1),
            "faults": self.faults,
            "seconds_per_move": [round(seconds, 8) for seconds in self.seconds_per_move],
            "pairs": self.pairs,
            "repeated_pairs": self.repeated_pairs,
        }
        if self.sprt:
            fields |= {"sprt": self.verdict, "llr": round(self.sprt.llr(self.pairs), 3)}
        return fields
