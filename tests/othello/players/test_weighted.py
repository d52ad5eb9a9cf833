import pickle
import threading
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outflank import BadInput, Control, Limit, othello
from outflank.othello import Board
from outflank.othello.classic.scale import WIN
from tests.othello import oracle
from tests.othello.games import BLACK_MUST_PASS, WIPEOUT, after, random_board

CLASSIC = ["random", "greedy", "minimax", "alphabeta", "mcts:playouts=300"]


def unfinished(boards):
    return [board for board in boards if board.legal_moves]


def plain_negamax(judge, board, depth):
    """The score and the positions seen, from the book's algorithm on the public board."""
    if depth == 0 or not board.legal_moves:
        return judge.evaluate(board), 1
    results = [
        plain_negamax(judge, after(board, move), depth - (move != "pass"))
        for move in board.legal_moves
    ]
    return max(-score for score, _ in results), 1 + sum(nodes for _, nodes in results)


def positions_with_passes(count):
    """Positions one and two moves before a forced pass, and at it."""
    found = []
    for seed in range(10_000):
        game = random_board(seed, 0)
        for ply in [ply for ply, move in enumerate(game.moves) if move == "pass"]:
            found += [game.at(ply - 2), game.at(ply - 1), game.at(ply)]
        if len(found) >= count:
            break
    return found


def test_minimax_matches_a_plain_negamax_in_score_move_and_positions():
    minimax = othello.player("minimax")
    boards = [random_board(seed, 2 + seed * 2) for seed in range(29)]
    for board in unfinished(boards) + positions_with_passes(30):
        choice = minimax.choose(board, Limit(depth=3))
        depth = min(3, board.empties)
        replies = {
            move: -plain_negamax(minimax, after(board, move), depth - (move != "pass"))[0]
            for move in board.legal_moves
        }
        assert (choice.score, choice.nodes) == plain_negamax(minimax, board, depth)
        assert choice.move == max(replies, key=replies.get)


@pytest.mark.parametrize(
    "weights", ["", "position=0,mobility=0,discs=1", "stability=9.5,frontier=2,exposure=1,wedges=4"]
)
def test_alphabeta_equals_minimax_in_move_and_score(weights):
    minimax, alphabeta = (othello.player(f"{name}:{weights}") for name in ("minimax", "alphabeta"))
    boards = [random_board(seed, 1 + seed % 60) for seed in range(300)]
    for number, board in enumerate(unfinished(boards) + positions_with_passes(100)):
        limit = Limit(depth=1 + number % (8 if board.empties < 10 else 4))
        slow, fast = minimax.choose(board, limit), alphabeta.choose(board, limit)
        assert (fast.move, fast.score, fast.exact) == (slow.move, slow.score, slow.exact)


def test_alphabeta_needs_at_most_a_twentieth_of_minimax_positions_at_depth_6():
    boards = [random_board(seed, 36) for seed in range(3)]
    slow, fast = (
        sum(othello.player(name).choose(board, Limit(depth=6)).nodes for board in boards)
        for name in ("minimax", "alphabeta")
    )
    assert fast < slow / 20


def test_a_search_to_the_end_is_exact_and_outranks_any_estimate():
    player = othello.player("alphabeta")
    for board in unfinished(random_board(seed, 6) for seed in range(25)):
        margin = oracle.solve(*board.position().split())
        choice = player.choose(board)
        assert choice.exact
        assert choice.score == margin + WIN * ((margin > 0) - (margin < 0))
        assert after(board, *choice.pv).outcome()


def test_the_line_leads_to_a_position_with_the_score():
    player = othello.player("alphabeta:depth=5")
    for board in [random_board(seed, 30) for seed in range(20)] + positions_with_passes(20):
        choice = player.choose(board)
        assert player.evaluate(after(board, *choice.pv)) * (-1) ** len(choice.pv) == choice.score


def test_rank_scores_every_move_as_a_search_of_it_would():
    player = othello.player("alphabeta:depth=3")
    for board in [random_board(1, 30), Board(BLACK_MUST_PASS)]:
        ranked = player.rank(board)
        assert ranked[0].move == player.choose(board).move
        assert {each.move: each.score for each in ranked} == {
            move: -plain_negamax(player, after(board, move), 3 - (move != "pass"))[0]
            for move in board.legal_moves
        }


def test_greedy_stays_at_one_ply_and_takes_a_wipe_out():
    choice = othello.player("greedy").choose(Board(WIPEOUT[:-2]), Limit(depth=5))
    assert (choice.move, choice.depth, choice.score) == ("e3", 1, WIN + 64)


