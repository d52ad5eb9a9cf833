import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank import BadInput
from outflank.othello import Board
from tests.othello import oracle
from tests.othello.games import WIPEOUT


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
