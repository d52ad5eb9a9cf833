"""How well Master's `Choice.win` foretells the score, beside a fit to material alone."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from outflank.bench import Figure, Settings
from outflank.bench._stratego_games import MASTER, play_out, points
from outflank.core.search import Limit

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Floats = NDArray[Any]

GAMES = {"classic": 200, "barrage": 150, "duel": 150}
LIMIT = Limit(nodes=2000)
EVERY, BINS = 10, 10
_NEWTON_STEPS, _RIDGE = 25, 1e-3


def run(settings: Settings) -> Iterator[Figure]:
    """Yield each army's figures, from Master's games against itself, and then those of them all."""
    import numpy as np

    samples = []
    for army, games in GAMES.items():
        said, scored, material = map(np.array, zip(*_positions(army, games), strict=True))
        samples.append(np.array([said, logistic_fit(material, scored), scored]))
        yield from _figures(f"{army} ({games})", *samples[-1])
    yield from _figures(f"All ({sum(GAMES.values())})", *np.hstack(samples))


def calibration_error(said: "Floats", scored: "Floats") -> float:
    """Return the mean gap between forecast and score, over those equal bins that are not empty."""
    import numpy as np

    bins = np.minimum(said * BINS // 1, BINS - 1)
    return float(np.mean([abs((said - scored)[bins == it].mean()) for it in np.unique(bins)]))


def logistic_fit(features: "Floats", scored: "Floats") -> "Floats":
    """Return what a logistic regression, fitted to these very scores, expects of each."""
    import numpy as np

    weights, ridge = np.zeros(features.shape[1]), _RIDGE * np.eye(features.shape[1])
    for _ in range(_NEWTON_STEPS):
        expected: Floats = (1 + np.tanh(features @ weights / 2)) / 2
        gradient = features.T @ (expected - scored) + ridge @ weights
        hessian = features.T * (expected * (1 - expected)) @ features + ridge
        weights -= np.linalg.solve(hessian, gradient)
    return expected


def _figures(name: str, said: "Floats", fitted: "Floats", scored: "Floats") -> Iterator[Figure]:
    brier, materials = (float(((it - scored) ** 2).mean()) for it in (said, fitted))
    yield Figure(f"{name}: Brier score", brier, "", "material", materials)
    yield Figure(f"{name}: mean gap over {BINS} bins", calibration_error(said, scored), "")


def _positions(army: str, games: int) -> Iterator[tuple[float | None, float, list[int]]]:
    """Yield the mover's chance, its score, and its lead in pieces of each rank."""
    from outflank import stratego

    master = stratego.player(MASTER, seed=0)
    for number in range(games):
        game = stratego.Game(master.setup(stratego.RED, army), master.setup(stratego.BLUE, army))
        choices, side = play_out(game, (master, master), LIMIT), stratego.Side(number % 2)
        for ply in range(side, len(choices), EVERY):
            lost, taken = map(game.at(ply).captured, (side, side.opponent))
            lead = [taken.count(rank) - lost.count(rank) for rank in stratego.Rank]
            yield choices[ply].win, points(game, side), lead
