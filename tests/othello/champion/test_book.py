import random

from outflank.othello import PASS, Board, rules
from outflank.othello.champion.book import Book, key_after, shipped_book
from tests.othello.games import BLACK_MUST_PASS, random_board


def test_the_book_merges_symmetries_and_varies():
    book, rng = shipped_book(), random.Random(0)
    assert {book.pick(Board(), rng).move for _ in range(60)} == set(Board().legal_moves)
    images = [Board("f5d6").transformed(symmetry) for symmetry in range(8)]
    assert len({max(book.pick(image, rng).score for _ in range(60)) for image in images}) == 1
    assert book.pick(random_board(1, 30), rng) is None


def test_a_book_survives_its_file_and_holds_passes(tmp_path):
    board = Board(BLACK_MUST_PASS)
    book = Book({rules.canonical(*board.bitboards)[:2]: {key_after(*board.bitboards, 64): -3.5}})
    book.save(tmp_path / "book.npz")
    choice = Book.load(tmp_path / "book.npz").pick(board, random.Random())
    assert (choice.move, choice.score) == (PASS, -3.5)
