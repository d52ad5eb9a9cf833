"""The server's first run ever, on an empty compile cache."""

from collections.abc import Iterator
from time import perf_counter

from outflank.bench import Figure, Settings


def run(settings: Settings) -> Iterator[Figure]:
    """Open each game first, and time the page and the first replies from the command."""
    from outflank.bench._server import browser_tab, server
    from outflank.core.game import GAMES, roster

    with browser_tab(settings) as tab:
        for game in GAMES:
            players = roster(game).opponent, roster(game).analyst
            start = perf_counter()
            with server(cold=True) as running:
                if tab:
                    tab.goto(running.url, wait_until="commit")
                    tab.wait_for_selector(".choice .board")
                    yield Figure(f"{game}: the page is on screen", perf_counter() - start, "s")
                for player in players:
                    seats = [{"player": player, "time": 0.01}, {}]
                    running.command(running.ask(f"/api/{game}/games", {"seats": seats}), "reply")
                    yield Figure(f"{game}: {player} has moved", perf_counter() - start, "s")
