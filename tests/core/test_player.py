"""What holds for every player: it copies, crosses to another process, and may be shared."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from operator import methodcaller

import pytest

from outflank import Control, Limit, OutflankError, othello, stratego
from outflank.core.game import GAMES, roster
from outflank.othello.champion.solver import Solver
from tests.othello.games import random_board
from tests.peers import gtp_rhino
from tests.stratego.games import random_game

LIMIT = Limit(nodes=3000)
BUILT_IN = [
    (game, name)
    for game in GAMES
    for name, kind in roster(game).classes().items()
    if not kind.outside
]


def position(game, seed=1):
    if game == "othello":
        return random_board(seed, 40)
    played = random_game(seed, 40)
    return played.view(played.turn)


def used(game, spec):
    player = roster(game).create(spec, seed=5, threads=1)
    player.choose(position(game, seed=2), Limit(nodes=10))
    return player


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize(("game", "name"), BUILT_IN)
def test_copies_of_a_used_player_go_on_as_it_does(game, name, pool):
    player, choose = used(game, name), methodcaller("choose", position(game), LIMIT)
    pickled = pickle.dumps(player)
    assert len(pickled) < 10_000
    twins = copy.copy(player), copy.deepcopy(player), pickle.loads(pickled)
    choices = [pool.submit(choose, player).result(), *map(choose, [*twins, player])]
    assert len({(choice.move, choice.score) for choice in choices}) == 1


def test_a_used_solver_crosses_to_another_process(pool):
    solver, board = Solver(threads=1), random_board(1, 12)
    score = solver.solve(board).score
    assert pool.submit(solver.solve, board).result().score == score


@pytest.fixture(params=["gtp", "python"])
def outside(request, tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "class Bot:\n    def choose(self, board, limit): return board.legal_moves[0]"
    )
    spec = f"gtp:cmd={gtp_rhino()} -l 1" if request.param == "gtp" else f"python:path={bot}"
    with used("othello", f"{spec},timeout=20") as player:
        yield player


def test_a_copy_of_an_outside_player_runs_its_own_program(outside, pool):
    board = position("othello")
    with copy.copy(outside) as twin:
        assert twin.choose(board).move in board.legal_moves
    assert pool.submit(outside.choose, board).result().move in board.legal_moves
    assert outside.choose(board).move in board.legal_moves


def on_threads(function, items):
    with ThreadPoolExecutor(4) as threads:
        return list(threads.map(function, items))


def test_threads_share_an_outside_player(outside):
    boards = [random_board(seed, 40) for seed in range(24)]
    choices = on_threads(outside.choose, boards)
    assert all(it.move in board.legal_moves for it, board in zip(choices, boards, strict=True))


@pytest.mark.parametrize(
    ("make", "search"),
    [
        (partial(othello.player, "champion"), lambda it, board: it.choose(board, Limit(depth=60))),
        (partial(othello.player, "alphabeta:depth=60"), lambda it, board: it.rank(board)[0]),
        (Solver, lambda it, board: it.solve(board)),
    ],
    ids=["choose", "rank", "solve"],
)
def test_threads_that_share_a_search_get_the_true_scores(make, search):
    boards = [board for seed in range(40) if (board := random_board(seed, 12)).legal_moves]
    alone = [(search(make(), board).score, True) for board in boards]
    shared = on_threads(partial(search, make()), boards)
    assert [(choice.score, choice.exact) for choice in shared] == alone


def test_threads_that_share_master_get_its_own_reads():
    master, views = stratego.player("master"), [position("stratego", seed) for seed in range(8)]

    def think(view):
        assert master.choose(view, LIMIT).move in view.legal_moves
        return master.read(view)

    assert on_threads(think, views) == list(map(stratego.player("master").read, views))


def test_a_listener_that_uses_the_searching_player_fails_rather_than_hangs():
    player, board = othello.player("alphabeta"), othello.Board()
    with pytest.raises(OutflankError, match="give it a copy"):
        player.choose(board, Limit(depth=5), Control(lambda _: player.evaluate(board)))
    assert player.choose(board).depth == 6


def test_a_changed_option_takes_effect():
    champion = used("othello", "champion:book=false")
    champion.threads = 2
    assert len(champion._engine.workers) == 2
