"""Each command on its smallest input, beside the least that any user of a kernel must wait."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from outflank.bench import Figure, Settings, best_time

MIDGAME = "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5"
ENDGAME = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO--X"
ONE_KERNEL = "from outflank import othello; othello.Board()"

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


def _seconds(*arguments: str) -> float:
    command = [sys.executable, *arguments]
    return best_time(
        partial(subprocess.run, command, input=b"", capture_output=True, check=True), 2
    )
