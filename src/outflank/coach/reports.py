"""What the reviews of a player's games add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from outflank.coach import played
from outflank.coach.exercise import after
from outflank.coach.games.adapter import PHASES, Adapter, adapter
from outflank.coach.played import Played, day_of
from outflank.core import game as any_game
from outflank.core.arguments import checked
from outflank.core.concurrency.workers import core_count
from outflank.core.errors import BadInput
from outflank.core.filter import EVERY_GAME, Filter
from outflank.core.record import GameRecord
from outflank.core.review import Quality, Review
from outflank.core.search import Control
from outflank.store import Library

LATEST = 100
MOST_GAMES = 2000

_EXAMPLES = 3
_MOST_POSITIONS = 12
_MOST_MONTHS = 24

Progress = Callable[[int, int], object]
"""Hears how many games have been reviewed, and of how many."""

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Tally:
    """Some games. The last three are means a game, over those reviewed, or None with none."""

    name: str
    games: int
    wins: int
    draws: int
    losses: int
    lost: float | None = None
    opponents_lost: float | None = None
    mistakes: float | None = None

    @classmethod
    def of(cls, name: str, games: Sequence[Played], *means: float | None) -> "Tally":
        points = Counter(game.points for game in games)
        return cls(name, len(games), points[1], points[0.5], points[0], *means)

    @property
    def score(self) -> float:
        """From 0 for losing every game to 1 for winning every one. A draw counts a half."""
        return (self.wins + self.draws / 2) / max(self.games, 1)


@dataclass(frozen=True)
class Mistake:
    """One move in one game."""

    game: int
    ply: int
    number: int
    move: str
    best: str
    loss: float


@dataclass(frozen=True)
class Recurring:
    """Mistakes of one kind, or the same move in the same position."""

    name: str
    times: int
    loss: float
    """The mean."""
    examples: tuple[Mistake, ...]
    """The costliest."""


@dataclass(frozen=True)
class Point:
    """One reviewed game."""

    game: int
    date: str
    opponent: str
    points: float
    lost: float


@dataclass(frozen=True)
class Report:
    """Losses are in a review's unit: discs, or chances of winning from 0 to 1."""

    game: str
    names: tuple[str, ...]
    """Those that the player has in these games, the commonest first."""
    total: Tally
    phases: tuple[Tally, ...]
    openings: tuple[Tally, ...]
    periods: tuple[Tally, ...]
    """Months, or else years, the earliest first."""
    games: tuple[Point, ...]
    """The earliest first."""
    habits: tuple[Recurring, ...]
    positions: tuple[Recurring, ...]
    pending: tuple[int, ...]
    """The games that have yet to be reviewed."""

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints and the page receives."""
        return asdict(self)


@checked
def report(
    library: Library,
    game: str,
    filter: Filter = EVERY_GAME,
    *,
    latest: int = LATEST,
    review: bool = True,
    threads: int | None = None,
    progress: Progress = lambda done, total: None,
) -> Report:
    """Report on the latest finished games of the filter's player, or else on mine.

    Those that have no review get a quick one, which is kept, unless `review` is false.
    """
    games = _latest(played.in_library(library, game, filter), latest)
    reviews = library.reviews([it.id for it in games])

    def judge(one: Played, control: Control) -> Review | None:
        return library.review(one.id, Quality.QUICK, threads=1, control=control)

    if review:
        reviews |= _reviewed([it for it in games if it.id not in reviews], judge, threads, progress)
    return summed_up(game, games, reviews)


@checked
def report_on(
    records: Iterable[GameRecord[Any, Any]],
    game: str,
    filter: Filter,
    *,
    latest: int = LATEST,
    threads: int | None = None,
    progress: Progress = lambda done, total: None,
) -> Report:
    """Do the same for a file's games, which are numbered from 1. No review is kept."""
    if not filter.player_parts():
        raise BadInput("a report on a file needs a player: whose games?")

    def judge(one: Played, control: Control) -> Review | None:
        return any_game.review(one.record, Quality.QUICK, threads=1, control=control)

    games = _latest(played.among(records, filter), latest)
    return summed_up(game, games, _reviewed(games, judge, threads, progress))


def _latest(games: Iterable[Played], count: int) -> list[Played]:
    if not 1 <= count <= MOST_GAMES:
        raise BadInput(f"a report is on 1 to {MOST_GAMES:,} games, got {count}")
    return list(islice(games, count))


def _reviewed(
    games: list[Played],
    judge: Callable[[Played, Control], Review | None],
    threads: int | None,
    progress: Progress,
) -> dict[int, Review]:
    """Review a game on each thread, which is quicker than sharing out its searches."""
    wanted = {it.id: it for it in games if it.can_be_reviewed}
    control, reviews = Control(), dict[int, Review]()
    with ThreadPoolExecutor(threads or core_count()) as pool:
        try:
            made = pool.map(lambda one: judge(one, control), wanted.values())
            for game_id, review in zip(wanted, made, strict=True):
                reviews |= {game_id: review} if review else {}
                progress(len(reviews), len(wanted))
        finally:
            control.cancel()
            pool.shutdown(cancel_futures=True)
    return reviews


