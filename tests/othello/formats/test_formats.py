"""Each Othello format: as programs write it, as people type it, and broken."""

import re
import struct
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank.core.errors import BadInput
from outflank.othello import PASS, WHITE, Board, formats
from outflank.othello.formats import Record
from tests.damage import records_of_damaged
from tests.othello.games import BLACK_MUST_PASS, WIPEOUT, random_board

PROBLEM = "XXXOXXXXOXXXXXXXOOXXXXXXOOOXXXXXOOOXXOO-OOOOO---OOOOOOO-OOOOOOO-"
ROWS = "-------- -------- -------- ---O*--- ---*O--- -------- -------- --------"
pytestmark = pytest.mark.filterwarnings("ignore::outflank.core.files.FileWarning")

WITH_NAMES = ["pgn", "ggf", "sgf"]


def transcripts(data, **options):
    return [record.transcript() for record in formats.parse(data, **options)]


def one(data):
    [record] = formats.parse(data)
    return record


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3c4",
        "\ufeffF5D6C3D3C4\r\n\r\n",
        "1. f5 d6 2. c3 d3 3. c4",
        "1. F5 D6\r\n\r\n2. C3 D3\r\n\r\n3. C4",
        "1) f5 2) d6 3) c3 4) d3 5) c4",
        "f5,\u00a0d6, c3-d3 c4 % the Tiger",
        "# a comment\nf5d6\nc3d3\nc4",
        "f5\nd6\nc3\nd3\nc4",
        "f5;d6; c3;d3;c4;;",
        "f5d6c3d3c4 ; then e3",
        "```text\r\nf5d6\u200bc3d3c4\r\n```",
        "> 1. f5 1… d6\n> 2. c3 d3\n> 3. `c4`",
        '[code][Black "a"]\n1. f5 d6 2. c3 d3 3. c4[/code]',
        'Club night\n[event "x"]\n\n[White "a "b" c"]\n1. f5 {[%clk 1]\n} d6!'
        " (1... f6 (2. e6))\n2. c3 $1 d3 ; so\n3. c4 *",
        f"2 (;GM[Othello]XY[1]TY[s8]BO[8 {ROWS} *]\nB[F5//1]W[d6/-0.5/3]B[c3]W[d3]B[c4];)",
        "(;GM[2]B[fe];W[d6]C[a \\] (; b](;B[c3];W[d3];B[c4];)(;B[c5]))",
    ],
)
def test_one_game_however_it_is_written(text):
    assert transcripts(text) == transcripts(text.encode()) == ["f5d6c3d3c4"]


@pytest.mark.parametrize("text", ["f5d6\nf5f6\nd3c3", "1. f5d6\n2. f5f6\n3. d3c3\n"])
def test_whole_games_on_neighbouring_lines_stay_apart(text):
    assert transcripts(text) == ["f5d6", "f5f6", "d3c3"]


@pytest.mark.parametrize("written", ["", " pa ", "PS", "pass", " -- "])
def test_a_forced_pass_may_be_written_or_left_out(written):
    assert one(f"{BLACK_MUST_PASS}{written}c5").moves[-2:] == (PASS, "c5")
    assert one(BLACK_MUST_PASS + written).board().legal_moves == (
        ("c5", "e7") if written else (PASS,)
    )


def test_boards_on_a_line_in_rows_and_before_moves():
    rows = "\n".join(" ".join(PROBLEM[at : at + 8]) for at in range(0, 64, 8))
    text = f"{rows}\nO\n\n{rows}\n{PROBLEM.lower()}X;h5\n{PROBLEM} X\nh5\n{PROBLEM}\nf5"

    expected = [f"{PROBLEM} {rest}" for rest in ("O;", "X;", "X;h5", "X;h5", "X;")]
    assert transcripts(text) == [*expected, "f5"]


def test_obf_scores_are_kept():
    line = f"{PROBLEM} X; H5:+6; G6:-2; F6:-4; H6:-10;"
    problem = one(line + " --:-127; % FForum 20")

    assert problem.move_scores == {"h5": 6, "g6": -2, "f6": -4, "h6": -10}
    assert formats.dumps([problem], "obf").decode() == line + "\n"


