"""A game counts once, whatever file it comes from, and an import can be undone."""

import shutil
from dataclasses import replace

import pytest

from outflank import BadInput, othello
from outflank.core.record import Reason, Result
from outflank.othello import formats
from outflank.store import Filter, NotFound, Origin, Store
from outflank.store.imports import batches, importer
from tests.othello.games import random_board
from tests.store.games import WIPE_OUT, counts, pgn

LONG_NAME = "Bernard-Guelle Thierry"


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (pgn("Ada", "Bob", Date="1985"), pgn("Ada", "Bob", Date="1985.03.02"), True),
        (pgn("Ada", "Bob", Event="Paris Open"), pgn("Ada", "Bob", Event="Open de Paris"), True),
        (pgn("Müller Zoë", "Bob"), pgn("zoe MULLER", "Bob"), True),
        (pgn("Ada", "Bob", Date="1985"), pgn("???", "#280"), True),
        (pgn("Ada", "Bob"), "F5 D6 C3", True),
        (pgn(LONG_NAME, "Bob"), pgn(LONG_NAME[:19], "Bob"), True),
        (pgn("Ada", "Bob", "f5f6d3g5h5h4f7h6"), pgn("Ada", "Bob", "f5f6d3g5h5h4f7h6 pass"), True),
        (pgn("Ada", "Bob", Date="1985"), pgn("Ada", "Bob", Date="1986"), False),
        (pgn("Ada", "Bob"), pgn("Bob", "Ada"), False),
        (pgn("Ada", "Bob"), pgn("Ada", "Cy"), False),
        (pgn("#1", "#2"), pgn("#1", "#3"), False),
        (pgn(LONG_NAME, "Bob"), pgn(LONG_NAME[:-1] + "i", "Bob"), False),
        (pgn("Ada", "Bob"), pgn("Ada", "Bob", "f5 d6 c3 d3"), False),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_same_game_has_no_conflict_in_players_or_year(add, first, second, same, order):
    earlier, later = (first, second)[::order]
    add(earlier)

    assert counts(add(later)) == ((0, 1, 0) if same else (1, 0, 0))


def test_an_unknown_player_matches_only_where_one_candidate_remains(add):
    add(pgn("Ada", "Bob") + pgn("Ada", "Cy"))

    assert counts(add(pgn("???", "Cy"))) == (0, 1, 0)
    assert counts(add(pgn("Ada", "???"))) == (1, 0, 0)
    assert counts(add(pgn("Ada", "?"))) == (0, 1, 0)


def test_a_known_game_gains_what_is_new_and_loses_nothing(library, add):
    add(pgn(LONG_NAME[:19], "#7", Date="1985", Round="2", Result="0-1"))
    first = add(pgn(LONG_NAME, "Bob", Date="1985.03.02", Event="Cup", Round="9", Result="20-44"))
    add("f5d6c3")
    record = library.record(first.first)

    assert (record.players, record.event, record.date) == ((LONG_NAME, "Bob"), "Cup", "1985.03.02")
    assert (record.tags, record.score, library.count()) == ({"Round": "2"}, -24, 1)


def test_comments_and_variations_of_two_files_are_joined_once(library, add):
    one, other = "f5 {Usual} d6 (f6 e6) c3", "f5 d6 (f4) (f6 c4) c3 {Tiger}"
    for moves in (one, other, one, other):
        line = library.record(add(pgn("Ada", "Bob", moves)).first).line

    assert [line.note(at).comment for at in range(3)] == ["Usual", "", "Tiger"]
    assert [each.moves for each in line.lines()] == [
        ("f5", "d6", "c3"),
        ("f6", "e6"),
        ("c4",),
        ("f4",),
    ]


def test_a_conflicting_result_is_reported_and_the_stored_one_kept(library, add):
    add(pgn("Ada", "Bob", Result="40-24"))
    again = add(pgn("Ada", "Bob", Result="0-1"), "other.pgn")

    assert (counts(again), again.conflicts) == ((0, 1, 0), [1])
    assert "other.pgn: its result conflicts with the library's for game 1" in add.warnings[0]
    assert library.record(1).result == Result(0, Reason.UNKNOWN, (40, 24))


