"""The setup coach, timed over HTTP as the page calls it, on armies that it has not seen."""

from collections.abc import Iterator
from functools import partial

from outflank.bench import Figure, Settings, best_time

ARMIES_EACH = 50
QUICK_GAMES = 400


def run(settings: Settings) -> Iterator[Figure]:
    """Time whole answers, from the very first that a server gives."""
    from outflank.bench._server import server
    from outflank.stratego import Setup, formations

    with server() as running:
        running.wait_for_engines()

        def seconds(path: str, setup: Setup, **fields: int) -> float:
            ask = partial(running.ask, f"/api/stratego/{path}", {"line": setup.line, **fields})
            return best_time(ask, repeats=1)

        yield Figure("A server's first answer", 1000 * seconds("check", Setup.generate(0)), "ms")
        for army in ("classic", "barrage"):
            armies = (formations.shuffled(seed, army) for seed in range(ARMIES_EACH))
            slowest = max(seconds("check", setup) for setup in armies)
            yield Figure(f"The slowest of {ARMIES_EACH} answers, {army}", 1000 * slowest, "ms")
        for army in ("classic", "barrage"):
            taken = seconds("quick-games", Setup.generate(0, army), games=QUICK_GAMES)
            yield Figure(f"{QUICK_GAMES} quick games, {army}", taken, "s")
