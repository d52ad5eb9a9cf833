from itertools import islice

import pytest

from outflank import BadInput, Limit, othello
from outflank.othello import PASS, Board
from outflank.othello.champion import weights
from outflank.othello.champion.book import Book
from outflank.othello.openings.table import key_of
from outflank.othello.training.book_building import Graph, build, grow
from tests.othello.champion.test_book import book_of
from tests.othello.games import BLACK_MUST_PASS, after


def test_scores_are_backed_up_through_a_pass():
    before, passed = BLACK_MUST_PASS[:-2], f"{BLACK_MUST_PASS} pass"
    scores = {before: {"h6": 0}, BLACK_MUST_PASS: {PASS: 0}, passed: {"c5": 7}}
    book = Graph(book_of(scores, depth=10)).back_up()
    found = [book.rank(Board(line))[0] for line in scores]
    assert [(it.score, it.depth) for it in found] == [(7, 12), (-7, 11), (7, 10)]


def test_a_book_follows_people_and_is_the_minimax_of_its_searches():
    *_, book = grow(Book(), weights.shipped(), 60, depth=2)
    assert len(book) == 60
    assert Board("f5d6c3d3c4f4") in book
    assert Board("f5f4g3g6") not in book
    champion, waiting, leaves = othello.player("champion:book=false,threads=1"), [Board("f5")], 0
    for board in waiting:
        ranked = book.rank(board)
        assert {it.move for it in ranked} == set(board.legal_moves)
        for choice in ranked:
            if (child := after(board, choice.move)) in book:
                assert choice.score == -max(book.scores(child).values())
                waiting.append(child)
            elif choice.depth == 2:
                # The network may score a mirror image a little differently.
                reply = champion.choose(Board.from_discs(*key_of(child)), Limit(depth=1))
                assert choice.score == pytest.approx(-reply.score, abs=0.06)
                leaves += 1
    assert leaves > 100


def test_a_build_resumes_to_the_same_book_but_not_with_other_settings(tmp_path):
    def built(folder, stop=None, depth=2):
        return list(islice(build(tmp_path / folder, weights.shipped(), 30, depth), stop))

    whole, begun, rest = built("whole"), built("broken", 8), built("broken")
    assert list(map(len, begun + rest)) == list(map(len, whole))
    assert (tmp_path / "whole/book.npz").read_bytes() == (tmp_path / "broken/book.npz").read_bytes()
    assert othello.player(f"trained:dir={tmp_path / 'whole'}").choose(Board(), Limit(depth=1))
    with pytest.raises(BadInput, match="other settings"):
        built("whole", depth=4)
