import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from dataclasses import replace

import pytest

from outflank.store import Conflict, NotFound, Result, SavedGame, Seat, Store, StoreError
from outflank.store.database import default_path
from outflank.store.schema import SCHEMA_VERSION
from tests.processes import wait_until

SEATS = Seat("Zoë'; DROP TABLE games; --"), Seat("Greedy", "greedy", 0.5)
GAME = SavedGame(game="othello", start="start", seats=SEATS, seed=2**61, moves=("f5", "d6"), ply=1)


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
    saved = store.save(replace(added, ply=2, result=Result(None, "agreed")))

    assert added == replace(GAME, id=added.id)
    assert Store(store.path).load(added.id) == saved


def test_a_change_to_an_older_copy_is_refused(store):
    added = store.add(GAME)
    first = store.save(replace(added, moves=("f5", "f6")))

    with pytest.raises(Conflict):
        store.save(replace(added, moves=("f5", "f4")))
    assert store.load(added.id) == first


def test_racing_writers_lose_no_accepted_change(store):
    added = store.add(replace(GAME, moves=()))

    def append(number):
        with suppress(Conflict):
            game = store.load(added.id)
            store.save(replace(game, moves=(*game.moves, str(number))))
            return str(number)

    with ThreadPoolExecutor(6) as pool:
        accepted = set(pool.map(append, range(60))) - {None}

    assert accepted
    assert sorted(store.load(added.id).moves) == sorted(accepted)


def test_many_games_are_added_all_or_none(store):
    def games():
        yield GAME
        raise ValueError("the second is corrupt")

    with pytest.raises(ValueError, match="corrupt"):
        store.add_all(games())
    assert store.count() == 0


def test_a_deleted_games_id_is_never_given_again(store):
    first = store.add(GAME)
    store.delete(first.id)
    store.add(GAME)

    with pytest.raises(NotFound):
        store.load(first.id)
    with pytest.raises(Conflict):
        store.save(first)


def test_ten_thousand_games_are_listed_last_played_first(store):
    ids = store.add_all(replace(GAME, game=("othello", "stratego")[n % 2]) for n in range(10_000))
    store.save(store.load(ids[6]))

    assert (store.count(), store.count("stratego")) == (10_000, 5_000)
    assert [game.id for game in store.recent(limit=2)] == [ids[6], ids[-1]]
    assert [game.id for game in store.recent("stratego", limit=9, offset=4_999)] == [ids[1]]


def test_a_setup_is_never_overwritten_by_its_name(store):
    kept, other_army = store.add_setups([("Fort", "classic", "first"), ("Fort", "duel", "second")])

    with pytest.raises(Conflict, match="already have a setup called 'Fort'"):
        store.add_setups([("Moat", "classic", "third"), ("Fort", "classic", "fourth")])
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
        resting.add_all([GAME, GAME])
        resting.path.rename(tmp_path / "aside.sqlite")
        added = resting.add(replace(GAME, ply=2))

        assert (resting.count(), resting.load(added.id)) == (1, added)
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
    resting.add_all([GAME] * 200)
    content = resting.path.read_bytes()
    damaged = content[:keep].ljust(len(content), b"\xa5")
    resting.path.write_bytes(damaged)

    with pytest.raises(StoreError, match="is damaged"):
        Store(resting.path).load(1)
    assert resting.path.read_bytes() == damaged


def test_a_damaged_row_spoils_no_other_game(store):
    spoilt, sound = store.add(GAME), store.add(GAME)
    execute(store, f"UPDATE games SET seats = '[{{' WHERE id = {spoilt.id}")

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
