"""Reviews are kept for as long as they are true of their game."""

from dataclasses import replace

import pytest

from outflank import Control
from outflank.core.record import Line
from outflank.othello import Board
from outflank.othello.formats import Record
from outflank.store import Library, Quality, SavedGame, Store
from tests.othello.games import random_board


@pytest.fixture
def store(library):
    return Store(library.path)


@pytest.fixture
def saved(store):
    """The last few moves of a game, which are quick to review at any quality."""
    return store.add(SavedGame(Record.of(random_board(1, 0), given=52)))


def test_a_review_is_made_once_and_a_better_one_replaces_it(library, saved):
    heard = []
    quick = library.review(saved.id, Quality.QUICK, on_verdict=heard.append)
    assert [each.ply for each in quick.verdicts] == sorted(each.ply for each in heard)
    assert quick.verdicts[0].ply == 52
    assert Library(library.path).reviews([saved.id, 99]) == {saved.id: quick}

    full = library.review(saved.id)
    assert full.quality is Quality.FULL
    assert library.review(saved.id, Quality.QUICK, on_verdict=pytest.fail) == full


def test_a_quick_review_that_ends_late_leaves_the_better_one(library, saved):
    library.review(saved.id, Quality.QUICK, on_verdict=lambda _: library.review(saved.id))

    assert library.reviews([saved.id])[saved.id].quality is Quality.FULL


@pytest.mark.parametrize("during", [False, True])
@pytest.mark.parametrize("change", ["moves", "given", "deleted", "names"])
def test_a_review_outlives_only_new_names(library, store, saved, change, during):
    record = saved.record
    changed = {
        "moves": replace(record, line=Line(record.moves[:-1])),
        "given": replace(record, given=54),
        "names": replace(record, players=("Ada", "Bo")),
    }

    def edit(_=None):
        if change == "deleted":
            library.delete(saved.id)
        else:
            store.save(replace(store.load(saved.id), record=changed[change]))

    library.review(saved.id, on_verdict=edit if during else id)
    edit()

    with store.transaction() as database:
        assert database.execute("SELECT count(*) FROM reviews").fetchone() == (change == "names",)


def test_a_cancelled_review_is_not_kept(library, saved):
    control = Control()

    assert library.review(saved.id, control=control, on_verdict=lambda _: control.cancel()) is None
    assert library.reviews([saved.id]) == {}


def test_a_game_with_no_move_has_no_verdict(library, store):
    assert library.review(store.add(SavedGame(Record.of(Board()))).id).verdicts == ()
