"""A match or a round robin: which games are played, in what order, and when to stop."""

import hashlib
import operator
import secrets
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, fields
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Any

from outflank.arena.elo import Sprt
from outflank.arena.journal import Journal
from outflank.arena.play import Entrant, Fixture, GameResult, Seat, play
from outflank.arena.results import Results
from outflank.arena.tally import Tally
from outflank.core.concurrency.jobs import run_jobs
from outflank.core.concurrency.workers import core_count
from outflank.core.errors import BadInput
from outflank.core.external.outside import OutsidePlayer
from outflank.core.external.user_bot import end_idle_hosts
from outflank.core.game import Start, game_spec, roster
from outflank.core.search import NO_LIMIT, Limit

MAX_GAMES = 1_000_000
MAX_PLAYERS = 64


class Contest:
    """Every player against every other, in pairs of games with the colours swapped.

    `players` are specs, or classes of your own. `games` is for each pairing. `limit` is for all
    players, or a list with one for each. `sprt`, two Elo values, stops a pairing once it is clear
    which is nearer the truth. With `out`, results are saved there and a run resumes from there.
    `conditions` are the game's own: the fields of its `match.Conditions`.
    """

    def __init__(
        self,
        game: str,
        players: Sequence[str | type],
        *,
        games: int = 20,
        limit: Limit | Sequence[Limit] = NO_LIMIT,
        seed: int | None = None,
        sprt: tuple[float, float] | None = None,
        jobs: int = 1,
        scheduler: str | None = None,
        out: str | PathLike[str] | None = None,
        **conditions: Any,
    ) -> None:
        self._game, self._jobs, self._scheduler = game.lower(), jobs, scheduler
        self._entrants = _enter(players, limit)
        self._names = _names(self._entrants)
        self._pairings = list(combinations(range(len(players)), 2))
        self.total = _count_games(games, len(self._pairings))
        """How many games there are, unless a sequential test stops some pairing early."""

        self._out = None if out is None else Path(out)
        self._journal = None if self._out is None else Journal(self._out)
        if seed is None:
            earlier = self._journal.settings if self._journal else {}
            seed = earlier.get("seed", secrets.randbits(32))
        self._seed = operator.index(seed)
        self._starts = self._prepare_starts(conditions)
        self._code = list(map(self._inspect, self._entrants))

        test = None if sprt is None else Sprt(*sprt)
        tallies = [Tally((self._names[a], self._names[b]), test) for a, b in self._pairings]
        self.results = Results(self._game, self._names, self._seed, tallies)
        """What has been played so far."""
        if self._journal:
            self._journal.begin(self._settings())

    def run(self) -> Results:
        """Play all the games."""
        for _ in self.play():
            pass
        return self.results

    def play(self) -> Iterator[GameResult]:
        """Yield each game, in the order of their numbers, so that `jobs` changes nothing."""
        waiting = dict(self._journal.games) if self._journal else {}
        known = frozenset(waiting)
        fixtures = (self._fixture(number) for number in self._undecided() if number not in known)
        finished = run_jobs(play, fixtures, jobs=self._jobs, scheduler=self._scheduler)
        try:
            with closing(finished):
                for number in self._undecided():
                    while number not in waiting:
                        _, result = next(finished)
                        if self._journal:
                            self._journal.add(result)
                        waiting[result.game] = result
                    result = waiting.pop(number)
                    self.results.games.append(result)
                    self.results.tallies[self._place(number)[1]].add(result)
                    yield result
        finally:
            end_idle_hosts()
        if self._out is not None:
            self.results.save(self._out)

    def _undecided(self) -> Iterator[int]:
        """Yield the numbers of the games whose pairing is still open."""
        tallies = self.results.tallies
        last = self.results.games[-1].game if self.results.games else 0
        for number in range(last + 1, self.total + 1):
            if tallies[self._place(number)[1]].verdict is None:
                yield number
            elif all(tally.verdict for tally in tallies):
                return

    def _place(self, number: int) -> tuple[int, int]:
        """Return a game's round and pairing. In a round, every pairing plays from one start."""
        return divmod((number - 1) // 2, len(self._pairings))

    def _fixture(self, number: int) -> Fixture:
        round_, pairing = self._place(number)
        first, second = (self._seat(player, round_) for player in self._pairings[pairing])
        seats = (first, second) if number % 2 else (second, first)
        return Fixture(self._game, number, self._starts[round_ % len(self._starts)], seats)

    def _seat(self, player: int, round_: int) -> Seat:
        entrant = self._entrants[player]
        # One seed for both games of a pair makes a Stratego player bring the same army to both.
        seed = int(_digest((self._seed, round_, player))[:15], 16)
        # Threads race, so a search that should repeat gets one. So does a task on a cluster.
        alone = self._scheduler is not None or (entrant.limit and entrant.limit.time is None)
        threads = 1 if alone else max(1, core_count() // self._jobs)
        return Seat(entrant, self._names[player], seed, threads)

    def _prepare_starts(self, given: dict[str, Any]) -> Sequence[Start]:
        """Check the game's own conditions, and return a start for each round."""
        conditions = game_spec(self._game).conditions
        given = {key: value for key, value in given.items() if value is not None}
        for key in given.keys() - {each.name for each in fields(conditions)}:
            if key in asdict(NO_LIMIT):
                raise BadInput(f"give the {key} as limit=Limit({key}={given[key]!r})")
            raise BadInput(f"{self._game} matches take no {key.replace('_', '-')}")
        specs = (entrant.spec for entrant in self._entrants if isinstance(entrant.spec, str))
        kinds = [roster(self._game).parse(spec)[0] for spec in specs]
        return conditions(**given).starts(self._seed, kinds)

    def _inspect(self, entrant: Entrant) -> str:
        """Check that a player can be built, and return the fingerprint of any outside code."""
        if self._jobs > 1 and isinstance(entrant.spec, type) and not _importable(entrant.spec):
            raise BadInput(f"other processes cannot import {entrant}: put it at the top of a file")
        try:
            with entrant.create(self._game) as player:
                return player.fingerprint() if isinstance(player, OutsidePlayer) else ""
        except BadInput:
            if self._scheduler is None:
                raise
            return ""  # a cluster's programs and files need not be on this machine

    def _settings(self) -> dict[str, Any]:
        """Return all that decides how a game goes, and so must not change on resuming."""
        return {
            "game": self._game,
            "players": [str(entrant) for entrant in self._entrants],
            "code in a player": _digest(self._code),
            "limits": [asdict(entrant.limit) for entrant in self._entrants],
            "seed": self._seed,
            "openings or rules": _digest(self._starts),
        }


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _importable(kind: type) -> bool:
    return hasattr(sys.modules.get(kind.__module__), "__file__") and "<" not in kind.__qualname__


def _enter(players: Sequence[str | type], limit: Limit | Sequence[Limit]) -> list[Entrant]:
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise BadInput(f"give 2 to {MAX_PLAYERS} players, got {len(players)}")
    for player in players:
        if not isinstance(player, str | type):
            raise BadInput(
                f"each game builds its players anew, so give a spec or a class, not an instance "
                f"of {type(player).__name__}"
            )
    limits = [limit] * len(players) if isinstance(limit, Limit) else limit
    if len(limits) != len(players):
        raise BadInput(f"give one limit, or one for each of the {len(players)} players")
    return list(map(Entrant, players, limits))


def _count_games(games: int, pairings: int) -> int:
    if games < 2 or games % 2:
        raise BadInput(f"games come in pairs, so give an even number from 2 up, got {games}")
    if games * pairings > MAX_GAMES:
        raise BadInput(f"a run has at most {MAX_GAMES:,} games, got {games * pairings:,}")
    return games * pairings


def _names(entrants: list[Entrant]) -> list[str]:
    """Name the players by their specs, numbering any that would be alike."""
    copies = Counter(map(str, entrants))
    return [
        f"{entrant} #{place}" if copies[str(entrant)] > 1 else str(entrant)
        for place, entrant in enumerate(entrants, 1)
    ]
