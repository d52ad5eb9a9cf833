"""Stratego's rules from Python, early and late in a game, and its searches."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from outflank.bench import Figure, Settings, best_time

if TYPE_CHECKING:
    from outflank.stratego import Game

CALLS = 1000
LATE = 1500
NODES = 100_000
PLIES = (10, 50, 100, 200)


def run(settings: Settings) -> Iterator[Figure]:
    """Time the calls that a bot author makes, each level's move, and the node rates."""
    from outflank import Limit, stratego
    from outflank.core.concurrency.workers import core_count
    from outflank.stratego.engine.decision import DEEPEST, Decision
    from outflank.stratego.players.master import Master

    long_game = _long_game()
    for ply in (0, LATE):
        yield from _calls(long_game.at(ply))

    views = []
    for seed in range(4):
        bot = stratego.player("medium", seed=seed)
        game = stratego.Game(bot.setup(stratego.RED), bot.setup(stratego.BLUE))
        while game.ply <= max(PLIES) and not game.outcome():
            view = game.view(game.turn)
            views += [view] if game.ply in PLIES else []
            game.push(bot.choose(view).move)

    for spec in ("easy", "medium"):
        choose = stratego.player(spec, seed=0).choose
        seconds = best_time(lambda: list(map(choose, views)))  # noqa: B023
        yield Figure(f"A move by {spec}", 1e6 * seconds / len(views), "µs")
    for spec in ("hard", "master:threads=1"):
        bot = stratego.player(spec, seed=0)
        choices = [bot.choose(view, Limit(nodes=NODES, depth=DEEPEST)) for view in views]
        speed = sum(it.nodes for it in choices) / sum(it.seconds for it in choices)
        yield Figure(f"{bot.title}'s search, one thread", speed, "nodes/s")
    agent = Master().agent
    for threads in sorted({1, core_count()}):
        rollout_moves = seconds = 0.0
        for view in views:
            decision = Decision(agent, view, Limit(time=0.2), None, 0, threads)
            seconds += decision.make().seconds
            rollout_moves += decision.rollout_moves
        yield Figure(f"Master's rollouts, threads={threads}", rollout_moves / seconds, "moves/s")


def _long_game() -> "Game":
    """Return a game of random moves that are not attacks."""
    from random import Random

    from outflank.stratego import Game, Rules, Setup

    game, rng = Game(Setup.generate(1), Setup.generate(2), Rules().without_limits()), Random(0)
    while game.ply < LATE:
        game.push(rng.choice([move for move in game.legal_moves if not game[move.target]]))
    return game


def _calls(game: "Game") -> Iterator[Figure]:
    from outflank import stratego

    move, view, read = game.legal_moves[0], game.view(game.turn), stratego.player("master").read
    calls: dict[str, Callable[[], object]] = {
        "legal_moves": lambda: game.legal_moves,
        "copy + push": lambda: game.copy().push(move),
        "view": lambda: game.view(game.turn),
        "Master's read": lambda: read(view),
    }
    for name, call in calls.items():
        seconds = best_time(lambda: [call() for _ in range(CALLS)])  # noqa: B023
        yield Figure(f"{name} at move {game.ply + 1:,}", 1e6 * seconds / CALLS, "µs")
