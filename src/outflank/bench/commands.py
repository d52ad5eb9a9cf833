"""Each command as a whole process, beside the least that its work must take."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from outflank.bench import Figure, Settings, best_time

MIDGAME = "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5"
ENDGAME = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO--X"
ONE_KERNEL = "from outflank import othello; othello.Board()"
ONLY_MEASURING = """import sys
from outflank.othello import formats, metrics
for board in formats.read_boards(sys.argv[1]):
    metrics.measure(board)"""
POSITIONS = 10_000

COMMANDS = [
    "players",
    "play othello",
    "play stratego",
    "othello perft 1",
    f"othello solve {ENDGAME}",
    f"othello analyse {MIDGAME} --depth 2",
    f"othello compare {MIDGAME}",
    f"othello metrics {MIDGAME}",
    "othello review f5",
    "othello puzzles --count 1 --json",
    "convert f5 --to pgn",
    "match othello random random --games 2",
    "match stratego easy random --games 2",
    "engine gtp",
    "engine nboard",
    "engine ucc",
]


def run(settings: Settings) -> Iterator[Figure]:
    """Time whole processes, with a warm compile cache and nothing on standard input."""
    yield Figure("import outflank", _seconds("-c", "import outflank"), "s")
    yield Figure("outflank --help", _seconds("-m", "outflank", "--help"), "s")
    floor = _seconds("-c", ONE_KERNEL)
    for command in COMMANDS:
        name = command.replace(MIDGAME, "GAME").replace(ENDGAME, "BOARD")
        yield Figure(name, _seconds("-m", "outflank", *command.split()), "s", "one kernel", floor)
    yield _metrics()


def _metrics() -> Figure:
    from outflank.othello.batch import Batch

    batch = Batch(POSITIONS, seed=1)
    for _ in range(30):
        batch.step(batch.random_actions())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "positions.txt")
        path.write_text("\n".join(batch.board(at).position() for at in range(POSITIONS)))
        seconds = _seconds("-m", "outflank", "othello", "metrics", str(path))
        floor = _seconds("-c", ONLY_MEASURING, str(path))
    name = f"othello metrics, {POSITIONS:,} positions as tables"
    return Figure(name, seconds, "s", "reading and measuring them", floor)


def _seconds(*arguments: str) -> float:
    command = [sys.executable, *arguments]
    return best_time(
        partial(subprocess.run, command, input=b"", capture_output=True, check=True), 2
    )
