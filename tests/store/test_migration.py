"""Every later version must open what version 1 wrote. Never remake the files in `version-1`."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from outflank import othello
from outflank.core.record import Reason, Result
from outflank.store import Filter, Library, Origin, SavedGame, Seat, Store

CLUB, WTHOR = "665907395747327b002a", "27344c2d464cbdd7dbee"

KILLED_AT_A_WRITE = """
import os, sys
from outflank.store import Library, rows
write, left = rows.write, int(sys.argv[2])
def fatal(database, games):
    global left
    database.execute("PRAGMA cache_size = 1")  # so that changes reach the file before the commit
    write(database, games)
    if not (left := left - 1):
        os._exit(9)
rows.write = fatal
Library(sys.argv[1])
"""


@pytest.fixture
def path(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("version-1"), tmp_path / "home")
    return folder / "games.sqlite"


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_games_keep_their_ids_moves_times_and_seeds(path):
    old = execute(path, "SELECT id, moves, updated, seed, revision FROM games")
    store = Store(path)

    for number, moves, *rest in old:
        saved = store.load(number)
        assert " ".join(map(str, saved.record.moves)) == moves
        assert [saved.updated, saved.seed, saved.revision] == rest
    assert [setup.name for setup in store.setups()] == ["Fort"]
    assert store.add(SavedGame(saved.record)).id > 12  # which was deleted


def test_each_row_becomes_a_record_and_a_session(path):
    store, library = Store(path), Library(path)
    undone, looked_at, no_score, scored, bare, continued, resigned = map(store.load, range(1, 8))

    assert (undone.session.ply, undone.seats) == (2, (Seat("You"), Seat("Greedy", "greedy")))
    assert (looked_at.session, looked_at.seats[1].player) == (None, "random")
    assert (no_score.record.event, no_score.record.tags) == ("Club", {"Round": "3"})
    assert (bare.record.players, bare.session, bare.origin) == (("", ""), None, Origin.IMPORTED)
    assert (continued.record.players, continued.origin) == (("Cy", "Di"), Origin.EDITED)
    assert (store.load(8).viewer, store.load(10).record.players) == (0, ("Ann", "Bob"))
    assert [it.record.result for it in (looked_at, no_score, scored, resigned)] == [
        Result(0, Reason.BOTH_STUCK, (64, 0)),
        Result(1),
        Result(1, score=(29, 35)),
        Result(0, Reason.RESIGNED),
    ]
    assert [it.words for it in library.listings([9, 10])] == [
        "Red wins: Blue resigned",
        "Draw: both sides agreed",
    ]
    assert sorted(game.id for game in library.games(Filter(mine=True))) == [1, 2, 7, 8, 9]
    assert (store.in_progress("othello"), store.in_progress("stratego")) == (1, 8)


def test_the_explorers_collections_become_batches_and_each_game_counts_once(path):
    library = Library(path)

    def batch(code):
        return [(it.players, it.score) for it in library.records(Filter(batch=code))]

    assert {it.id: it.name for it in library.batches()}.items() > {
        (CLUB, "club.pgn"),
        (WTHOR, "WTH_1985.wtb"),
    }
    assert batch(CLUB) == [(("Zoë", "Ada"), None), (("Ada", "Bob"), 64), (("Bob", "Cy"), -24)]
    assert batch(WTHOR) == [(("#1", "#2"), 64), (("#2", "#3"), 64)]
    assert library.explore(othello.Board("f5d6c3d3")).examples == [3]


@pytest.mark.parametrize("writes", [1, 3])
@pytest.mark.slow
def test_a_kill_half_way_leaves_version_1_to_be_upgraded_again(path, tmp_path, writes):
    untouched = shutil.copytree(path.parent, tmp_path / "untouched") / path.name
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_WRITE, path, str(writes)])

    assert (killed.returncode, execute(path, "PRAGMA user_version")) == (9, [(1,)])
    assert execute(path, "SELECT * FROM games") == execute(untouched, "SELECT * FROM games")
    assert list(Library(path).records()) == list(Library(untouched).records())


def test_an_import_that_was_played_on_outlasts_its_batch(path):
    execute(path, "UPDATE games SET revision = 1 WHERE id = 10")
    library = Library(path)
    library.remove_batch("earlier")

    assert [game.id for game in library.listings(range(3, 12))] == [3, 6, 7, 8, 9, 10]


def test_what_cannot_be_read_is_kept_and_spoils_nothing_else(path):
    execute(path, "UPDATE games SET seats = '[{' WHERE id = 2")
    (file := path.parent / "explorer" / f"{WTHOR}.npz").write_bytes(file.read_bytes()[:500])
    library = Library(path)

    assert library.count() == 12
    assert f"{WTHOR}.npz was damaged: import its games again" in [
        it.name for it in library.batches()
    ]
    assert execute(path, "SELECT id FROM unreadable_games") == [(2,)]
