"""Reviewing games and making puzzles."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from statistics import mean

from outflank.bench import Figure, Settings, best_time

REVIEWED_GAMES = 5
PUZZLES = 10


def run(settings: Settings) -> Iterator[Figure]:
    from outflank.othello import formats, player, puzzles
    from outflank.othello.review import review

    player("champion").warm_up()
    for empties in (10, 16):
        made = islice(puzzles.generate(empties, seed=1), PUZZLES)
        seconds = best_time(partial(list, made), 1) / PUZZLES
        yield Figure(f"Make a puzzle of {empties} empties", 1000 * seconds, "ms")

    archive = sorted((settings.data / "othello/wthor").glob("WTH_*.wtb"))
    if not (games := [game for path in archive for game in formats.read(path)]):
        return
    boards = [game.board() for game in games[:: len(games) // REVIEWED_GAMES][:REVIEWED_GAMES]]
    times = [best_time(partial(deque, review(board)), 1) for board in boards]
    yield Figure("Review a tournament game, mean", mean(times), "s")
    yield Figure("Review a tournament game, slowest", max(times), "s")
