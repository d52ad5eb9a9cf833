"""The server's first run ever, on an empty compile cache."""

from collections.abc import Iterator
from time import perf_counter

from outflank.bench import Figure, Settings


def run(settings: Settings) -> Iterator[Figure]:
    """Time the page and each first reply, from the moment that the command is given."""
    from outflank.bench._server import browser_tab, server
    from outflank.core.game import GAMES, roster

    players = [(game, roster(game).opponent) for game in GAMES]
    players += [(game, roster(game).analyst) for game in GAMES]
    with browser_tab(settings) as tab:
        start = perf_counter()
        with server(cold=True) as running:
            if tab:
                tab.goto(running.url, wait_until="commit")
                tab.wait_for_selector(".choice .board")
                yield Figure("the page is on screen", perf_counter() - start, "s")
            for game, player in players:
                seats = [{"player": player, "time": 0.01}, {}]
                running.command(running.ask(f"/api/{game}/games", {"seats": seats}), "reply")
                yield Figure(f"{game}: {player} has moved", perf_counter() - start, "s")
