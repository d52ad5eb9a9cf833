import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank import BadInput, IllegalMove
from outflank.othello import BLACK, PASS, WHITE, Board, Move, rules
from tests.othello import oracle

BLACK_MUST_PASS = "f5f6d3g5h5h4f7h6"
WIPEOUT = "f5d6c5f6e7f4g5e6e3"
PERFT = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800]


@pytest.mark.parametrize(("depth", "leaves"), list(enumerate(PERFT, 1)))
def test_perft_matches_the_published_counts(depth, leaves):
    assert rules.perft(*Board().bitboards, depth, np.zeros(1, np.int64)) == leaves


@pytest.mark.parametrize("seed", range(40))
def test_random_games_match_the_oracle(seed):
    rng, board, cells, side = random.Random(seed), Board(), oracle.START, "X"
    while oracle.moves(cells, "X") or oracle.moves(cells, "O"):
        legal = oracle.moves(cells, side)
        assert list(board.legal_moves) == ([oracle.name(at) for at in legal] or ["pass"])
        assert board.outcome() is None
        move = rng.choice(board.legal_moves)
        board.push(move)
        cells, side = (
            oracle.play(cells, side, move.square) if legal else cells,
            oracle.opponent(side),
        )
        assert board.position() == f"{cells} {side}"
    assert board.outcome().score == oracle.final_score(cells, "X")
    assert Board(board.transcript()).moves == board.moves


@pytest.mark.parametrize("seed", range(200))
def test_every_move_on_a_random_grid_flips_what_the_oracle_flips(seed):
    rng = random.Random(seed)
    cells = "".join(rng.choice("XO" if at in (27, 28, 35, 36) else "-XOOO") for at in range(64))
    board = Board(cells)
    assert [move.square for move in board.legal_moves if move != PASS] == oracle.moves(cells, "X")
    for square in oracle.moves(cells, "X"):
        board.push(oracle.name(square))
        assert board.position() == oracle.play(cells, "X", square) + " O"
        board.pop()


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


def test_empty_squares_go_to_the_winner():
    outcome = Board(WIPEOUT).outcome()
    assert (outcome.winner, outcome.score, outcome.discs) == (BLACK, 64, (13, 0))
    assert str(outcome) == "Black wins 64–0"


@pytest.mark.parametrize(
    "text",
    ["F5D6C3", "f5 d6, c3", "1. f5 d6 2. c3", "f5-d6-c3", "\ufefff5d6\r\nc3\r\n", "1.f5 2.d6 3.c3"],
)
def test_transcripts_as_people_type_them(text):
    assert Board(text).moves == ("f5", "d6", "c3")


@pytest.mark.parametrize("marks", ["XO-", "*O.", "bw-", "x0-", "01-"])
def test_boards_in_each_alphabet(marks):
    board = Board("f5")
    assert Board(board.position().translate(str.maketrans("XO-", marks))) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("f5f5", "move 2: f5 is already taken"),
        ("f5a1", "a1 outflanks nothing for White"),
        ("f5 pass", "White may not pass"),
        ("f5z9", "move 2: 'z9' is not a square"),
        (WIPEOUT + "a1", "the game is over"),
        (oracle.START[:-2], "got 62"),
        ("?" + oracle.START[1:], r"character 1 is '\?'"),
        ("-" * 64, "d4 is empty"),
        ("f5" * 6000, "at most 10,000 characters"),
    ],
)
def test_bad_text_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        Board(text)


@given(st.text("abcfh1358 -XO;.pas", max_size=80))
def test_any_text_gives_a_board_or_a_clear_error(text):
    try:
        board = Board(text)
    except BadInput as error:
        message = str(error)
    else:
        message = repr(board)
        assert eval(message) == board
    assert message.isprintable()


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


def test_the_eight_symmetries_share_one_canonical_form():
    images = [Board("f5d6c3d3c4").transformed(symmetry) for symmetry in range(8)]
    assert {image.moves[0] for image in images} == {"f5", "c5", "f4", "c4", "e6", "e3", "d6", "d3"}
    assert len({rules.canonical(*image.bitboards)[:2] for image in images}) == 1


def test_boards_draw_themselves():
    assert str(Board()).splitlines()[4] == "4 . . * O X . . ."
    picture = ElementTree.fromstring(Board()._repr_svg_())
    assert sum(shape.get("r") == "16" for shape in picture) == 4
