from collections import Counter

import pytest

from outflank import Limit, othello
from outflank.othello import Board
from outflank.othello.players import mcts
from tests.othello import oracle
from tests.othello.games import BLACK_MUST_PASS, random_board


def sign(number):
    return (number > 0) - (number < 0)


def test_it_finds_the_winning_move_in_small_endgames():
    decisive = 0
    for seed in range(60):
        board = random_board(seed, 5)
        cells, side = board.position().split()
        results = {
            oracle.name(at): -sign(
                oracle.solve(oracle.play(cells, side, at), oracle.opponent(side))
            )
            for at in oracle.moves(cells, side)
        }
        if len(set(results.values())) > 1:
            decisive += 1
            choice = othello.player("mcts", seed=seed).choose(board)
            assert results[choice.move] == max(results.values())
    assert decisive > 10


def test_it_beats_random_play():
    for seed in range(6):
        players = [othello.player(spec, seed=seed) for spec in ("mcts:playouts=400", "random")]
        board = Board()
        while board.legal_moves:
            board.push(players[board.turn ^ seed % 2].choose(board).move)
        assert board.outcome().winner == seed % 2


def test_a_node_limit_replaces_its_playouts():
    player = othello.player("mcts:playouts=50")
    assert player.choose(Board()).nodes == 50
    assert player.choose(Board(), Limit(nodes=60_001)).nodes == 60_001


def test_the_first_node_is_any_legal_move_with_equal_chance():
    board = random_board(0, 34)
    player = othello.player("mcts:playouts=1", seed=1)
    firsts = Counter(player.choose(board).move for _ in range(200 * len(board.legal_moves)))
    assert set(firsts) == set(board.legal_moves)
    assert all(145 < count < 255 for count in firsts.values())


@pytest.mark.parametrize("text", ["f5d6c3", BLACK_MUST_PASS])
def test_a_trace_adds_one_node_a_round_and_ends_in_the_move_that_is_played(text, monkeypatch):
    monkeypatch.setattr(mcts, "TRACED_AT_ONCE", 64)
    board = Board(text)
    rounds = list(othello.player("mcts:playouts=200", seed=3).trace(board))
    choice = othello.player("mcts:playouts=200", seed=3).choose(board)

    known = {()}
    for each in rounds:
        assert each.path not in known
        assert each.path[:-1] in known
        assert each.end.outcome()
        known.add(each.path)
    visits = Counter(each.path[0] for each in rounds)
    assert visits[choice.move] == max(visits.values())
    margins = [each.end.outcome().score for each in rounds if each.path[0] == choice.move]
    mean = sum(map(sign, margins)) / len(margins)
    assert choice.score == pytest.approx(-mean if board.turn else mean, abs=1e-4)


def test_a_full_tree_goes_on_playing_out(monkeypatch):
    monkeypatch.setattr(mcts, "MAX_TREE", 20)
    choice = othello.player("mcts:playouts=400").choose(Board())
    assert choice.nodes == 400
    assert choice.move in Board().legal_moves