class _Judged(NamedTuple):
    """One reviewed game's sums, by phase."""

    lost: list[float]
    opponents_lost: list[float]
    mistakes: list[int]


def summed_up(game: str, games: Sequence[Played], reviews: Mapping[int, Review]) -> Report:
    """Report on some games, the latest first, as far as they have reviews."""
    kind, judged = adapter(game), dict[tuple[int, int], _Judged]()
    habits, positions = defaultdict[str, list[Mistake]](list), list[tuple[Any, Mistake]]()
    for one in (it for it in games if it.id in reviews):
        end = one.record.position()
        phases = kind.phases(end)
        sums = judged[one.id, one.side] = _Judged([0.0] * 3, [0.0] * 3, [0] * 3)
        for it in reviews[one.id].verdicts:
            if it.side != one.side:
                sums.opponents_lost[phases[it.ply]] += it.loss
        for it in one.verdicts(reviews[one.id]):
            sums.lost[phases[it.ply]] += it.loss
            if it.is_mistake:
                sums.mistakes[phases[it.ply]] += 1
                view = end.at(it.ply).view(it.side)
                made = Mistake(one.id, it.ply, it.number, str(it.move), str(it.best), it.loss)
                positions.append((view, made))
                if habit := kind.habit(view, it):
                    habits[habit].append(made)

    def tally(name: str, some: Sequence[Played], phases: slice = slice(None)) -> Tally:
        found = [judged[it.id, it.side] for it in some if (it.id, it.side) in judged]
        columns = zip(*found, strict=True)
        return Tally.of(name, some, *(_mean(sum(it[phases]) for it in each) for each in columns))

    openings = grouped(games, lambda it: kind.opening(it.record, it.side))
    return Report(
        any_game.game_spec(game).name,
        names_in(games),
        tally("All", games),
        tuple(tally(name, games, slice(at, at + 1)) for at, name in enumerate(PHASES)),
        tuple(tally(*group) for group in sorted(openings.items(), key=lambda it: -len(it[1]))),
        tuple(tally(*group) for group in sorted(_by_period(games).items())),
        tuple(_point(it, judged[it.id, it.side]) for it in reversed(games) if it.id in reviews),
        _costliest(_recurring(name, made) for name, made in habits.items() if len(made) > 1),
        repeated(kind, positions),
        tuple(dict.fromkeys(it.id for it in games if it.id not in reviews and it.can_be_reviewed)),
    )


def names_in(games: Iterable[Played]) -> tuple[str, ...]:
    """List a player's names, the commonest first."""
    names = Counter(it.record.players[it.side] for it in games)
    return tuple(name for name, _ in names.most_common())


def grouped(items: Iterable[_Item], name: Callable[[_Item], str]) -> dict[str, list[_Item]]:
    """Sort things by a name, in the order in which the names first come."""
    groups = defaultdict[str, list[_Item]](list)
    for item in items:
        groups[name(item)].append(item)
    return groups


def repeated(kind: Adapter, found: Iterable[tuple[Any, Mistake]]) -> tuple[Recurring, ...]:
    """Keep the moves that were a mistake in the same view of several games."""
    again = []
    for same in grouped(
        found, lambda it: kind.key(it[0]) + kind.move_key(it[0], it[1].move)
    ).values():
        (view, first), made = same[0], [mistake for _, mistake in same]
        if len({it.game for it in made}) > 1:
            again.append(_recurring(f"{first.move}, not {first.best}, {after(view.moves)}", made))
    return _costliest(again)[:_MOST_POSITIONS]


def _costliest(found: Iterable[Recurring]) -> tuple[Recurring, ...]:
    """Sort by all that each has cost."""
    return tuple(sorted(found, key=lambda it: -it.times * it.loss))


def _recurring(name: str, made: list[Mistake]) -> Recurring:
    examples = tuple(sorted(made, key=lambda it: -it.loss)[:_EXAMPLES])
    return Recurring(name, len(made), _mean(it.loss for it in made), examples)


def _by_period(games: Sequence[Played]) -> dict[str, list[Played]]:
    dated = [it for it in games if day_of(it.record.date)]
    months = grouped(dated, lambda it: "-".join(day_of(it.record.date)[:2]))
    if len(months) <= _MOST_MONTHS and all("-" in month for month in months):
        return months
    return grouped(dated, lambda it: day_of(it.record.date)[0])


def _point(one: Played, sums: _Judged) -> Point:
    date, opponent = "-".join(day_of(one.record.date)), one.record.players[1 - one.side]
    return Point(one.id, date, opponent, one.points, round(sum(sums.lost), 3))


def _mean(values: Iterable[float]) -> float:
    return round(fmean(values), 3)
