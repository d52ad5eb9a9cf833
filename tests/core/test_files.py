"""What every format shares: limits, encodings, and output that is whole or absent."""

import os
import re
import tracemalloc

import pytest

from outflank.core.errors import BadInput
from outflank.core.files import MAX_ENTRY, MAX_SIZE, FileWarning, Source
from outflank.core.game import spec_of
from outflank.othello import formats
from outflank.stratego import Setup
from outflank.stratego import formats as stratego_formats
from tests.othello.games import random_board

GAME = '[Black "Zoë"]\n1. f5 d6\n\n'


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "huge.pgn"
    path.touch()
    os.truncate(path, MAX_SIZE + 1)

    with pytest.raises(BadInput, match=r"huge\.pgn: larger than the limit of 1 GiB"):
        next(formats.read(path))


@pytest.mark.parametrize("start", ["f5", GAME, "(;GM[Othello]", "(;GM[2]"])
def test_an_endless_game_is_refused(start):
    with pytest.raises(BadInput, match="over the limit of 1,048,576 characters"):
        list(formats.parse(start + "x" * 2 * MAX_ENTRY))


@pytest.mark.parametrize("format", ["transcript", "pgn", "ggf", "sgf", "wthor"])
@pytest.mark.slow
def test_memory_does_not_grow_with_the_file(tmp_path, format):
    [game] = formats.parse(f'[Site "{"x" * 200}"]\nf5d6c5f6e7f4g5e6e3')

    def peak(games):
        formats.write([game] * games, tmp_path / "games", format, warn=lambda _: None)
        tracemalloc.start()
        try:
            assert sum(1 for _ in formats.read(tmp_path / "games")) == games
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(4200) < peak(2100) + 100_000  # keeping the records would take 2 MB


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("format", ["pgn", "ggf", "sgf"])
def test_usual_encodings_need_no_option_wherever_the_first_accent_is(format, encoding):
    plain, named = formats.parse('[Black "a"]\nf5\n[Black "Zoë “€” Müller"]\nf5')
    text = formats.dumps([plain] * 700 + [named] * 700, format).decode().replace("CA[UTF-8]", "")
    data = ("\ufeff" * (encoding == "utf-16-be") + text).encode(encoding)

    assert list(formats.parse(data)) == [plain] * 700 + [named] * 700


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_across_two_blocks_does_not_change_the_encoding(encoding, shift):
    name = "x" * shift + "😀" * 9000

    assert next(formats.parse(f'[Black "{name}"] f5'.encode(encoding))).black == name


def test_a_named_or_declared_encoding_wins():
    japanese = GAME.replace("Zoë", "高梨　表").encode("shift-jis")
    declared = "(;GM[2]CA[Shift_JIS]PB[表];B[f5])".encode("shift-jis")

    with pytest.raises(BadInput, match="not UTF-8 text: save it as UTF-8, or name its encoding"):
        list(formats.parse(japanese))
    assert next(formats.parse(japanese, encoding="shift-jis")).black == "高梨　表"
    assert next(formats.parse(GAME.encode(), encoding="cp1252")).black == "ZoÃ«"
    assert [it.black for it in formats.parse(declared + "(;GM[2]PB[Zoë])".encode())] == [
        "表",
        "Zoë",
    ]


def test_files_joined_with_their_byte_order_marks():
    for text in (GAME, "f5d6\r\n"):
        assert len(list(formats.parse(text.encode("utf-8-sig") * 3))) == 3


@pytest.mark.parametrize("text", ["", "\r\n \n", "% nothing"])
def test_an_empty_file_is_an_error(text):
    with pytest.raises(BadInput, match="holds no game or position"):
        list(formats.parse(text))


def test_skipping_is_never_silent():
    with pytest.warns(FileWarning) as caught:
        list(formats.parse("f5a1", skip_bad=True))

    assert "skipped game 1 (line 1): move 2" in str(caught[0].message)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.pgn"
    path.write_text("old")

    with pytest.raises(BadInput, match="game 2"):
        formats.write(formats.parse("f5\nf5a1"), path)

    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.pgn", "old")]


def test_a_file_can_be_converted_onto_itself(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("F5 D6\nF5 F6\n")

    assert formats.write(formats.read(path), path) == 2
    assert path.read_text() == "f5d6\nf5f6\n"


@pytest.mark.parametrize(
    ("text", "format", "skip_bad", "loss"),
    [
        (GAME, "transcript", False, "transcript cannot hold players' names"),
        ("f5 {good} d6", "ggf", False, "ggf cannot hold comments"),
        ("f5\nf5a1\n", "transcript", True, "game 2 .line 2.: move 2"),
        ("f5a1\n", "transcript", True, "game 1 .line 1.: move 2"),
        ('[Variant "anti"]\nf5\n' + GAME, "pgn", False, "the variant 'anti'"),
        ("Club night\n" + GAME, "pgn", False, "passed over line 1, 'Club night'"),
        ('[FEN "8/8/8/3pP3/3Pp3/8/8/8 w"]\n*\n' + GAME, "wthor", True, "usual start"),
        ('{"position": {"moves": []}, "rating": 3}', "pgn", False, "cannot write all that quest"),
    ],
)
def test_converting_a_file_onto_itself_refuses_any_loss(tmp_path, text, format, skip_bad, loss):
    path, link = tmp_path / "games", tmp_path / "link"
    path.write_text(text)
    link.symlink_to(path)

    with pytest.raises(BadInput, match=loss):
        formats.write(formats.read(link, skip_bad=skip_bad), path, format, skip_bad=skip_bad)
    assert path.read_text() == text


def test_one_warning_names_all_that_a_format_cannot_hold():
    text = '[Site "x"]\n[Round "1"]\nf5 {a} d6 (f6) 0-1\n' + GAME * 3
    notes = []
    formats.dumps(formats.parse(text), "transcript", warn=notes.append)

    assert notes == [
        "transcript cannot hold results, comments, variations, players' names, the tags Site, Round"
    ]


def test_skipped_games_are_counted_and_the_stream_shows_progress():
    source, skips = Source.of("f5\nf5a1\nf5f5\nd3\n", "games"), []
    records = formats.CATALOGUE.records(
        source, skip_bad=True, warn=lambda _: None, on_skip=lambda: skips.append(1)
    )

    assert (len(list(records)), len(skips), source.stream.tell()) == (2, 2, source.size)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (GAME, "othello"),
        ("F5F6E6F4", "othello"),
        ("My games\n\nf5d6", "othello"),
        ("." * 27 + "WB......BW" + "." * 27, "othello"),
        ("B64BF33B4B33B4725B2378MS9587652265222624", "stratego"),
        (f"My army\n\n{Setup.generate(1, 'duel')}", "stratego"),
        ('[Event "a"]\n[Game "Stratego"]\n', "stratego"),
    ],
)
def test_the_game_is_told_by_the_content(text, game):
    source = Source.of(text.encode("utf-16"), "file")

    assert (spec_of(source).name, source.stream.tell()) == (game, 0)


@pytest.mark.parametrize("format", ["pgn", "numbered moves"])
def test_moves_that_look_like_an_army_are_still_othello(format):
    games = [formats.Record.from_board(random_board(seed, 0)) for seed in range(20)]
    text = formats.dumps(games, "pgn").decode()
    text = text if format == "pgn" else re.sub(r"\[.*\]\n", "", text)

    assert stratego_formats.CATALOGUE.recognise(text[:8192])
    assert spec_of(source := Source.of(text, "games")).name == "othello"
    assert list(formats.CATALOGUE.records(source)) == games