@pytest.mark.parametrize("spec", CLASSIC)
def test_a_forced_pass_is_played_and_a_finished_game_refused(spec):
    assert othello.player(spec).choose(Board(BLACK_MUST_PASS)).move == "pass"
    with pytest.raises(BadInput, match="the game is over"):
        othello.player(spec).choose(Board(WIPEOUT))


@pytest.mark.parametrize("spec", CLASSIC)
def test_a_new_player_with_the_same_seed_repeats_its_game(spec):
    def game():
        board, player = Board(), othello.player(spec, seed=5)
        while board.legal_moves:
            board.push(player.choose(board, Limit(nodes=300)).move)
        return board.moves

    assert game() == game()


def test_a_node_limit_deepens_and_reports_each_depth():
    reports = []
    board = random_board(2, 40)
    choice = othello.player("alphabeta:depth=1").choose(
        board, Limit(nodes=50_000), Control(reports.append)
    )
    assert [report.depth for report in reports] == list(range(1, choice.depth + 1))
    assert choice.depth > 4
    assert choice.nodes < 50_200
    assert (
        choice.score == othello.player("alphabeta").choose(board, Limit(depth=choice.depth)).score
    )


@pytest.mark.parametrize(
    "spec", ["minimax:depth=40", "alphabeta:depth=40", "mcts:playouts=999999999"]
)
def test_an_endless_search_still_answers_when_cancelled_or_out_of_time(spec):
    board, control = random_board(3, 44), Control()
    threading.Timer(0.02, control.cancel).start()
    assert othello.player(spec).choose(board, Limit(), control).move in board.legal_moves
    assert othello.player(spec).choose(board, Limit(time=1e-6)).move in board.legal_moves


def test_the_default_evaluation_is_antisymmetric_and_blind_to_orientation():
    player = othello.player("greedy")
    assert player.evaluate(Board()) == 0
    for board in (random_board(seed, seed % 60) for seed in range(120)):
        other_side = Board.from_discs(board.black, board.white, board.turn.opponent)
        assert player.evaluate(other_side) == -player.evaluate(board)
        assert {player.evaluate(board.transformed(way)) for way in range(8)} == {
            player.evaluate(board)
        }


@pytest.mark.parametrize("spec", ["minimax:depth=0", "greedy:discs=101", "greedy:mobility=nan"])
def test_bad_options_are_refused(spec):
    with pytest.raises(BadInput, match="must be at"):
        othello.player(spec)


def test_a_used_player_can_be_reweighted_and_pickled():
    player, board = othello.player("alphabeta:depth=3"), random_board(1, 40)
    before = player.choose(board).score
    player.discs = 50
    expected = othello.player("alphabeta:depth=3,discs=50").choose(board).score
    assert player.choose(board).score == expected != before
    assert pickle.loads(pickle.dumps(player)).choose(board).score == expected


def walk(branch, board):
    yield branch, board
    for child in branch.children:
        yield from walk(child, after(board, child.move))


@pytest.mark.parametrize("name", ["minimax", "alphabeta"])
def test_a_trace_is_the_search_that_plays(name):
    player = othello.player(f"{name}:depth=3")
    for board in [random_board(4, 40), *positions_with_passes(6)]:
        choice, root = player.trace(board)
        played = player.choose(board)
        assert (choice.move, choice.score, choice.nodes) == (
            played.move,
            played.score,
            played.nodes,
        )
        assert (root.alpha, root.beta, root.score) == (-inf, inf, choice.score)
        for branch, here in walk(root, board):
            if not branch.children:
                assert branch.score == player.evaluate(here)
                continue
            assert branch.score == max(-child.score for child in branch.children)
            if len(branch.children) < len(here.legal_moves):
                assert name == "alphabeta"
                assert branch.score >= branch.beta


def test_a_search_after_a_trace_records_nothing():
    player, board = othello.player("minimax:depth=4"), random_board(4, 40)
    player.trace(board, Limit(depth=1))
    player.choose(board)
    assert player._search.step_count == len(board.legal_moves)


def test_a_trace_that_would_not_fit_is_refused():
    with pytest.raises(BadInput, match="smaller depth"):
        othello.player("minimax:depth=12").trace(random_board(4, 40))


@settings(max_examples=60)
@given(st.text("XO-", min_size=64, max_size=64), st.sampled_from("XO"))
def test_any_board_at_all_gets_a_legal_move_from_every_player(cells, side):
    centred = (usual if it == "-" else it for it, usual in zip(cells, oracle.START, strict=True))
    board = Board("".join(centred) + side)
    for spec in [*CLASSIC, "diana-1.1", "diana-2.0"] if board.legal_moves else []:
        assert othello.player(spec).choose(board, Limit(nodes=2000)).move in board.legal_moves
