"""Othello's rules and textbook searches, beside rust-reversi and OpenSpiel where installed."""

import random
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

from outflank.bench import Figure, Settings, best_time

if TYPE_CHECKING:
    from outflank.othello import Board

GAMES = 300
PLAYOUTS = 50_000
PERFT_DEPTH = 11
MIDGAME_PLIES = 24


def run(settings: Settings) -> Iterator[Figure]:
    """Time the Python loop, tree search, the depth-first searches and perft."""
    yield from _beside(
        "Legal moves + push, Python loop",
        "moves/s",
        _moves_per_second(_our_game),
        open_spiel=lambda: _moves_per_second(_open_spiel_game()),
        rust_reversi=lambda: _moves_per_second(_rust_reversi_game()),
    )
    yield from _beside(
        "Tree search from the start",
        "playouts/s",
        _our_playouts(),
        open_spiel=_open_spiel_playouts,
        rust_reversi=_rust_reversi_playouts,
    )
    yield from _depth_first()
    yield _perft()


def _beside(
    name: str,
    unit: str,
    ours: float,
    open_spiel: Callable[[], float],
    rust_reversi: Callable[[], float],
) -> list[Figure]:
    peers = ("open-spiel", "pyspiel", open_spiel), ("rust-reversi", "rust_reversi", rust_reversi)
    figures = [
        Figure(name, ours, unit, peer, measure())
        for peer, module, measure in peers
        if find_spec(module)
    ]
    return figures or [Figure(name, ours, unit)]


# Random games, a move at a time. Each function plays one and returns its length.

_Game = Callable[[Callable[[], float]], int]


def _moves_per_second(game: _Game) -> float:
    def games() -> int:
        fraction = random.Random(0).random
        return sum(game(fraction) for _ in range(GAMES))

    return games() / best_time(games)


def _our_game(fraction: Callable[[], float]) -> int:
    from outflank.othello import Board

    board, length = Board(), 0
    while moves := board.legal_moves:
        board.push(moves[int(fraction() * len(moves))])
        length += 1
    return length


def _open_spiel_game() -> _Game:
    import pyspiel

    othello = pyspiel.load_game("othello")

    def game(fraction: Callable[[], float]) -> int:
        state, length = othello.new_initial_state(), 0
        while moves := state.legal_actions():
            state.apply_action(moves[int(fraction() * len(moves))])
            length += 1
        return length

    return game


def _rust_reversi_game() -> _Game:
    import rust_reversi

    def game(fraction: Callable[[], float]) -> int:
        board, length = rust_reversi.Board(), 0
        while True:
            if moves := board.get_legal_moves_vec():
                board.do_move(moves[int(fraction() * len(moves))])
            elif board.is_game_over():
                return length
            else:
                board.do_pass()
            length += 1

    return game


# Tree search, on one thread


def _our_playouts() -> float:
    from outflank import othello

    player = othello.player(f"mcts:playouts={PLAYOUTS}", seed=0)
    return PLAYOUTS / best_time(lambda: player.choose(othello.Board()))


def _open_spiel_playouts() -> float:
    import pyspiel

    game, playouts = pyspiel.load_game("othello"), PLAYOUTS // 25
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(game, evaluator, 2, playouts, 1000, False, 0, False)
    return playouts / best_time(lambda: bot.step(game.new_initial_state()))


def _rust_reversi_playouts() -> float:
    import rust_reversi

    search = rust_reversi.MctsSearch(PLAYOUTS, 1.0, 10)  # the settings that it recommends
    return PLAYOUTS / best_time(lambda: search.get_move(rust_reversi.Board()))


# Depth-first searches


def _midgames(count: int) -> list["Board"]:
    from outflank import othello

    player, boards = othello.player("random", seed=0), []
    for _ in range(count):
        boards.append(board := othello.Board())
        for _ in range(MIDGAME_PLIES):
            board.push(player.choose(board).move)
    return boards


def _depth_first() -> Iterator[Figure]:
    from outflank import Limit, othello
    from outflank.othello.metrics import measure

    boards, nodes = _midgames(10), {}
    for name in ("minimax", "alphabeta"):
        player = othello.player(name)
        choices = [player.choose(board, Limit(depth=6)) for board in boards]
        nodes[name] = [choice.nodes for choice in choices]
        speed = sum(nodes[name]) / sum(choice.seconds for choice in choices)
        yield Figure(f"{player.title} at depth 6", speed, "positions/s")
    shares = [100 * fast / slow for slow, fast in zip(*nodes.values(), strict=True)]
    yield Figure("Alpha-beta's share of minimax's positions, mean", sum(shares) / len(shares), "%")
    yield Figure("The same, in the worst of ten midgames", max(shares), "%")

    greedy = othello.player("greedy")
    for name, work in (("A greedy move", greedy.choose), ("Every metric of a position", measure)):
        seconds = best_time(lambda: list(map(work, boards)), repeats=20)  # noqa: B023
        yield Figure(name, 1e6 * seconds / len(boards), "µs")


def _perft() -> Figure:
    from outflank.core.concurrency.workers import run_search
    from outflank.othello import Board, rules

    def count() -> int:
        own, other = Board().bitboards
        return run_search(lambda stop, _: rules.perft(own, other, PERFT_DEPTH, stop.address))[0]

    return Figure(f"Perft {PERFT_DEPTH}", count() / best_time(count, repeats=1), "leaves/s")
