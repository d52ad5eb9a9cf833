"""What every format shares: limits, encodings, and output that is whole or absent."""

import os
import tracemalloc

import pytest

from outflank.core.errors import BadInput
from outflank.core.files import MAX_ENTRY, MAX_SIZE, FileWarning
from outflank.othello import formats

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
def test_memory_does_not_grow_with_the_file(tmp_path, format):
    [game] = formats.parse(f'[Site "{"x" * 200}"]\nf5d6c5f6e7f4g5e6e3')

    def peak(games):
        formats.write([game] * games, tmp_path / "games", format)
        tracemalloc.start()
        try:
            assert sum(1 for _ in formats.read(tmp_path / "games")) == games
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(4200) < peak(2100) + 20_000


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_read_when_named_and_never_guessed(encoding):
    with pytest.raises(BadInput, match="not UTF-8 text: save it as UTF-8, or name its encoding"):
        list(formats.parse(GAME.encode(encoding)))
    assert next(formats.parse(GAME.encode(encoding), encoding=encoding)).black == "Zoë"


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