@pytest.mark.parametrize("format", ["pgn", "sgf", "ggf", "transcript", "wthor"])
def test_an_export_in_any_format_adds_nothing(library, add, tmp_path, format):
    boards = (random_board(seed, 0) for seed in range(20))
    games = [
        formats.Record.from_board(it, black="Zoë", white=LONG_NAME, date="1999") for it in boards
    ]
    add(formats.dumps(games, "pgn"))
    library.export(file := tmp_path / "out.wtb", format, warn=add.warnings.append)

    assert counts(library.import_file(file)) == (0, 20, 0)
    assert list(library.records()) == games


@pytest.mark.parametrize("other", ["03/02/85", "1985.11.30 10:00", "1985", "????.??.??"])
def test_a_date_is_never_replaced(library, add, other):
    add(pgn("Ada", Date="1985.03.02"))

    assert (add(pgn("Ada", Date=other)).known, library.record(1).date) == (1, "1985.03.02")


def test_a_file_that_is_imported_again_adds_nothing_whatever_happened_since(library, add):
    files = pgn("Jon", "Bob"), "f5d6c3", pgn("Cy", "Di"), pgn("Eve", moves="f5")
    assert [add(file).added for file in files] == [1, 0, 1, 1]
    library.edit(1, players=["John", "Bob"])
    store = Store(library.path)
    played_on = formats.Record.from_board(othello.Board("f5f6"), black="Eve")
    store.save(replace(store.load(3), record=played_on, origin=Origin.EDITED))
    before = list(library.records())

    assert [add(file).known for file in files] == [1, 1, 1, 1]
    assert list(library.records()) == before


def test_a_file_that_is_read_again_in_its_true_encoding_replaces_its_garbled_self(
    library, tmp_path
):
    (file := tmp_path / "club.pgn").write_bytes(pgn("Иванов").encode("cp1251"))
    for encoding in (None, "cp1251", None):
        library.import_file(file, encoding=encoding)

    assert [record.black for record in library.records()] == ["Иванов"]


def test_corrupt_games_are_named_and_the_rest_is_imported(library, add):
    imported = add(pgn("Ada") + pgn("Bob", moves="f5 a1") + pgn("Cy"), "club.pgn")

    assert (counts(imported), library.count()) == ((2, 0, 1), 2)
    assert "club.pgn: skipped game 2" in add.warnings[0]


def test_games_are_matched_across_the_transactions_of_one_file(library, add, monkeypatch):
    monkeypatch.setattr(importer, "_CHUNK_GAMES", 2)

    assert counts(add("".join(pgn(name, "Bob") for name in "ABCABDA"))) == (4, 3, 0)
    assert [batch.games for batch in library.batches()] == [4]


def test_a_full_library_refuses_more(library, add, monkeypatch):
    monkeypatch.setattr(batches, "MAX_GAMES", 2)
    add(pgn("Ada") + pgn("Bob"))

    with pytest.raises(BadInput, match="at most 2 games"):
        add(pgn("Cy"))
    assert (counts(add(pgn("Ada"))), library.count()) == ((0, 1, 0), 2)


def test_removing_a_batch_spares_what_another_or_an_edit_claims(library, add):
    both = add(pgn("Ada") + pgn("Bob") + pgn("Cy"), "all.pgn")
    add(pgn("Ada") + pgn("Bob") + pgn("Cy"), "the same file.pgn")
    other = add(pgn("Bob"), "one.pgn")
    library.edit(3, event="Mine now")

    assert [(it.name, it.games) for it in library.batches()] == [("one.pgn", 1), ("all.pgn", 3)]
    assert library.remove_batch(both.batch) == 1
    assert [game.players[0] for game in library.games()] == ["Cy", "Bob"]
    assert library.remove_batch(other.batch) == 1
    with pytest.raises(NotFound, match="no import"):
        library.remove_batch(other.batch)