@pytest.mark.parametrize(
    ("text", "score"),
    [
        (f'[Result "13-0"]\n{WIPEOUT}', 64),
        (f'[Result "0-1"]\n{WIPEOUT}', None),
        (f'[Result "*"]\n{WIPEOUT}', 64),
        ('[Result "20-44"]\nf5', -24),
        ('[Black "a"]\nf5 1/2-1/2', 0),
        ('[Result "*"]\nf5', None),
        ("(;GM[Othello]RE[-12.00:r]B[f5];)", -12),
        ("(;GM[Othello]TY[8k]KM[2.5]RE[+1.5]B[f5];)", 4),
        (f"(;GM[othello]PC[Edax]RE[+8]BO[8 {ROWS} O]W[e3];)", -8),
        ("(;GM[2]RE[W+R];B[f5])", None),
        ("(;GM[2]RE[B+6];B[f5])", 6),
    ],
)
def test_results(text, score):
    assert one(text).score == score


def test_white_may_move_first():
    for text in ("(;GM[2];W[e3])", f"(;GM[Othello]BO[8 {ROWS} O]W[e3];)"):
        assert one(text).start.turn is WHITE
    assert one('[FEN "8/8/8/3pP3/3Pp3/8/8/8 w"]\n1. e3') == one("(;GM[2];W[e3])")


def test_a_pgn_game_without_moves_does_not_merge_with_the_next():
    games = formats.parse('[Black "a"]\n\n[Black "b"]\nf5')

    assert [(game.black, game.moves) for game in games] == [("a", ()), ("b", ("f5",))]


def test_sgf_declares_its_own_encoding():
    assert one("(;GM[2]CA[ISO-8859-1]PB[Zoë];B[f5])".encode("latin-1")).black == "Zoë"
    assert one("(;GM[2]CA[ISO-8859-1]PB[Zoë];B[f5])").black == "Zoë"


@pytest.mark.parametrize(
    ("other", "good", "cause"),
    [
        ("(;GM[Othello]TY[10]B[f5];)", "(;GM[Othello]B[f5];)", "10×10"),
        ("(;GM[Othello]TY[8a]B[f5];)", "(;GM[Othello]B[f5];)", "anti-Othello"),
        ("(;GM[2]SZ[6];B[a1])", "(;GM[2];B[f5])", "size '6'"),
        ("(;GM[1];B[aa])", "(;GM[2];B[f5])", "Othello is 2"),
        ('[Variant "anti"]\nf5', '[Variant "xot"]\nf5', "variant 'anti'"),
    ],
)
def test_other_games_are_named_and_the_rest_is_read(other, good, cause):
    notes = []

    assert transcripts(f"{other}\n{good}", warn=notes.append) == ["f5"]
    assert cause in notes[0]
    assert notes[1:] == ["input: skipped 1 of 2 games"]


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("f5", "f5d6a1", "move 3: a1 outflanks nothing for Black"),
        ("f5", "f5 pass", "move 2: White may not pass"),
        ("f5", "f5d6z9", "move 3: 'z9' is not a square"),
        ("f5", WIPEOUT + "a1", "move 10: a1 cannot be played: the game is over"),
        ("f5", PROBLEM[:60], "a board has 64 cells"),
        ("f5", "-" * 64, "the four centre squares"),
        ("f5", f"{PROBLEM} X; A1:+6;", "a1:+6 is not a legal move"),
        ('[Black "a"] f5', '[Black "a"] f5 f5', "move 2: f5 is already taken"),
        ("(;GM[Othello]B[f5];)", "(;GM[Othello]B[f5]B[d6];)", "move 2: B[d6] is out of turn"),
        ("(;GM[Othello]B[f5];)", "(;GM[Othello]B[f5]W[d", "a GGF game is"),
        ("(;GM[2];B[f5])", "(;GM[2];B[f5];W[z9])", "move 2: 'z9' is not a square"),
        ("(;GM[2];B[f5])", "(;GM[2];B[f5];W[d6]", "not sound SGF"),
        ("(;GM[2];B[f5])", "(;GM[2];b[f5])", "the names of SGF properties are in capitals"),
    ],
)
def test_a_corrupt_game_is_placed_and_spoils_no_other(good, bad, cause):
    text, notes = f"{good}\n{bad}\n{good}\n", []

    with pytest.raises(BadInput, match=re.escape(f"input: game 2 (line 2): {cause}")):
        transcripts(text)
    assert transcripts(text, skip_bad=True, warn=notes.append) == ["f5", "f5"]
    assert cause in notes[0]


