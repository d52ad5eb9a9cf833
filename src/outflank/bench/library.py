"""The library, with the WTHOR archive and with ten times as many games."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean
from subprocess import DEVNULL
from typing import TYPE_CHECKING, Any

from outflank.bench import Figure, Settings, best_time
from outflank.bench.page import saved_moves

if TYPE_CHECKING:
    from outflank.bench._server import Server

COPIES = 10
LISTS = {
    "the first page of Games": "mine=false",
    "my games": "mine=true",
    "a late page of a span of years": "since=1990&until=2015&offset=80000",
    "a search for a name": "search=tamenori",
    "a search for one letter": "search=a",
    "a player's wins as White": "player=kashiwabara&side=white&result=win",
}
FILTERS: dict[str, dict[str, object]] = {
    "no filter": {},
    "a player": {"player": "kashiwabara"},
    "an event": {"event": "world"},
    "a span of years": {"since": 1980, "until": 2020},
}


def run(settings: Settings) -> Iterator[Figure]:
    """Import by the command, and then ask a server as the page does."""
    from outflank.bench._server import server

    archive = sorted((settings.data / "othello/wthor").glob("WTH_*.wtb"))
    for copies in (1, COPIES) if archive else ():
        with server() as running:
            running.wait_for_engines()
            seconds, memory = _import(running, _copied(archive, copies, running.home / "files"))
            running.connection.close()  # the server has dropped it meanwhile, and it reopens
            games = f"{running.ask('/api/games')['total']:,} games"
            yield Figure(f"{games}: import", seconds, "s")
            yield Figure(f"{games}: the import's memory", memory / 1e6, "MB")
            yield Figure(
                f"{games}: on disk", (running.home / "games.sqlite").stat().st_size / 1e6, "MB"
            )
            yield from _queries(running, games, archive[-1])
            yield from saved_moves(running, games)


def _copied(archive: list[Path], copies: int, folder: Path) -> list[Path]:
    """Make more games, each different, by turning the board and by leaving out last moves."""
    folder.mkdir()
    for names in archive[0].parent.glob("WTHOR.*"):
        shutil.copy(names, folder)
    same, turned = range(1, 9), range(8, 0, -1)
    ways = list(product(range(3), (same, turned), (False, True)))[:copies]
    for number, (cut, order, transposed) in enumerate(ways):
        codes = bytearray(256)
        for (row, y), (column, x) in product(enumerate(order, 1), repeat=2):
            codes[10 * row + column] = 10 * x + y if transposed else 10 * y + x
        for file in archive:
            content = bytearray(file.read_bytes())
            for at in range(24, len(content), 68):
                moves = content[at : at + 60].rstrip(b"\0").translate(codes)
                content[at : at + 60] = moves[: len(moves) - 3 * cut].ljust(60, b"\0")
            (folder / f"{number}-{file.name}").write_bytes(content)
    return sorted(folder.glob("*.wtb"))


def _import(server: "Server", files: list[Path]) -> tuple[float, int]:
    """Return the seconds that the whole command takes, and its most bytes of memory."""
    import psutil

    command = [sys.executable, "-m", "outflank", "games", "import", "--json", *map(str, files)]
    env = os.environ | {"OUTFLANK_HOME": str(server.home)}
    start, most = time.perf_counter(), 0
    with psutil.Popen(command, env=env, stdout=DEVNULL) as process:
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.05)
    return time.perf_counter() - start, most


def _queries(server: "Server", games: str, sample: Path) -> Iterator[Figure]:
    import psutil

    from outflank.othello import formats

    for name, query in LISTS.items():
        yield Figure(f"{games}: {name}", _ms(server, f"games?{query}"), "ms")
    yield Figure(f"{games}: the explorer packs them", _ms(server, "othello/explorer", {}), "ms")
    game = next(formats.read(sample)).board()
    positions = [game.at(ply).transcript() for ply in range(len(game.moves) + 1)]
    for name, filter in FILTERS.items():
        times = [_ms(server, "othello/explorer", filter | {"position": it}) for it in positions]
        yield Figure(f"{games}: a lookup with {name}, mean", mean(times), "ms")
        yield Figure(f"{games}: a lookup with {name}, slowest", max(times), "ms")
    memory = psutil.Process(server.pid).memory_info().rss
    yield Figure(f"{games}: the server's memory", memory / 1e6, "MB")


def _ms(server: "Server", path: str, body: Any = None) -> float:
    """Time one request, and only once, so that nothing is hidden by a cache."""
    return 1000 * best_time(partial(server.ask, f"/api/{path}", body), 1)
