import random
from collections import Counter

import pytest

from outflank.othello import PASS, Board
from outflank.othello.champion.book import PLAYED_DEPTH, SLACK, Book, shipped_book
from outflank.othello.formats import Record
from outflank.othello.openings.table import canonical_move
from tests.othello.games import BLACK_MUST_PASS, after, random_board


def book_of(scores, depth=PLAYED_DEPTH):
    """A book from the scores of some moves, by the moves that lead to their position."""
    rows = (
        (canonical_move(*Board(line).bitboards, move.square), moves[move])
        for line, moves in scores.items()
        for move in Board(line).legal_moves
        if move in moves
    )
    return Book.of_rows(((own, other), at, score, depth) for (own, other, at), score in rows)


def test_every_image_of_a_position_has_the_same_scores():
    book, board = shipped_book(), Board("f5d6c3")
    assert book.scores(board).keys() == set(board.legal_moves)
    for move, score in book.scores(board).items():
        for way in range(8):
            image = after(board, move).transformed(way)
            assert book.scores(image.at(3))[image.moves[3]] == score
    assert book.scores(random_board(1, 30)) == {}
    assert book.pick(random_board(1, 30), random.Random()) is None


def test_the_shipped_book_varies():
    book, rng = shipped_book(), random.Random(0)
    assert {book.pick(Board(), rng).move for _ in range(60)} == set(Board().legal_moves)
    assert {book.pick(Board("f5"), rng).move for _ in range(100)} == {"d6", "f6"}


def test_a_player_gives_up_no_more_than_the_slack_in_a_game():
    near = {"c3": 0, "c5": -0.6 * SLACK, "c4": -1.1 * SLACK}
    book = book_of({"f5d6": near, "f5d6c5f4": {"e3": 0, "d3": -0.6 * SLACK}})
    rng = random.Random(0)
    played = Counter(book.pick(Board("f5d6"), rng).move for _ in range(100))
    assert played["c3"] > played["c5"] > played["c4"] == 0
    assert {book.pick(Board("f5d6c5f4"), rng).move for _ in range(50)} == {"e3"}


def test_a_shallow_score_is_shown_but_not_played():
    book = book_of({"f5": {"d6": 1}}, depth=PLAYED_DEPTH - 1)
    assert book.scores(Board("f5")) == {"d6": 1}
    assert book.pick(Board("f5"), random.Random()) is None


@pytest.mark.parametrize(
    ("game", "ply"),
    [("c4e3f6", 2), ("f5f6e6", 1), ("f5d6", None), (Board("f5f4").position(), None)],
)
def test_where_a_game_leaves_the_book(game, ply):
    book = book_of({"": {"f5": 0}, "f5": {"d6": 0}, "f5d6": {"c3": 0}})
    assert book.left_at(Board(game)) == book.left_at(Record.of(Board(game))) == ply


def test_a_book_survives_its_file_and_holds_passes(tmp_path):
    book_of({BLACK_MUST_PASS: {PASS: -3.5}}).save(tmp_path / "book.npz")
    choice = Book.load(tmp_path / "book.npz").pick(Board(BLACK_MUST_PASS), random.Random())
    assert (choice.move, choice.score) == (PASS, -3.5)
