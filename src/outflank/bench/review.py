"""Reviewing Othello games: the time, and the error in a loss."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from outflank.bench import Figure, Settings, best_time

REVIEWED_GAMES = 5
ESTIMATED = range(25, 31)
"""The empty squares at which a loss is compared with the truth."""
PLAYER_LEVEL = 5


def run(settings: Settings) -> Iterator[Figure]:
    from outflank.othello.review import champion

    champion().warm_up()
    yield from times(settings.data / "othello/wthor")
    yield from accuracy(settings.data / "othello/endgames")


def times(archive: Path) -> Iterator[Figure]:
    """Review games from the latest year of the archive."""
    from outflank.core.game import review
    from outflank.core.review import Quality
    from outflank.othello import formats

    for latest in sorted(archive.glob("WTH_*.wtb"))[-1:]:
        games = list(formats.read(latest))
        games = games[:: len(games) // REVIEWED_GAMES][:REVIEWED_GAMES]
        for quality in Quality:
            seconds = [best_time(partial(review, game, quality), 1) for game in games]
            yield Figure(f"A {quality.name.lower()} review, mean", mean(seconds), "s")
            yield Figure(f"A {quality.name.lower()} review, slowest", max(seconds), "s")


def accuracy(endgames: Path, threads: int | None = None) -> Iterator[Figure]:
    """Play out the FForum problems, and compare each first move's loss with the published one."""
    from outflank.core.game import review
    from outflank.core.review import Quality
    from outflank.othello import formats, player

    problems = (it for path in sorted(endgames.glob("fforum-*.obf")) for it in formats.read(path))
    errors: dict[Quality, list[float]] = {quality: [] for quality in Quality}
    for problem in problems:
        game, truth = problem.board(), problem.move_scores
        if game.empties not in ESTIMATED:
            continue
        bot = player("champion", level=PLAYER_LEVEL, seed=1)
        while not game.outcome():
            game.push(bot.choose(game).move)
        loss = max(truth.values()) - truth[game.moves[0]]
        for quality, found in errors.items():
            judged = review(formats.Record.of(game), quality, threads=threads)
            assert judged
            found.append(abs(judged.verdicts[0].loss - loss))
    for quality, found in errors.items():
        if found:
            name = f"A {quality.name.lower()} review's error in a loss, over {len(found)} moves"
            yield Figure(name, mean(found), "discs")