@pytest.fixture
def archive(tmp_path):
    """A folder with two years and their name files. In one year, two games have the same moves."""
    (folder := tmp_path / "archive").mkdir()
    games = [("Ada", "Bob", "1985"), ("Cy", "Di", "1985"), ("Bob", "Ada", "1986")]
    board = othello.Board(WIPE_OUT)
    records = [
        formats.Record.from_board(board, black=a, white=b, date=y, event="Cup") for a, b, y in games
    ]
    for year in (records[:2], records[2:]):
        formats.write(year, folder / "next.wtb")
        (folder / "next.wtb").rename(tmp_path / f"WTH_{year[0].date}.wtb")
    for file in tmp_path.glob("*.wtb"):
        shutil.copy(file, folder)
    return folder


def players(library):
    return [" v ".join(record.players) for record in library.records()]


def test_name_files_are_remembered_for_games_that_come_without_them(library, archive):
    library.import_file(archive / "WTH_1985.wtb")

    assert counts(library.import_file(archive.parent / "WTH_1985.wtb")) == (0, 2, 0)
    library.import_file(archive.parent / "WTH_1986.wtb")
    assert players(library) == ["Ada v Bob", "Cy v Di", "Bob v Ada"]


def test_name_files_that_come_later_name_the_numbered_games(library, archive):
    library.import_file(archive.parent / "WTH_1985.wtb")
    assert players(library) == ["#1 v #2", "#3 v #4"]

    assert counts(library.import_file(archive / "WTH_1985.wtb")) == (0, 2, 0)
    assert players(library) == ["Ada v Bob", "Cy v Di"]
    assert library.count(Filter(event="cup")) == 2


def test_a_list_that_is_too_short_for_a_file_names_nobody_in_it(library, archive, tmp_path):
    (club := tmp_path / "club").mkdir()
    formats.write([formats.Record.from_board(othello.Board(WIPE_OUT), black="Eve")], club / "a.wtb")
    library.import_file(club / "WTHOR.JOU")
    library.import_file(archive.parent / "WTH_1985.wtb")

    assert players(library) == ["#1 v #2", "#3 v #4"]


def test_a_file_with_its_own_numbers_never_gets_the_names_of_a_longer_list(
    library, archive, tmp_path
):
    (club := tmp_path / "club").mkdir()
    game = formats.Record.from_board(othello.Board("f5"), black="Eve", white="Flo", score=2)
    formats.write([game], club / "a.wtb")
    alone = (club / "a.wtb").rename(tmp_path / "a.wtb")
    for file in (alone, archive / "WTHOR.JOU", alone):
        library.import_file(file)

    assert players(library) == ["#1 v #2"]


@pytest.mark.parametrize("named", [["Cy Di"], ["Ada Bob", "Cy Di"]])
@pytest.mark.parametrize("order", [1, -1])
def test_numbered_games_with_the_same_moves_are_neither_lost_nor_doubled(
    library, archive, named, order
):
    text = "".join(pgn(*names.split(), WIPE_OUT, Date="1985") for names in named)
    (file := archive / "some.pgn").write_text(text)
    for each in (*(file, archive.parent / "WTH_1985.wtb")[::order], archive / "WTHOR.JOU"):
        library.import_file(each)

    assert sorted(players(library)) == ["Ada v Bob", "Cy v Di"]
    assert sorted(batch.games for batch in library.batches()) == [len(named), 2]


def test_the_public_archive_has_no_game_twice_and_its_pgn_adds_none(library, data):
    with library.in_use():
        added = [library.import_file(it).added for it in data.glob("othello/wthor/WTH_*.wtb")]

    assert sum(added) == 129_259
    assert counts(library.import_file(data / "othello/pgn/WTH_1985.pgn")) == (0, 954, 0)
    total = library.explore(othello.Board()).total
    assert (total.wins, total.losses, total.draws) == (58_666, 63_089, 7_504)
