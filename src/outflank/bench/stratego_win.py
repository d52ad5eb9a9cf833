"""How well Master's `Choice.win` foretells the score, in games against itself."""

from collections.abc import Iterator

from outflank.bench import Figure, Settings
from outflank.bench._stratego_games import MASTER, play_out, points
from outflank.core.search import Limit

GAMES = {"classic": 60, "barrage": 150, "duel": 150}
LIMIT = Limit(nodes=2000)
BANDS = 5


def run(settings: Settings) -> Iterator[Figure]:
    """Yield each army's Brier score, then the score that followed each band of estimates."""
    import numpy as np

    from outflank import stratego

    master, every = stratego.player(MASTER, seed=0), []
    for army, games in GAMES.items():
        pairs = []
        for _ in range(games):
            game = stratego.Game(
                master.setup(stratego.RED, army), master.setup(stratego.BLUE, army)
            )
            for ply, choice in enumerate(play_out(game, (master, master), LIMIT)):
                pairs.append((choice.win, points(game, stratego.Side(ply % 2))))
        said, scored = np.array(pairs).T
        brier, even = (float(np.mean((it - scored) ** 2)) for it in (said, 0.5))
        yield Figure(f"{army}: Brier score ({games})", brier, "", "always 0.5", even)
        every += pairs

    said, scored = 100 * np.array(every).T
    for band in range(BANDS):
        within = np.minimum(said * BANDS // 100, BANDS - 1) == band
        name = f"Scored where it said {said[within].mean():.0f}% on average"
        yield Figure(name, float(scored[within].mean()), "%")
