"""Reading and writing game files, and stepping batches of games."""

import random
import tempfile
from collections import deque
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from outflank.bench import Figure, Settings, best_time

GAMES, STEPS = 4096, 200


def run(settings: Settings) -> Iterator[Figure]:
    yield from _batches()
    yield from _stratego_files()
    if archive := sorted((settings.data / "othello/wthor").glob("WTH_*.wtb")):
        yield from _othello_files(archive)


def _batches() -> Iterator[Figure]:
    from outflank.othello.batch import Batch as OthelloBatch
    from outflank.stratego.batch import Batch as StrategoBatch

    othello, stratego = OthelloBatch(GAMES, seed=1), StrategoBatch(GAMES, seed=1)
    peer = ("rust-reversi", _rust_reversi_rate()) if find_spec("rust_reversi") else (None, None)
    yield Figure("Othello batch, with masks", _rate(othello), "moves/s", *peer)
    yield Figure("Othello batch, with masks and planes", _rate(othello, planes=True), "moves/s")
    yield Figure("Stratego batch, with masks", _rate(stratego), "moves/s")
    yield Figure("Stratego batch, with masks and planes", _rate(stratego, planes=True), "moves/s")


def _rate(batch: Any, *, planes: bool = False) -> float:
    def play() -> None:
        for _ in range(STEPS):
            batch.masks()
            if planes:
                batch.observations()
            batch.step(batch.random_actions())

    return GAMES * STEPS / best_time(play)


def _rust_reversi_rate(moves: int = 200_000) -> float:
    """Time the same work in a Python loop: list the legal moves, pick one at random, play it."""
    from rust_reversi import Board

    def play() -> None:
        board, fraction = Board(), random.Random(1).random
        for _ in range(moves):
            if legal := board.get_legal_moves_vec():
                board.do_move(legal[int(fraction() * len(legal))])
            elif board.is_game_over():
                board = Board()
            else:
                board.do_pass()

    return moves / best_time(play)


def _othello_files(archive: list[Path]) -> Iterator[Figure]:
    from outflank.othello import formats

    def read(*paths: Path) -> None:
        for path in paths:
            deque(formats.read(path), maxlen=0)

    yield Figure("Read and replay the WTHOR archive", best_time(lambda: read(*archive), 2), "s")

    games = [game for path in archive for game in formats.read(path)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games")
        formats.write(islice(cycle(games), 10 * len(games)), path, "wthor", warn=lambda _: None)
        yield Figure("The same, ten times as large", best_time(lambda: read(path), 1), "s")
    sample = games[::25]
    for name in ("transcript", "pgn", "ggf", "sgf"):
        yield from _round_trip(formats, sample, name, len(sample), "games/s")


def _stratego_files() -> Iterator[Figure]:
    from outflank.stratego import formats
    from outflank.stratego.batch import Batch

    batch = Batch(100, seed=1)
    for _ in range(400):
        batch.step(batch.random_actions())
    games = [formats.Record.from_game(batch.game(index)) for index in range(len(batch))]
    moves = sum(len(game.moves) for game in games)
    for name in ("line", "gravon", "ucc"):
        yield from _round_trip(formats, games, name, moves, "moves/s")


def _round_trip(
    formats: Any, games: list[Any], name: str, size: int, unit: str
) -> Iterator[Figure]:
    def write() -> bytes:
        return formats.dumps(games, name, warn=lambda loss: None)

    content = write()
    yield Figure(f"Read {name}", size / best_time(lambda: deque(formats.parse(content), 0)), unit)
    yield Figure(f"Write {name}", size / best_time(write), unit)
