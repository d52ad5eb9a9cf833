"""Reviewing games, making puzzles, and looking positions up in the explorer."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from statistics import mean

from outflank.bench import Figure, Settings, best_time

REVIEWED_GAMES = 5
EXPLORED_GAMES = 150_000
PUZZLES = 10


def run(settings: Settings) -> Iterator[Figure]:
    from outflank.othello import formats, player, puzzles
    from outflank.othello.explorer import Collection, explore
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

    collection = Collection.of(islice(cycle(games), EXPLORED_GAMES))
    positions = [board.at(ply) for board in boards[:2] for ply in range(len(board.moves) + 1)]
    times = [1000 * best_time(partial(explore, board, [collection]), 2) for board in positions]
    yield Figure(f"Look up a position in {EXPLORED_GAMES:,} games, mean", mean(times), "ms")
    yield Figure(f"Look up a position in {EXPLORED_GAMES:,} games, slowest", max(times), "ms")
