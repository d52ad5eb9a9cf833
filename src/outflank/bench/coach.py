"""The coach on the WTHOR archive, and puzzles of both games."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean

from outflank.bench import Figure, Settings, best_time

PUZZLES = 10
EVERY = 20
"""One in so many of Stratego's shipped puzzles is proved again."""
REVIEWED_GAMES = 20


def run(settings: Settings) -> Iterator[Figure]:
    yield from _puzzles()
    if archive := sorted((settings.data / "othello/wthor").glob("WTH_*.wtb")):
        with tempfile.TemporaryDirectory() as folder:
            yield from _coach(archive, Path(folder, "games.sqlite"))


def _puzzles() -> Iterator[Figure]:
    from outflank import othello
    from outflank.othello.puzzles import generate
    from outflank.stratego import puzzles

    othello.player("champion").warm_up()
    for empties in (10, 16):
        seconds = best_time(partial(list, islice(generate(empties, seed=1), PUZZLES)), 1)
        yield Figure(f"Make an Othello puzzle of {empties} empties", 1000 * seconds / PUZZLES, "ms")

    some = puzzles.shipped()[::EVERY]
    some[0].solution()
    times = [best_time(partial(puzzles.as_puzzle, it.position), 1) for it in some]
    yield Figure("Prove a Stratego puzzle, mean", 1000 * mean(times), "ms")
    yield Figure("Prove a Stratego puzzle, slowest", 1000 * max(times), "ms")


def _coach(archive: list[Path], path: Path) -> Iterator[Figure]:
    from outflank import coach
    from outflank.store import Filter, Library

    library = Library(path)
    with library.in_use():
        for file in archive:
            library.import_file(file, warn=lambda message: None)
    [(name, count)] = Counter(it.players[1] for it in library.games()).most_common(1)
    library.my_names, theirs = [name], Filter(player=name, side="white")
    report, drills = partial(coach.report, library, "othello"), coach.Drills(library, "othello")

    def timed(title: str, work: Callable[[], object], repeats: int = 3) -> Figure:
        return Figure(title, best_time(work, repeats), "s")

    games = f"{count:,} games among {library.count():,}"
    yield timed(f"Prepare for {games}", partial(coach.prepare, library, "othello", theirs))
    latest = partial(report, latest=REVIEWED_GAMES)
    yield timed(f"Report on {REVIEWED_GAMES} games, reviewing them", latest, 1)
    yield timed("The same report again", latest)
    yield timed("Set the next drill", partial(drills.next, "mistakes"))
    asked = islice(drills.exercises("mistakes"), PUZZLES)
    yield Figure("Judge a drill, mean", mean(best_time(it.answer, 1) for it in asked), "s")
