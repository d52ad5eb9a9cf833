"""Games between two screens on a shared server: one at a time, then a club of twenty."""

import json
import random
import secrets
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from statistics import median, quantiles
from typing import Any

from outflank.bench import Figure, Settings
from outflank.bench._server import Server, server

GAMES = "othello", "stratego"
BOARDS = 20
CLOCK = {"base": 3600, "increment": 5}
ALONE_SECONDS = 10
BRISK, AT_ONCE = (0.5, 3.0), (0.01, 0.02)
"""The least and the most seconds that a player thinks."""


@dataclass
class _Board:
    """Two people who make random moves on the clock, and take every rematch, until `deadline`."""

    game: str
    pace: tuple[float, float]
    deadline: float
    rng: random.Random
    sent: dict[tuple[int, int], tuple[int, float]] = field(default_factory=dict)
    """Who sent each move that the other screen has yet to show, and when, by game and revision."""
    delays: list[float] = field(default_factory=list)

    def seat(self, owner: Server) -> list[tuple[Server, str]]:
        """Invite a guest, and return both people with the invitation's path."""
        invitation = owner.ask("/api/invitations", {"game": self.game, "clock": CLOCK})
        path, link = f"/api/invitations/{invitation['id']}", invitation["link"].rpartition("/")[2]
        guest = owner.visitor(f"{link}.{secrets.token_hex(16)}")
        guest.ask(f"{path}/accept", {})
        return [(owner.visitor(owner.secret), path), (guest, path)]

    def play(self, me: Server, path: str) -> None:
        """Be one of the two screens, which acts only on what it is pushed."""
        with closing(me.visitor(me.secret).connection) as pushes:
            pushes.request("GET", f"{path}/events", headers=me.headers)
            answered = set[object]()
            for line in pushes.getresponse():
                arrived, seen = time.perf_counter(), json.loads(line)["report"]
                state, side = seen["state"], seen["side"]
                for key, (mover, sent) in list(self.sent.items()) if state else ():
                    if mover != side and key <= (state["id"], state["revision"]):
                        self.delays.append(arrived - sent)
                        del self.sent[key]
                if state and state["result"] and state["result"]["reason"].endswith("resigned"):
                    return
                if (step := (side, state and (state["id"], state["revision"]))) not in answered:
                    answered = {step}
                    with closing(me.connection):  # the server would drop an idle one
                        self._answer(me, path, state)

    def _answer(self, me: Server, path: str, state: Any) -> None:
        if state is None:
            me.ask(f"{path}/army", me.ask("/api/stratego/formation"))
        elif state["result"]:
            me.ask(f"{path}/rematch", {})
        elif state["turn"] == state["side"] and time.monotonic() > self.deadline:
            me.command(state, "resign")
        elif state["turn"] == state["side"]:
            time.sleep(self.rng.uniform(*self.pace))
            legal = state["board"]["legal"]
            move = self.rng.choice(list(legal))
            move += f"-{self.rng.choice(legal[move])}" if self.game == "stratego" else ""
            self.sent[state["id"], state["revision"] + 1] = state["side"], time.perf_counter()
            me.command(state, "moves", move=move)


def _played(
    owner: Server, games: list[str], pace: tuple[float, float], seconds: float
) -> list[_Board]:
    deadline = time.monotonic() + seconds
    boards = [_Board(game, pace, deadline, random.Random(n)) for n, game in enumerate(games)]
    with closing(owner.connection), ThreadPoolExecutor(2 * len(boards)) as pool:
        screens = [pool.submit(it.play, *person) for it in boards for person in it.seat(owner)]
    for screen in screens:
        screen.result()
    return boards


def run(settings: Settings) -> Iterator[Figure]:
    from outflank.store import Library

    with server(shared=True) as owner:
        owner.wait_for_engines()
        library = Library(owner.home / "games.sqlite")
        for game in GAMES:
            [board] = _played(owner, [game], AT_ONCE, ALONE_SECONDS)
            name = f"{game.title()}: a move reaches the other screen"
            yield Figure(f"{name}, median", 1000 * median(board.delays), "ms")
            yield Figure(f"{name}, slowest of {len(board.delays)}", 1000 * max(board.delays), "ms")

        before = sum(game.moves for game in library.games())
        boards = _played(owner, [*GAMES] * (BOARDS // 2), BRISK, 60 * settings.minutes)
        delays = [delay for board in boards for delay in board.delays]
        made = len(delays) + sum(len(board.sent) for board in boards)
        stored = sum(game.moves for game in library.games()) - before
        yield Figure(f"A club of {BOARDS} games: moves made", made, "moves")
        yield Figure(
            "Those that were not shown, or not stored", made - min(len(delays), stored), "moves"
        )
        yield Figure("95% reach the other screen within", 1000 * quantiles(delays, n=20)[-1], "ms")
        yield Figure("The slowest", 1000 * max(delays), "ms")