@pytest.mark.parametrize("format", ["transcript", *WITH_NAMES])
def test_random_games_round_trip_from_any_start(format):
    boards = []
    for seed in range(60):
        whole = random_board(seed, empties=seed % 3)
        cut = seed % 2 * min(seed, len(whole.moves))
        boards.append(Board(f"{whole.at(cut).position()};{''.join(whole.moves[cut:])}"))
    records = [Record.from_board(board) for board in boards]

    again = list(formats.parse(formats.dumps(records, format)))

    assert any(PASS in board.moves for board in boards)
    assert [record.board().moves for record in again] == [board.moves for board in boards]
    assert [record.score for record in again] == [b.outcome() and b.outcome().score for b in boards]
    assert again == records


AWKWARD = [*'[]\\";()%{} \n', "%5D", "%25", "(;GM[2]", '[Black "', ";)", "\x1b[2J"]


@pytest.mark.parametrize("format", WITH_NAMES)
@given(name=st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=8).map("".join))
def test_any_name_survives_and_no_control_character_is_written(format, name):
    game = Record.from_board(Board("f5d6"), black=name, white="w", event=name)
    written = formats.dumps([game, game], format)

    assert list(formats.parse(written)) == [game, game]
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", written.decode())


def test_wthor_layout_and_names(tmp_path):
    game = Record.from_board(Board(WIPEOUT), black="Zoë", white="高梨 a very long family name")
    notes = []
    formats.write([game], tmp_path / "a.wtb", warn=notes.append)

    raw = (tmp_path / "a.wtb").read_bytes()
    assert struct.unpack("<IHH4B3H2B2B", raw[4:26]) == (
        1,
        0,
        0,
        8,
        0,
        0,
        0,
        0,
        1,
        2,
        64,
        64,
        56,
        64,
    )
    assert (tmp_path / "WTHOR.JOU").read_bytes()[36:56] == b"Zo\xeb".ljust(20, b"\0")
    [named], [bare] = formats.read(tmp_path / "a.wtb"), formats.parse(raw)
    assert (named.black, named.white, bare.black) == ("Zoë", "?? a very long fami", "#1")
    assert len(notes) == 1
    assert "WTHOR cannot hold the name '高梨" in notes[0]


def test_a_second_wthor_file_leaves_the_first_ones_names_alone(tmp_path):
    for name in ("a", "b", "a"):
        formats.write([Record.from_board(Board(WIPEOUT), black=name)], tmp_path / f"{name}.wtb")

    assert [next(formats.read(tmp_path / f"{name}.wtb")).black for name in "ab"] == ["a", "b"]


def test_wthor_refuses_what_it_cannot_hold_or_trust():
    raw = formats.dumps([one(WIPEOUT)] * 2, "wthor")

    with pytest.raises(BadInput, match="game 1: WTHOR holds only games from the usual start"):
        formats.dumps([one(PROBLEM)], "wthor")
    with pytest.raises(BadInput, match="size 10"):
        transcripts(raw[:12] + b"\x0a" + raw[13:])
    with pytest.raises(BadInput, match="game 1: move 2: byte 99 is not a square"):
        transcripts(raw[:25] + b"\x63" + raw[26:])
    with pytest.raises(BadInput, match="game 2: the header promises 2 games"):
        transcripts(raw[:-1])


def test_input_is_a_file_standard_input_or_typed(tmp_path, monkeypatch):
    path = tmp_path / "f5 é.txt"
    path.write_text("f5f6\n")
    with path.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        for argument in (str(path), "-", "F5 F6", Board("f5f6").position()):
            assert list(formats.read_boards(argument)) == [Board("f5f6")]
    with pytest.raises(BadInput, match=r"f5\.pgn: No such file"):
        list(formats.read_boards("f5.pgn"))
    with pytest.raises(BadInput, match="'games' is not a file, a game or a position"):
        list(formats.read_boards("games"))


@pytest.mark.parametrize("format", formats.CATALOGUE.formats)
def test_a_damaged_file_gives_legal_games_or_a_clear_error(format):
    games = [Record.from_board(Board(BLACK_MUST_PASS + "c5"), black="a", score=2), one(WIPEOUT)]
    sound = formats.dumps(games, format, warn=lambda _: None)

    records = list(records_of_damaged(formats, sound, AWKWARD))
    assert records
    assert all(record.board().moves == record.moves for record in records)
