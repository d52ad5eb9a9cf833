import json
import random
import signal
import sys
import threading
from itertools import islice
from subprocess import PIPE

import pytest

from outflank import BadInput, Control, Limit
from outflank.othello import BLACK, PASS, Board, formats
from outflank.othello.champion import weights
from outflank.othello.champion.engine import Engine
from outflank.othello.champion.solver import Solver, solve
from tests.othello import oracle
from tests.othello.games import BLACK_MUST_PASS, random_board
from tests.processes import started


def line_result(board, line):
    """What the side to move gets if the line is played, which must end the game."""
    end = board.copy()
    for move in line:
        end.push(move)
    return end.outcome().score * (1 if board.turn is BLACK else -1)


@pytest.fixture(scope="module", params=[1, 3])
def solver(request):
    return Solver(threads=request.param, memory=16)


@pytest.mark.parametrize("seed", range(60))
def test_scores_match_trying_everything(solver, seed):
    board = random_board(seed, seed % 7)
    assert solver.solve(board).score == oracle.solve(*board.position().split())


def plain_alpha_beta(board, alpha=-64, beta=64):
    if outcome := board.outcome():
        return outcome.score * (1 if board.turn is BLACK else -1)
    for move in board.legal_moves:
        board.push(move)
        alpha = max(alpha, -plain_alpha_beta(board, -beta, -alpha))
        board.pop()
        if alpha >= beta:
            break
    return alpha


@pytest.mark.parametrize("seed", range(40))
def test_lopsided_grids_with_passes_and_stable_discs(solver, seed):
    rng = random.Random(seed)
    cells = rng.choices("XO", [rng.choice([1, 4, 16]), 4], k=64)
    for square in rng.sample(sorted(set(range(64)) - {27, 28, 35, 36}), 9):
        cells[square] = "-"
    board = Board("".join(cells))
    solution = solver.solve(board)
    assert solution.score == plain_alpha_beta(board) == line_result(board, solution.pv)


def test_every_move_of_the_published_problems(solver, data):
    for problem in formats.read(data / "othello/endgames/fforum-1-19.obf"):
        board = problem.board()
        solution = solver.solve(board, all_moves=True)
        assert {each.move: each.score for each in solution.moves} == problem.move_scores
        assert all(
            each.exact and line_result(board, each.pv) == each.score for each in solution.moves
        )


def test_published_problems_of_twenty_empties(solver, data):
    for problem in islice(formats.read(data / "othello/endgames/hard-20.obf"), 8):
        solution = solver.solve(problem.board())
        assert (
            solution.score
            == problem.move_scores[solution.move]
            == max(problem.move_scores.values())
        )


@pytest.mark.parametrize("seed", range(6))
def test_an_exact_score_depends_on_no_earlier_search_nor_on_threads_or_memory(seed):
    board = random_board(seed, 17)
    expected = solve(board, threads=1).score
    engine = Engine(weights.shipped(), threads=4, megabytes=1)
    for limit in (Limit(depth=9), Limit(nodes=3000), Limit(nodes=60_000), Limit(time=0.002)):
        early = engine.best(board, limit)
        assert not early.exact or early.score == expected
    final = engine.best(board)
    assert (final.score, final.exact, line_result(board, final.pv)) == (expected, True, expected)


def test_a_forced_pass_at_the_root():
    boards = (random_board(seed, 6) for seed in range(2000))
    board = next(board for board in boards if board.legal_moves == (PASS,))
    solution = solve(board)
    assert (solution.move, solution.exact) == (PASS, True)
    assert (
        solution.score == oracle.solve(*board.position().split()) == line_result(board, solution.pv)
    )


def test_a_cancelled_solve_is_not_called_exact():
    control = Control()
    threading.Timer(0.05, control.cancel).start()
    board = random_board(1, 36)
    solution = solve(board, control=control)
    assert solution.move in board.legal_moves
    assert not solution.exact


@pytest.mark.parametrize("memory", [0, 10**6])
def test_memory_past_its_limits_is_refused(memory):
    with pytest.raises(BadInput, match="memory must be 1 to 65,536 megabytes"):
        Solver(memory=memory)


def test_a_hopeless_solve_is_refused():
    with pytest.raises(BadInput, match="at most 40 empty squares, and this has 52"):
        solve(Board(BLACK_MUST_PASS))


def test_the_command_solves_boards_and_finished_games(outflank):
    board = random_board(3, 6)
    text = f"{board.transcript()}\nf5d6c5f6e7f4g5e6e3\n"
    result = outflank("othello", "solve", "-", "--all-moves", "--json", input=text)
    solved, finished = map(json.loads, result.stdout.splitlines())
    assert (
        solved["score"] == max(solved["moves"].values()) == oracle.solve(*board.position().split())
    )
    assert set(solved["moves"]) == set(board.legal_moves)
    assert (finished["move"], finished["score"], finished["exact"]) == (None, -64, True)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_a_long_solve_and_keeps_what_was_printed(tmp_path):
    boards = random_board(3, 6), random_board(1, 38)
    (path := tmp_path / "positions.txt").write_text("\n".join(each.transcript() for each in boards))
    command = "-m", "outflank", "othello", "solve", path, "--json"
    with started(*command, stdout=PIPE, stderr=PIPE) as process:
        assert json.loads(process.stdout.readline())["exact"]
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output, errors.strip()) == (130, "", "")
