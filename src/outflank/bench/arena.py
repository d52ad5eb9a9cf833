"""What the arena adds to a move, what a second job gains, and what the protocols cost."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

from outflank.bench import Figure, Settings, best_time

BOT = "class Bot:\n    def choose(self, position, limit):\n        return position.legal_moves[0]\n"
SCALING_GAMES = 400


def run(settings: Settings) -> Iterator[Figure]:
    yield Figure("Overhead, Othello", _overhead("othello", 500), "ms a move")
    yield Figure("Overhead, Stratego", _overhead("stratego", 10), "ms a move")
    with tempfile.TemporaryDirectory() as folder:
        yield Figure(
            "Overhead, Othello, saving", _overhead("othello", 500, out=folder), "ms a move"
        )
        (bot := Path(folder, "bot.py")).write_text(BOT)
        for game in ("othello", "stratego"):
            yield Figure(
                f"python: bot, {game.title()}", _reply(game, f"python:path={bot}"), "ms a move"
            )
    for game, protocol in ("othello", "nboard"), ("othello", "gtp"), ("stratego", "ucc"):
        spec = f'{protocol}:cmd="{sys.executable}" -m outflank engine {protocol} --player random'
        yield Figure(f"{protocol}, both ends ours", _reply(game, spec), "ms a move")
    yield Figure("Two jobs, start-up included", _rate(2), "games/s", "one job", _rate(1))


def _overhead(game: str, games: int, **options: Any) -> float:
    """Return the milliseconds a move that pass outside the players' `choose`."""
    from outflank import arena

    arena.match(game, "random", "random", games=2)
    began = perf_counter()
    tally = arena.match(game, "random", "random", games=games, seed=1, **options)
    return 1000 * (perf_counter() - began - sum(tally.seconds)) / sum(tally.moves)


def _reply(game: str, spec: str) -> float:
    """Return the milliseconds a move through a pipe, from a player that does not think."""
    from outflank import arena

    rules = "ucc" if game == "stratego" else None
    return (
        1000 * arena.match(game, spec, "random", games=2, seed=1, rules=rules).seconds_per_move[0]
    )


def _rate(jobs: int) -> float:
    from outflank import arena

    def play() -> None:
        players = "alphabeta:depth=7", "alphabeta:depth=6"
        arena.match("othello", *players, games=SCALING_GAMES, seed=1, jobs=jobs)

    return SCALING_GAMES / best_time(play, repeats=1)
