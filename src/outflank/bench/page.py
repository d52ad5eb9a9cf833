"""The page and its server: replies, moves, long games and memory."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import median
from time import perf_counter
from typing import TYPE_CHECKING, Any

from outflank.bench import Figure, Settings, best_time

if TYPE_CHECKING:
    from outflank.bench._server import Server

REPLIES = 5
LONG_GAME = 1_500
SHUFFLE = "a4-a5", "j7-j6", "b4-b5", "i7-i6", "a5-a4", "j6-j7", "b5-b4", "i6-i7"
ARMY = "BFB3B3B34B4545B676832537S8475662M2229222"
SPIN = "import time\nprint(flush=True)\nwhile time.process_time() < 10: pass"

CLICK_TO_PAINT = """async () => {
    const square = document.querySelector(".legal"), start = performance.now();
    square.dispatchEvent(new MouseEvent("click"));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return square.dataset.disc === "empty" ? NaN : performance.now() - start;
}"""


def run(settings: Settings) -> Iterator[Figure]:
    """Time one server from outside, as the page does."""
    import psutil

    from outflank.bench._server import browser_tab, server

    with server() as running:
        running.wait_for_engines()
        yield from _replies(running)
        memory = psutil.Process(running.pid).memory_info().rss
        yield Figure("server memory after those games", memory / 1e6, "MB")
        yield _sync(running)
        yield from saved_moves(running, "a new store")
        yield from _long_game(running)
        yield from _beside_analysis(running)
        with browser_tab(settings) as tab:
            if tab:
                yield _click(running, tab)


def _replies(server: "Server") -> Iterator[Figure]:
    """Play the usual opponent and the strongest at their default settings."""
    from outflank.core.game import GAMES, roster

    rng = Random(0)
    for game in GAMES:
        for player in (roster(game).opponent, roster(game).analyst):
            state, seconds = server.start(game, None, player), list[float]()
            while len(seconds) < REPLIES:
                if state["turn"] == 0:
                    state = server.command(state, "moves", move=rng.choice(_legal(state)))
                    continue
                start = perf_counter()
                state = server.command(state, "reply")["state"]
                seconds.append(perf_counter() - start)
            yield Figure(f"{game}: slowest reply by {player}", max(seconds), "s")


def saved_moves(server: "Server", store: str) -> Iterator[Figure]:
    """Time a person's move until it is committed and acknowledged."""
    state = server.start("othello", None, None)

    def play(moves: Iterator[str]) -> None:
        state.update(server.command(state, "moves", move=next(moves)))

    yield _typical(f"othello: a move is saved, {store}", lambda: play(iter(_legal(state))))
    for plies in (0, LONG_GAME):
        state, moves = _shuffled(server, plies), islice(cycle(SHUFFLE), plies, None)
        name = f"stratego: move {plies + 1:,} is saved, {store}"
        yield _typical(name, partial(play, moves))


def _sync(server: "Server") -> Figure:
    """Time the least that saving anything can cost."""
    with (server.home / "synced").open("wb", buffering=0) as file:

        def save() -> None:
            file.write(b"move")
            os.fsync(file.fileno())

        return _typical("one disk sync", save)


def _shuffled(server: "Server", plies: int) -> Any:
    """Import a game of Stratego between two people, in which nothing has been attacked."""
    line = " ".join([ARMY, ARMY, *islice(cycle(SHUFFLE), plies)])
    address = server.ask("/api/import", line.encode())["first"]
    return server.ask(f"/api/games/{address.removeprefix('stratego/')}")


def _long_game(server: "Server") -> Iterator[Figure]:
    state = _shuffled(server, LONG_GAME - 1)
    state = server.command(state, "seats", seats=[{}, {"player": "medium"}])
    state = server.command(server.command(state, "reply")["state"], "resign")
    path = f"/api/stratego/games/{state['id']}"
    yield _typical(f"stratego: a read at move {LONG_GAME:,}", lambda: server.ask(f"{path}/read"))
    yield _typical("stratego: that game's bluffs", lambda: server.ask(f"{path}/bluffs", {}))


def _beside_analysis(server: "Server") -> Iterator[Figure]:
    def replies() -> float:
        state = server.start("othello", "greedy", "greedy")
        return _median_ms(lambda: state.update(server.command(state, "reply")["state"]))

    yield Figure("othello: a reply by greedy", replies(), "ms")
    with _busy_cores():
        floor = replies()
    with server.listening("/api/analysis/rank", {"position": "f5d6"}):
        name = "othello: the same, while an analysis uses every core"
        yield Figure(name, replies(), "ms", "while other programs do", floor)


@contextmanager
def _busy_cores() -> Iterator[None]:
    """Keep every core busy, to show what the system's scheduler alone adds to a request."""
    from outflank.core.concurrency.workers import core_count

    command = [sys.executable, "-c", SPIN]
    with ExitStack() as running:
        for _ in range(core_count()):
            process = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            running.callback(process.kill)
            assert process.stdout is not None
            process.stdout.readline()
        yield


def _click(server: "Server", tab: Any) -> Figure:
    tab.goto(f"{server.url}#/othello/{server.start('othello', None, None)['id']}")
    times = []
    for _ in range(15):
        tab.wait_for_selector(".legal")
        tab.wait_for_timeout(700)  # as a person would, let the last flips finish
        times.append(tab.evaluate(CLICK_TO_PAINT))
    return Figure("othello: a click is painted", median(times), "ms")


def _typical(name: str, work: Callable[[], object]) -> Figure:
    return Figure(name, _median_ms(work), "ms")


def _median_ms(work: Callable[[], object]) -> float:
    return 1000 * median(best_time(work, 1) for _ in range(25))


def _legal(state: Any) -> list[str]:
    legal = state["board"]["legal"]
    if state["game"] == "othello":
        return list(legal)
    return [f"{source}-{target}" for source, targets in legal.items() for target in targets]
