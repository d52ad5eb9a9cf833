import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from dataclasses import replace

import pytest

from outflank import othello
from outflank.core.record import Reason, Result
from outflank.othello.formats import Record
from outflank.store import (
    Conflict,
    Library,
    NotFound,
    Origin,
    SavedGame,
    Seat,
    Session,
    Stint,
    Store,
    StoreError,
)
from outflank.store.database import default_path
from outflank.store.schema import SCHEMA_VERSION
from tests.processes import wait_until

SEATS = Seat("Zoë'; DROP TABLE games; --"), Seat("Greedy", "greedy", 0.5)
RECORD = Record.of(othello.Board("f5d6"), players=(SEATS[0].name, "Greedy"))
GAME = SavedGame(RECORD, Origin.PLAYED, Session(SEATS, 1), (Stint(1, 1, SEATS[1]),), seed=2**61)


@pytest.fixture
def resting(tmp_path):
    return Store(tmp_path / "my gämes #1%20" / "games.sqlite")


@pytest.fixture(params=["at rest", "in use"])
def store(request, resting):
    with resting.in_use() if request.param == "in use" else nullcontext():
        yield resting


def execute(store, statement):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_a_game_comes_back_as_it_was_saved(store):
    added = store.add(GAME)
    saved = store.save(replace(added, record=replace(RECORD, result=Result(None, Reason.AGREED))))

    assert added == replace(GAME, id=added.id, updated=added.updated)
    assert Store(store.path).load(added.id) == saved


def test_a_change_to_an_older_copy_is_refused(store):
    added = store.add(GAME)
    first = store.save(replace(added, seed=1))

    with pytest.raises(Conflict):
        store.save(replace(added, seed=2))
    assert store.load(added.id) == first


def test_racing_writers_lose_no_accepted_change(store):
    added = store.add(GAME)

    def append(number):
        with suppress(Conflict):
            game = store.load(added.id)
            store.save(replace(game, record=replace(RECORD, event=f"{game.record.event} {number}")))
            return str(number)

    with ThreadPoolExecutor(6) as pool:
        accepted = set(pool.map(append, range(60))) - {None}

    assert accepted
    assert sorted(store.load(added.id).record.event.split()) == sorted(accepted)


def test_a_deleted_games_id_is_never_given_again(store):
    first = store.add(GAME)
    store.delete(first.id)
    store.add(GAME)

    with pytest.raises(NotFound):
        store.load(first.id)
    with pytest.raises(Conflict):
        store.save(first)


def test_a_setup_is_never_overwritten_by_its_name(store):
    kept, other_army = (store.add_setup("Fort", army, "first") for army in ("classic", "duel"))

    with pytest.raises(Conflict, match="already have a setup called 'Fort'"):
        store.add_setup("Fort", "classic", "second")
    store.delete_setup(other_army.id)
    assert store.setups() == [kept]


def test_a_read_only_store_can_be_read_and_says_why_it_cannot_be_written(resting):
    added = resting.add(GAME)
    with resting.path.open("r+b") as file:  # permissions would not bind root, and this does
        file.seek(18)
        file.write(b"\x03")

    with resting.in_use():
        with pytest.raises(StoreError, match="is read-only"):
            resting.save(added)
        assert resting.load(added.id) == added


def test_after_use_the_store_is_one_file_that_needs_no_log(resting):
    with resting.in_use():
        added = resting.add(GAME)
        assert resting.path.with_name("games.sqlite-wal").exists()

    assert list(resting.path.parent.iterdir()) == [resting.path]
    assert resting.path.read_bytes()[18:20] == b"\1\1"  # SQLite's mark for the rollback journal
    assert resting.load(added.id) == added


def test_the_log_of_a_killed_server_is_dropped_by_the_next_one(resting):
    execute(resting, "PRAGMA journal_mode = WAL")

    with resting.in_use():
        assert resting.path.read_bytes()[18:20] == b"\1\1"


def test_a_copy_of_the_one_file_in_a_lull_has_every_game(resting, tmp_path):
    with resting.in_use():
        added = resting.add(GAME)
        wait_until(lambda: resting.path.with_name("games.sqlite-wal").stat().st_size == 0)
        copy = shutil.copyfile(resting.path, tmp_path / "copy.sqlite")

        assert Store(copy).load(added.id) == added


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved there")
def test_a_store_that_is_moved_aside_while_in_use_is_started_afresh(resting, tmp_path):
    with resting.in_use():
        resting.add(GAME)
        resting.path.rename(tmp_path / "aside.sqlite")
        added = resting.add(replace(GAME, seed=2))

        assert (Library.of(resting).count(), resting.load(added.id)) == (1, added)
    assert Store(resting.path).load(added.id) == added


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (f"PRAGMA user_version = {SCHEMA_VERSION + 1}", "written by a newer outflank"),
        ("PRAGMA application_id = 7", "another program's database"),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_refused_untouched(store, statement, message):
    execute(store, statement)
    before = store.path.read_bytes()

    with pytest.raises(StoreError, match=message):
        store.add(GAME)
    assert store.path.read_bytes() == before


@pytest.mark.parametrize("keep", [0, 100, 5000])
def test_a_damaged_file_is_refused_untouched(resting, keep):
    resting.add(GAME)
    content = resting.path.read_bytes()
    damaged = content[:keep].ljust(len(content), b"\xa5")
    resting.path.write_bytes(damaged)

    with pytest.raises(StoreError, match="is damaged"):
        Store(resting.path).load(1)
    assert resting.path.read_bytes() == damaged


def test_a_damaged_row_spoils_no_other_game(store):
    spoilt, sound = store.add(GAME), store.add(GAME)
    execute(store, f"UPDATE games SET session = '[{{' WHERE id = {spoilt.id}")

    with pytest.raises(StoreError, match="is damaged"):
        store.load(spoilt.id)
    assert store.load(sound.id) == sound


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(StoreError, match=r"cannot make .*OUTFLANK_HOME"):
        Store(tmp_path / "file" / "home" / "games.sqlite")


def test_outflank_home_places_the_store(monkeypatch, tmp_path):
    monkeypatch.setenv("OUTFLANK_HOME", str(tmp_path))

    assert default_path().parent == tmp_path
