"""The setup coach, timed over HTTP as the page calls it, on armies that it has not seen."""

from collections.abc import Iterator
from functools import partial

from outflank.bench import Figure, Settings, best_time

ARMIES_EACH = 50
QUICK_GAMES = 400


def run(settings: Settings) -> Iterator[Figure]:
    """Time whole answers, from the very first that a server gives."""
    from outflank.bench._server import server
    from outflank.stratego import formations

    with server() as running:
        running.wait_for_engines()

        def seconds(path: str, seed: int, army: str, **fields: int) -> float:
            body = {"line": formations.shuffled(seed, army).line, **fields}
            return best_time(partial(running.ask, f"/api/stratego/{path}", body), repeats=1)

        yield Figure("A server's first answer", 1000 * seconds("check", 0, "classic"), "ms")
        for army in ("classic", "barrage"):
            slowest = max(seconds("check", 1 + seed, army) for seed in range(ARMIES_EACH))
            yield Figure(f"The slowest of {ARMIES_EACH} answers, {army}", 1000 * slowest, "ms")
        for army in ("classic", "barrage"):
            taken = seconds("quick-games", 0, army, games=QUICK_GAMES)
            yield Figure(f"{QUICK_GAMES} quick games, {army}", taken, "s")
