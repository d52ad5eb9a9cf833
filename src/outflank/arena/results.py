"""What a match or a tournament found, and the files that it leaves."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from outflank.arena.games_file import save_games
from outflank.arena.play import GameResult
from outflank.arena.plot import draw_ratings
from outflank.arena.ratings import Rating, fit_ratings
from outflank.arena.tally import Tally
from outflank.core.files import replacing
from outflank.core.game import Start, game_spec

SUMMARY, PLOT = "summary.json", "ratings.svg"


def report_names(game: str) -> list[str]:
    """Name the files that `Results.save` writes."""
    return [SUMMARY, PLOT, game_spec(game).games_file]


class Standing(NamedTuple):
    """One player's line in a tournament."""

    player: str
    rating: Rating
    points: dict[str, float]
    """Against each opponent."""
    games: int
    faults: int
    seconds_per_move: float

    @property
    def score(self) -> float:
        """The share of the points, 0 to 1."""
        return sum(self.points.values()) / max(self.games, 1)

    def as_json(self) -> dict[str, Any]:
        elo, low, high = (round(value, 1) for value in self.rating)
        fields = {key: value for key, value in self._asdict().items() if key != "rating"}
        return fields | {"score": self.score, "elo": elo, "elo_low": low, "elo_high": high}


@dataclass
class Results:
    """The games of a run, in order, and a tally for each pairing."""

    game: str
    players: list[str]
    seed: int
    tallies: list[Tally]
    games: list[GameResult] = field(default_factory=list, repr=False)
    starts: list[Start] = field(default_factory=list, repr=False)
    """How each of `games` began."""

    def standings(self) -> list[Standing]:
        """Rate the players from all their games, best first."""
        place = self.players.index
        pairs = {(place(it.players[0]), place(it.players[1])): it.pairs for it in self.tallies}
        ratings = fit_ratings(len(self.players), pairs)
        standings = map(self._standing, self.players, ratings)
        return sorted(standings, key=lambda standing: -standing.rating.elo)

    def _standing(self, player: str, rating: Rating) -> Standing:
        points, games, faults, moves, seconds = {}, 0, 0, 0, 0.0
        for tally in self.tallies:
            if player in tally.players:
                at = tally.players.index(player)
                points[tally.players[1 - at]] = tally.games - tally.points if at else tally.points
                games += tally.games
                faults += tally.faults[at]
                moves += tally.moves[at]
                seconds += tally.seconds[at]
        return Standing(player, rating, points, games, faults, seconds / max(moves, 1))

    def as_json(self) -> dict[str, Any]:
        """Return the summary: the tally of a match, or the standings of a tournament."""
        if len(self.tallies) == 1:
            return self.tallies[0].as_json() | {"seed": self.seed}
        return {
            "standings": [standing.as_json() for standing in self.standings()],
            "matches": [tally.as_json() for tally in self.tallies],
            "seed": self.seed,
        }

    def save(self, folder: Path) -> None:
        """Write the summary, the rating plot, and the games in a format that others read."""
        with replacing(folder / SUMMARY) as file:
            file.write(json.dumps(self.as_json(), indent=2).encode() + b"\n")
        with replacing(folder / PLOT) as file:
            file.write(draw_ratings({it.player: it.rating for it in self.standings()}))
        save_games(game_spec(self.game), zip(self.starts, self.games, strict=True), folder)
