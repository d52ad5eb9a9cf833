"""A match or a round robin: which games are played, in what order, and when to stop."""

import secrets
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, fields
from os import PathLike
from pathlib import Path
from typing import Any

from outflank.arena.elo import Sprt
from outflank.arena.play import Entrant, GameResult, play
from outflank.arena.results import Results
from outflank.arena.schedule import Schedule
from outflank.arena.storage.folder import Folder
from outflank.arena.storage.journal import Journal
from outflank.arena.tally import Tally
from outflank.core.arguments import checked, described
from outflank.core.concurrency.jobs import MAX_JOBS, run_jobs
from outflank.core.concurrency.workers import core_count
from outflank.core.errors import BadInput
from outflank.core.external import idle_hosts
from outflank.core.external.outside import OutsidePlayer
from outflank.core.game import Start, game_spec, roster
from outflank.core.search import NO_LIMIT, Limit

USUAL_GAMES = 20
MAX_GAMES = 1_000_000
MAX_PLAYERS = 64


class Contest:
    """Every player against every other, in pairs of games with the colours swapped.

    `players` are specs, or classes of your own. `games` is for each pairing: by default 20, or as
    many as `out` holds. `limit` is for all players, or a list with one for each. `sprt`, two Elo
    values, stops a pairing once it is clear which is nearer the truth. `jobs=None` uses every core
    where that cannot change the games. With `out`, results are saved there and a run resumes from
    there. `conditions` are the game's own: the fields of its `match.Conditions`.
    """

    @checked
    def __init__(
        self,
        game: str,
        players: Sequence[str | type],
        *,
        games: int | None = None,
        limit: Limit | Sequence[Limit] = NO_LIMIT,
        seed: int | None = None,
        sprt: Sequence[float] | None = None,
        jobs: int | None = 1,
        scheduler: str | None = None,
        out: str | PathLike[str] | None = None,
        **conditions: Any,
    ) -> None:
        game, entrants, test = game_spec(game).name, _enter(players, limit), _test(sprt)
        self._scheduler = scheduler
        folder = self._folder = None if out is None else Folder(Path(out))
        if seed is None and folder:
            seed = folder.seed
        seed = secrets.randbits(32) if seed is None else int(seed)
        starts = _starts(game, entrants, seed, conditions)

        if scheduler is None:
            self.jobs = _count_jobs(jobs, game, entrants)
            """How many local processes play."""
            threads = max(1, core_count() // max(1, self.jobs))
        else:
            self.jobs = threads = 1  # a game is one task on one thread
        schedule = self._schedule = Schedule(game, entrants, starts, seed, threads)
        self.total = _count_games(games, schedule, folder.last_game if folder else 0)
        """How many games there are, unless a sequential test stops some pairing early."""

        names = schedule.names
        tallies = [Tally((names[a], names[b]), test) for a, b in schedule.pairings]
        self.results = Results(game, names, seed, tallies)
        """What has been played so far."""
        if folder:
            folder.admit(schedule)

    def run(self) -> Results:
        """Play all the games."""
        for _ in self.play():
            pass
        return self.results

    def play(self) -> Generator[GameResult, None, None]:
        """Yield each game, in the order of their numbers, so that `jobs` changes nothing."""
        if self._folder is None:
            yield from self._play(None)
        else:
            with self._folder.recording(self._schedule, self.results, self._scheduler) as journal:
                yield from self._play(journal)

    def _play(self, journal: Journal | None) -> Iterator[GameResult]:
        idle_hosts.end_all()  # which may have read older data
        waiting = dict(journal.games) if journal else {}
        known = frozenset(waiting)
        fixtures = (self._schedule.fixture(it) for it in self._undecided() if it not in known)
        finished = run_jobs(play, fixtures, jobs=self.jobs, scheduler=self._scheduler)
        try:
            with closing(finished):
                for number in self._undecided():
                    while number not in waiting:
                        _, result = next(finished)
                        if journal:
                            journal.add(result)
                        waiting[result.game] = result
                    result = waiting.pop(number)
                    self.results.games.append(result)
                    self.results.starts.append(self._schedule.fixture(number).start)
                    self._tally(number).add(result)
                    yield result
        finally:
            idle_hosts.end_all()

    def _undecided(self) -> Iterator[int]:
        """Yield the numbers of the games whose pairing is still open."""
        last = self.results.games[-1].game if self.results.games else 0
        for number in range(last + 1, self.total + 1):
            if self._tally(number).verdict is None:
                yield number
            elif all(tally.verdict for tally in self.results.tallies):
                return

    def _tally(self, number: int) -> Tally:
        return self.results.tallies[self._schedule.place(number)[1]]


def _enter(players: Sequence[str | type], limit: Limit | Sequence[Limit]) -> list[Entrant]:
    if isinstance(players, str):
        raise BadInput(f"players must be a list, got {described(players)}")
    for player in players:
        if not isinstance(player, str | type):
            raise BadInput(
                f"each game builds its players anew, so give a spec or a class, not an instance "
                f"of {type(player).__name__}"
            )
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise BadInput(f"give 2 to {MAX_PLAYERS} players, got {len(players)}")
    limits = [limit] * len(players) if isinstance(limit, Limit) else limit
    if len(limits) != len(players):
        raise BadInput(f"give one limit, or one for each of the {len(players)} players")
    return list(map(Entrant, players, limits))


def _test(bounds: Sequence[float] | None) -> Sprt | None:
    if bounds is not None and len(bounds) != 2:
        raise BadInput(f"sprt must be two Elo values, such as (0, 20), got {len(bounds)}")
    return None if bounds is None else Sprt(*bounds)


def _starts(
    game: str, entrants: list[Entrant], seed: int, given: dict[str, Any]
) -> Sequence[Start]:
    """Check the game's own conditions, and return a start for each round."""
    conditions = game_spec(game).conditions
    given = {key: value for key, value in given.items() if value is not None}
    for key in given.keys() - {each.name for each in fields(conditions)}:
        if key in asdict(NO_LIMIT):
            raise BadInput(f"give the {key} as limit=Limit({key}={given[key]!r})")
        raise BadInput(f"{game} matches take no {key.replace('_', '-')}")
    specs = (entrant.spec for entrant in entrants if isinstance(entrant.spec, str))
    return conditions(**given).starts(seed, [roster(game).parse(spec)[0] for spec in specs])


def _count_jobs(jobs: int | None, game: str, entrants: list[Entrant]) -> int:
    """Check that the players can be built, and return how many processes are to play them."""
    players = [(entrant.create(game), entrant.limit) for entrant in entrants]
    if jobs is None:
        alone = any(isinstance(it, OutsidePlayer) or it.is_timed(limit) for it, limit in players)
        return 1 if alone else min(core_count(), MAX_JOBS)
    for entrant in entrants:
        if jobs > 1 and isinstance(entrant.spec, type) and not _importable(entrant.spec):
            raise BadInput(f"other processes cannot import {entrant}: put it at the top of a file")
    return jobs


def _importable(kind: type) -> bool:
    return hasattr(sys.modules.get(kind.__module__), "__file__") and "<" not in kind.__qualname__


def _count_games(games: int | None, schedule: Schedule, last_saved: int) -> int:
    if games is None:
        last_round, _ = schedule.place(last_saved)
        games = max(USUAL_GAMES, 2 * (last_round + 1))
    if games < 2 or games % 2:
        raise BadInput(f"games come in pairs, so give an even number from 2 up, got {games}")
    if (total := games * len(schedule.pairings)) > MAX_GAMES:
        raise BadInput(f"a run has at most {MAX_GAMES:,} games, got {total:,}")
    return total
