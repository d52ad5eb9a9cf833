import copy
import pickle
from xml.etree import ElementTree

import pytest

from outflank import IllegalMove
from outflank.othello import BLACK, PASS, WHITE, Board, Move
from tests.othello.games import BLACK_MUST_PASS


def test_a_forced_pass_is_the_one_move_and_can_be_taken_back():
    board = Board(BLACK_MUST_PASS)
    assert (board.turn, board.legal_moves, board.outcome()) == (BLACK, ("pass",), None)
    board.push("PA")
    assert (board.turn, board.legal_moves) == (WHITE, ("c5", "e7"))
    assert eval(repr(board)) == board
    assert board.pop() is PASS
    assert board == Board(BLACK_MUST_PASS)


def test_a_given_position_may_start_with_a_pass():
    position = Board(BLACK_MUST_PASS).position()
    assert Board(position).legal_moves == (PASS,)
    assert Board(f"{position};C5").moves == ("pass", "c5")


@pytest.mark.parametrize("move", ["a1", "d4", "pass", "nonsense", 37, None, []])
def test_an_illegal_move_changes_nothing(move):
    board = Board("f5")
    with pytest.raises(IllegalMove):
        board.push(move)
    with pytest.raises(IllegalMove):
        board.extend(["d6", move])
    assert board.moves == ("f5",)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_copies_are_independent(duplicate):
    board = Board("f5d6")
    twin = duplicate(board)
    assert twin.pop() is Move("d6")
    assert (board.moves, twin.moves) == (("f5", "d6"), ("f5",))


def test_boards_draw_themselves():
    assert str(Board()).splitlines()[4] == "4 . . * O X . . ."
    picture = ElementTree.fromstring(Board()._repr_svg_())
    assert sum(shape.get("r") == "16" for shape in picture) == 4
