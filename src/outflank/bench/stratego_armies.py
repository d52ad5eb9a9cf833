"""Master's armies beside people's: how they look, and how they score with Master on both sides."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from statistics import mean

from outflank.bench import Figure, Settings
from outflank.bench._stratego_games import MASTER, human_setups, play_out, points
from outflank.core.search import Limit

DRAWN = 1000
GAMES = {"classic": 200, "barrage": 400, "duel": 400}
LIMIT = Limit(depth=2)


def run(settings: Settings) -> Iterator[Figure]:
    """Compare with the human armies that training never saw: an eighth, and all of Duel's."""
    from outflank import stratego
    from outflank.stratego.training.setups import is_held_out

    for army, games in GAMES.items():
        rng, master = Random(0), stratego.player(MASTER, seed=0)
        own = [master.setup(stratego.RED, army) for _ in range(DRAWN)]
        human = [it for it in human_setups(settings, army) if army == "duel" or is_held_out(it)]
        for name, has in _traits().items():
            ours = 100 * mean(has(it.line) for it in own)
            theirs = 100 * mean(has(it.line) for it in human) if human else None
            yield Figure(f"{army}: {name}", ours, "%", "people" if human else None, theirs)

        scored = []
        for number in range(games if human else 0):
            side, setups = stratego.Side(number % 2), [own[number], rng.choice(human)]
            game = stratego.Game(setups[side], setups[side.opponent])
            play_out(game, (master, master), LIMIT)
            scored.append(points(game, side))
        if scored:
            yield Figure(
                f"{army}: score against people's armies ({games})", 100 * mean(scored), "%"
            )


def _traits() -> Mapping[str, Callable[[str], bool]]:
    from outflank.stratego.exposure import is_exposed
    from outflank.stratego.placement import NEIGHBOURS

    def beside(line: str, letter: str) -> set[str]:
        return {line[at] for at in NEIGHBOURS[line.index(letter)]}

    return {
        "exposed": is_exposed,
        "Flag on the back row": lambda line: "F" in line[:10],
        "Flag beside a Bomb": lambda line: "B" in beside(line, "F"),
        "Flag sealed": lambda line: beside(line, "F") == {"B"},
        "Spy beside the General": lambda line: "S" in beside(line, "9"),
        "a Bomb in the front row": lambda line: "B" in line[30:],
    }
