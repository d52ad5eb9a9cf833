"""Puzzles against exhaustive search."""

import json
from itertools import islice

import pytest

from outflank import BadInput, IllegalMove
from outflank.othello import WHITE, Board
from outflank.othello.puzzles import as_puzzle, from_mistakes, generate
from tests.othello import oracle
from tests.othello.games import random_board


def winners(board):
    cells, side = board.position().split()
    return [
        oracle.name(at)
        for at in oracle.moves(cells, side)
        if oracle.solve(oracle.play(cells, side, at), oracle.opponent(side)) < 0
    ]


def test_exactly_one_move_wins_and_a_seed_repeats():
    puzzles = list(islice(generate(6, seed=1), 8))

    assert len({puzzle.board.position() for puzzle in puzzles}) == 8
    assert next(generate(6, seed=1)).board == puzzles[0].board
    for puzzle in puzzles:
        assert (puzzle.board.empties, winners(puzzle.board)) == (6, [puzzle.answer])
        assert len(puzzle.board.legal_moves) >= 3
        assert puzzle.answer not in repr(puzzle)


def test_mistakes_are_the_single_wins_that_a_side_missed():
    found, expected = [], []
    for seed in range(60):
        whole = random_board(seed, 0)
        game = Board(f"{whole.at(55).position()};{' '.join(whole.moves[55:])}")
        found += [(puzzle.board, move) for puzzle, move in from_mistakes(game, [WHITE])]
        for ply, move in reversed(list(enumerate(game.moves))):
            board = game.at(ply)
            if board.turn is WHITE and len(wins := winners(board)) == 1 and wins != [move]:
                expected.append((board, move))

    assert found == expected != []


def test_what_is_no_puzzle_or_no_move_is_refused():
    with pytest.raises(BadInput, match="at most 20 empty squares, got 60"):
        as_puzzle(Board())
    with pytest.raises(BadInput, match="4 to 20 empties, got 21"):
        next(generate(21))
    with pytest.raises(IllegalMove, match="d4 is already taken"):
        next(generate(4, seed=1)).result_of("d4")


def test_the_command_shows_no_score_before_an_answer(outflank):
    command = "othello", "puzzles", "--empties", 6, "--seed", 1, "--count", 2
    first = json.loads(outflank(*command, "--json").stdout.splitlines()[0])
    played = outflank(*command, input=f"d4\n{first['move'].upper()}\n").stdout

    before, _, after = played.partition("Right:")
    assert "d4 is already taken" in before
    assert first["move"] not in before
    assert f"{first['move']} wins by {first['scores'][first['move']]:.0f}" in after
    assert after.endswith("You solved 1 of 1.\n")
