"""What the server needs compiled, in order. As a script, it fills the cache for one game."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from outflank.core.game import GAMES, roster

RULES = "rules"
COMPILING, FINISHED = b"c", b"."
"""What a child writes: a kernel is not in the cache; a step is.

The server answers the second with a line: the game that the person has opened, if any.
"""


class Step(NamedTuple):
    """Something to compile: a game's rules, a player, or a tool."""

    name: str
    title: str
    run: Callable[[], object]
    slow: bool = False


def steps(game: str) -> list[Step]:
    """List what a game needs, in the order in which to get it ready."""
    from outflank.web.games.adapter import adapter

    players = [kind for kind in roster(game).classes().values() if not kind.outside]
    players.sort(key=lambda kind: kind.slow_to_compile)
    return [
        Step(RULES, f"the rules of {game.title()}", adapter(game).warm_up),
        *(
            Step(kind.name, kind.title, partial(_warm_up, game, kind.name), kind.slow_to_compile)
            for kind in players
        ),
        *(Step(title, title, run, slow=True) for title, run in adapter(game).tools().items()),
    ]


def _quick_steps(game: str) -> Iterator[Step]:
    yield from (step for step in steps(game) if not step.slow)


def _warm_up(game: str, name: str) -> None:
    with roster(game).create(name, memory=1, threads=1) as player:
        player.warm_up()


def _fill_cache(game: str) -> None:
    """Run every step. Once the server has gone, the next write fails and ends this process."""
    from numba.core import event

    def write(mark: bytes) -> None:
        sys.stdout.buffer.write(mark)
        sys.stdout.buffer.flush()

    class Reporter(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            write(COMPILING)

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Reporter())
    others = {each: _quick_steps(each) for each in GAMES if each != game}
    opened: list[str] = []
    for step in steps(game):
        # First lend a hand with the game that is open, or with any that is not yet playable.
        for other in opened or (others if step.slow else ()):
            for quick in others.get(other, ()):
                quick.run()
        step.run()
        write(FINISHED)
        opened = sys.stdin.readline().split()


if __name__ == "__main__":
    _fill_cache(sys.argv[1])
