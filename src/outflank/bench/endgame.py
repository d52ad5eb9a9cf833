"""The exact solver, beside Zebra when `--peer zebra=PATH` names its `scrzebra`."""

import random
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from outflank.bench import Figure, Settings
from outflank.core.errors import OutflankError

if TYPE_CHECKING:
    from outflank.othello import Board

_FRESH_EMPTIES = (20, 20, 21, 21, 22, 22, 23, 23, 24, 24, 25, 26)


def run(settings: Settings) -> Iterator[Figure]:
    from outflank.core.concurrency.workers import core_count
    from outflank.othello.champion.solver import Solver

    zebra = settings.peers.get("zebra")
    for name, boards in _position_sets(settings.data / "othello"):
        for threads in sorted({1, core_count()}):
            solver = Solver(threads=threads)
            solutions = [solver.solve(board) for board in boards]
            seconds = sum(each.seconds for each in solutions)
            label = f"{name}, {threads} thread{'s' * (threads > 1)}"
            if zebra is None:
                yield Figure(label, seconds, "s")
            else:
                scores, their_seconds = _ask_zebra(Path(zebra).resolve(), boards, threads)
                if scores != [each.score for each in solutions]:
                    raise OutflankError(f"{label}: Zebra's scores differ from ours")
                yield Figure(label, seconds, "s", "Zebra", their_seconds)
            yield Figure(f"{label}: positions", sum(each.nodes for each in solutions) / 1e6, "M")


def _position_sets(data: Path) -> Iterator[tuple[str, list["Board"]]]:
    from outflank.othello import PASS, Board, formats

    if not data.is_dir():
        return
    problems = formats.read(data / "endgames" / "fforum-40-59.obf")
    yield "FForum 40–49", [record.board() for record in problems][:10]

    games = [record.board() for record in formats.read(data / "wthor" / "WTH_2022.wtb")]
    picked = random.Random(0).sample([game for game in games if game.empties == 0], 12)
    boards = []
    for game, empties in zip(picked, _FRESH_EMPTIES, strict=True):
        boards.append(Board("".join([move for move in game.moves if move != PASS][: 60 - empties])))
    yield "Real games at 20–26 empties", boards


def _ask_zebra(program: Path, boards: list["Board"], threads: int) -> tuple[list[int], float]:
    """Return Zebra's scores for the side to move, and the search time that it reports."""
    with tempfile.TemporaryDirectory() as folder:
        script, answers = Path(folder, "in"), Path(folder, "out")
        script.write_text("".join(f"{board.position()}\n" for board in boards))
        command = [str(program), "-n", str(threads), "-script", str(script), str(answers)]
        log = subprocess.check_output(command, cwd=program.parent, text=True)
        discs = re.findall(r"^\s*(\d+) - \s*(\d+)", answers.read_text(), re.MULTILINE)
    scores = [
        (int(black) - int(white)) * (-1 if board.turn else 1)
        for board, (black, white) in zip(boards, discs, strict=True)
    ]
    return scores, float(re.findall(r"Total time:\s*([\d.]+)", log)[-1])
