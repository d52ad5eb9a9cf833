"""Drills: what each deck holds, how answers are judged, and when they come back."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from outflank import BadInput, IllegalMove
from outflank.coach import Drills
from outflank.othello import Board, formats
from outflank.store import Library, NotFound, Quality
from outflank.stratego import formats as stratego_formats
from tests.coach.games import WIPE_OUT, missed_win, pgn
from tests.othello import oracle
from tests.othello.games import random_board
from tests.stratego.games import random_game

REPERTOIRE = Path(__file__).parents[1] / "inputs/repertoire.pgn"
NOW = datetime(2030, 1, 1, tzinfo=UTC)


def lines(mine):
    found = mine.exercises("repertoire")
    return {"".join(drill.path): drill.answer().best for drill in found}


@pytest.fixture
def mine(library):
    found = Drills(library, "othello")
    found.import_repertoire(formats.read(REPERTOIRE), "black")
    return found


def test_a_repertoire_asks_for_each_of_my_moves_and_follows_its_study(library, mine):
    assert lines(mine) == {
        "f5d6": ("c3",), "f5d6c3d3": ("c4",), "f5f6": ("e6",), "f5f6e6f4": ("e3",),
    }  # fmt: skip
    tiger = list(mine.exercises("repertoire"))[1]
    assert (tiger.answer("C4").right, tiger.answer("c5").right) == (True, False)
    assert "Tiger" in tiger.answer("c4").text
    assert "c4" not in repr(tiger)
    with pytest.raises(IllegalMove, match="a1 outflanks nothing"):
        tiger.answer("a1")

    [(study, name, side)] = mine.repertoires()
    assert (name, side) == ("My Black lines", "black")
    with library.edit_study(study) as edited:
        edited.add("d3c5e6")  # f5 d6 c4, in a mirror
        edited.add("f5d6c6").glyphs = (2,)
        edited.add("f5d6c6f4e6")
    assert lines(mine)["f5d6"] == ("c3", "c4")
    assert len(lines(mine)) == 4

    library.delete(study)
    assert (lines(mine), mine.repertoires()) == ({}, [])
    with pytest.raises(NotFound, match="this drill is gone"):
        mine.find("repertoire", tiger.key)


def test_what_cannot_be_drilled_is_refused_and_leaves_no_study(library, add):
    add(pgn("Ada", "Bob"))
    mine = Drills(library, "othello")

    with pytest.raises(NotFound, match="no study 1"):
        mine.add_repertoire(1, "black")
    with pytest.raises(BadInput, match="no move of White's"):
        mine.import_repertoire(formats.parse("f5"), "white")
    with pytest.raises(BadInput, match="black or white, got 'red'"):
        mine.import_repertoire(formats.parse("f5d6"), "red")
    with pytest.raises(BadInput, match="unknown deck"):
        mine.next("openings")
    assert library.listings([2]) == []


def test_right_answers_come_back_ever_later_and_wrong_ones_at_once(library, mine):
    first, second, *rest = mine.exercises("repertoire")
    mine.record("repertoire", first, False, now=NOW)
    assert mine.next("repertoire", now=NOW) == second
    assert mine.next("repertoire", now=NOW, after=second.key) == rest[0]
    assert mine.next("repertoire", now=NOW + timedelta(minutes=2), after=second.key) == first
    for drill in second, *rest:
        due = mine.record("repertoire", drill, True, now=NOW)
    assert mine.record("repertoire", drill, False, now=NOW) == due  # as from a second tab
    assert mine.next("repertoire", now=NOW) == first

    times = [NOW]
    for _ in range(4):
        times.append(mine.record("repertoire", first, True, now=times[-1]))
    assert times[4] - times[3] > times[2] - times[1] >= timedelta(days=1)
    again = Drills(Library(library.path), "othello")
    assert again.next("repertoire", now=NOW) is None
    counts = again.counts("repertoire", now=NOW + timedelta(days=5))
    assert (counts.new, counts.due, counts.later, counts.next_due) == (0, 3, 1, times[4])


@pytest.mark.slow
def test_a_mistake_takes_any_move_that_is_about_as_good(library, add):
    game = random_board(5, 0)
    add(pgn("Ada", "Bob", game.transcript(), given=len(game.moves) - 9))
    add(pgn("Bob", "Ada", WIPE_OUT))
    library.my_names = ["Ada"]
    mine = Drills(library, "othello")
    assert (mine.unreviewed(), mine.next("mistakes")) == ([2, 1], None)
    for game_id in mine.unreviewed():
        library.review(game_id, Quality.QUICK)

    found = list(mine.exercises("mistakes"))
    assert (found[0].position, found[0].answer("e6").right) == (Board(WIPE_OUT[:14]), False)
    endings = [drill for drill in found if drill.source == 1]
    assert endings
    for drill in endings:
        cells, side = drill.position.position().split()
        assert side == "X"
        scores = {
            oracle.name(at): -oracle.solve(oracle.play(cells, side, at), "O")
            for at in oracle.moves(cells, side)
        }
        best = max(scores.values())
        for move, score in scores.items():
            good = score == best or (score == best - 2 and (score > 0 or best < 0))
            assert drill.answer(move).right == good


def test_a_missed_win_is_mine_alone_and_outlives_the_latest_games(library, add, monkeypatch):
    puzzle, game = missed_win()
    add(game)
    mine = Drills(library, "othello")
    library.my_names = ["Bob"]
    assert mine.next("missed-wins") is None

    library.my_names = ["Ada"]
    drill = mine.next("missed-wins")
    assert (drill.position, drill.source) == (puzzle.board, 1)
    mine.record("missed-wins", drill, False)
    add(pgn("Ada", "Bob", "f5d6c3", winner=0, date="2030"))
    monkeypatch.setattr("outflank.coach.drills.RECENT_GAMES", 1)
    assert mine.next("missed-wins").key == drill.key


def test_a_stratego_repertoire_is_seen_from_my_side(library):
    game = random_game(1, 6)
    mine = Drills(library, "stratego")
    mine.import_repertoire([stratego_formats.Record.from_game(game)], "blue")

    found = list(mine.exercises("repertoire"))
    assert [drill.position for drill in found] == [game.at(ply).view(1) for ply in (1, 3, 5)]
    assert found[0].answer(str(game.moves[1])).right
