"""How well the Stratego beliefs read hidden ranks, as log loss beside counting alone.

`--peer games=DIR` adds the `ucc:` bots' side of every match saved under a folder, and
`--peer plot=FILE` draws Master's reliability.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from outflank.bench import Figure, Settings
from outflank.bench._stratego_games import MASTER, human_setups, play_out
from outflank.core.chart import COLOURS, Chart, ticks

if TYPE_CHECKING:
    from outflank.stratego import Game, Setup, Side

GAMES = 60
NODES = 300
NOVEL = 12
"""In how many places an army must differ from every fitted one not to be a variation of it."""
_Sample = list[tuple["Game", "Side"]]


def run(settings: Settings) -> Iterator[Figure]:
    """Score each belief on our armies, shuffled ones, held-out human ones and outside bots."""
    from outflank.stratego.players.classic import Hard, Medium
    from outflank.stratego.players.master import Master
    from outflank.stratego.training.log_loss import log_loss, predictions

    bots = {"Hard, prior off": Hard(prior=False), "Hard, prior on": Hard(), "Master": Master()}
    masters = {}
    for source, sample in _samples(settings):
        counting = log_loss(*predictions(sample, Medium().agent))
        found = {name: predictions(sample, bot.agent) for name, bot in bots.items()}
        for name, each in found.items():
            title = f"{name}: {source} ({len(sample)})"
            yield Figure(title, log_loss(*each), "nats", "counting", counting)
        masters[source] = found["Master"]
    if "plot" in settings.peers:
        _draw_reliability(masters, Path(settings.peers["plot"]))


def _samples(settings: Settings) -> Iterator[tuple[str, _Sample]]:
    from outflank.stratego import BLUE, RED, formations, formats
    from outflank.stratego.engine.weights import shipped
    from outflank.stratego.training.setups import armies_to_fit, is_held_out

    own = shipped().formations("classic")
    yield "our armies", _played(lambda rng: own.draw(rng.getrandbits(64)))
    yield (
        "shuffled armies",
        _played(lambda rng: formations.shuffled(rng.getrandbits(64), "classic")),
    )
    if human := human_setups(settings, "classic"):
        held_out = list(filter(is_held_out, human))
        yield "human armies", _played(lambda rng: rng.choice(held_out))
        novel = _unlike(
            armies_to_fit(human), Random(0).sample(held_out, min(len(held_out), 20 * GAMES))
        )
        yield "novel human armies", _played(lambda rng: rng.choice(novel))
    if barrage := list(filter(is_held_out, human_setups(settings, "barrage"))):
        yield "human Barrage armies", _played(lambda rng: rng.choice(barrage))

    outside: defaultdict[str, _Sample] = defaultdict(list)
    saved = Path(settings.peers["games"]).rglob("games.xml") if "games" in settings.peers else ()
    for record in (record for path in sorted(saved) for record in formats.read(path)):
        for side, spec in ((RED, record.red), (BLUE, record.blue)):
            if spec.startswith("ucc:"):
                outside[Path(spec).name].append((record.game(), side))
    yield from outside.items()


def _unlike(fitted: list["Setup"], setups: list["Setup"]) -> list["Setup"]:
    """Return the setups that are no variation of a fitted one, or of its mirror image."""
    import numpy as np

    ranks = np.array([list(it.codes) for each in fitted for it in (each, each.mirrored())], np.int8)
    return [
        it
        for it in setups
        if (ranks != np.frombuffer(it.codes, np.int8)).sum(axis=1).min() >= NOVEL
    ]


def _played(draw: Callable[[Random], "Setup"]) -> _Sample:
    """Return both sides of games between Hard and Master, with armies from `draw`."""
    from outflank import Limit, stratego

    rng = Random(0)
    players = [stratego.player(spec, seed=0) for spec in ("hard", MASTER)]
    games = [stratego.Game(draw(rng), draw(rng)) for _ in range(GAMES)]
    for game in games:
        play_out(game, players, Limit(nodes=NODES))
    return [(game, side) for game in games for side in stratego.Side]


def _draw_reliability(predicted: Mapping[str, tuple[Any, Any]], path: Path) -> None:
    import numpy as np

    title = "How often a rank was right, by the probability that Master gave it"
    chart = Chart(ticks(0, 1), ticks(0, 1), title, width=420, height=420)
    chart.line([(0, 0), (1, 1)], "#bbbbbb")
    for (source, (odds, ranks)), colour in zip(predicted.items(), cycle(COLOURS)):
        said, true = odds[odds > 0], (np.arange(12) == ranks[:, None])[odds > 0]
        tenths = [it for tenth in range(10) if (it := said * 9.999 // 1 == tenth).sum() >= 50]
        points = [(said[tenth].mean(), true[tenth].mean()) for tenth in tenths]
        chart.line(points, colour, width=2)
        chart.dots(points, colour)
        chart.key(source, colour)
    path.write_bytes(chart.svg())
