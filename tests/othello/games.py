"""Games to test on."""

import random

from outflank.othello import Board

BLACK_MUST_PASS = "f5f6d3g5h5h4f7h6"
WIPEOUT = "f5d6c5f6e7f4g5e6e3"
"""The shortest kind of game: Black takes every disc."""


def random_board(seed, empties):
    """A board reached by random play, with that many empties unless the game ended sooner."""
    rng, board = random.Random(seed), Board()
    while board.empties > empties and board.legal_moves:
        board.push(rng.choice(board.legal_moves))
    return board


def after(board, *moves):
    board = board.copy()
    for move in moves:
        board.push(move)
    return board
