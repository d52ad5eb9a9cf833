import pytest

from outflank import BadInput, othello
from outflank.othello import Board, openings
from outflank.othello.formats import Record
from outflank.store import Library
from tests.othello.games import BLACK_MUST_PASS, random_board

TIGER = "f5d6c3d3c4"


def test_every_name_is_found_in_every_image_and_leads_back_to_its_moves():
    for name, moves in openings.named_openings().items():
        assert {openings.name_of(Board(moves).transformed(way)) for way in range(8)} == {name}
        assert openings.line_of(name).transcript() == moves


def test_a_name_belongs_to_the_position_and_lasts_until_the_next():
    assert Board("f5d6c4d3c3") == Board(TIGER)
    assert openings.name_of(Board("f5d6c4d3c3")) == openings.name_of(Board(f"{TIGER}b5")) == "Tiger"
    assert openings.name_of(Board(Board(TIGER).position())) == "Tiger"
    assert openings.names_along(Record.of(Board(f"{TIGER}f4f6"))) == [
        (2, "Perpendicular Opening"),
        (5, "Tiger"),
        (7, "Stephenson"),
    ]
    assert openings.name_of(Board("f5")) is None


def test_names_agree_with_a_comparison_of_every_position():
    named = {
        Board(moves).transformed(way).position(): name
        for name, moves in openings.named_openings().items()
        for way in range(8)
    }
    games = [random_board(seed, 30) for seed in range(100)] + [Board(f"{BLACK_MUST_PASS}c5")]
    for game in games:
        positions = (game.at(ply).position() for ply in range(len(game.moves) + 1))
        expected = [(ply, named[it]) for ply, it in enumerate(positions) if it in named]
        assert openings.names_along(game) == expected


def test_an_opening_is_found_by_any_of_its_names_or_by_its_moves():
    assert openings.line_of(" tiger ") == openings.line_of("F5 D6 C3 D3 C4") == Board(TIGER)
    assert openings.line_of("Tobidashi") == openings.line_of("Heath")
    assert openings.line_of("diagonal") == Board("f5f6")
    with pytest.raises(BadInput, match=r"no opening is called 'Tigre': did you mean Tiger\?"):
        openings.line_of("Tigre")
    with pytest.raises(BadInput, match="move 2"):
        openings.line_of("f5a1")


def test_the_list_of_games_names_their_openings(tmp_path):
    (tmp_path / "games.txt").write_text(f"f5\n{TIGER}b5\n")
    library = Library(tmp_path / "games.sqlite")
    library.import_file(tmp_path / "games.txt")
    assert {it.moves: it.as_json()["opening"] for it in library.games()} == {1: None, 6: "Tiger"}


def test_a_held_bot_keeps_to_its_line_in_any_image_until_its_opponent_leaves_it():
    line = openings.HeldLine("Stephenson")
    bot = openings.Held(othello.player("greedy", seed=1), line)
    assert bot.choose(Board()).move == "f5"
    assert bot.choose(Board("c4e3f6")).move == "e6"
    assert bot.choose(Board("f5f6")).nodes > 0
    assert line.move(line.board) is None
    games = "c4e3f6e6", "c4e3f5e6", "f5d6c3d3c4f4f6f3e6"
    assert [line.given(Board(game)) for game in games] == [4, 2, 7]
    with pytest.raises(BadInput, match="at least one move"):
        openings.HeldLine("")


def test_a_game_starts_from_a_list_of_ones_own(tmp_path):
    (tmp_path / "xot.txt").write_text("f5d6c4d3c2b3b4b5\nf5f4g3g6f3g4e3e2\n")
    lines = openings.read_openings(tmp_path / "xot.txt")
    drawn = {openings.random_opening(seed, among=lines).transcript() for seed in range(20)}
    assert drawn == {"f5d6c4d3c2b3b4b5", "f5f4g3g6f3g4e3e2"}
    with pytest.raises(BadInput, match="among must be a list"):
        openings.random_opening(among="xot.txt")
