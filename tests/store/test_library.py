"""Finding, editing, exploring and copying the library's games."""

import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from outflank import BadInput, othello, stratego
from outflank.core.record import Line, Note
from outflank.othello import formats
from outflank.store import Conflict, Filter, Library, Origin, SavedGame, Seat, Session, Stint, Store
from outflank.stratego import formats as stratego_formats
from tests.processes import wait_until
from tests.store.games import WIPE_OUT, counts, pgn

PEOPLE = "Ada", "Adam Smith", "Zoë Müller", "Bob"
RESULTS = {"40-24": ("win", "loss"), "0-1": ("loss", "win"), "32-32": ("draw",) * 2}
RESULTS["*"] = ("unfinished",) * 2


def found(library, **filter):
    return sorted(game.id for game in library.games(Filter(**filter)))


def test_every_filter_agrees_with_a_look_at_each_game(library, add):
    rng = random.Random(1)
    games = [
        (*names, year, rng.choice(["Paris Open", "Cup", ""]), rng.choice(list(RESULTS)))
        for *names, year in product(PEOPLE, PEOPLE, (1999, 2000, 2001))
    ]
    text = "".join(pgn(a, b, Date=f"{y}.01.02", Event=e, Result=r) for a, b, y, e, r in games)
    add(text)
    typed = {"ada": "Ada", "muller": "Zoë Müller", "Smith, ADAM": "Adam Smith"}

    for player, side, result, since, until, event in product(
        typed,
        (None, "black", "White"),
        (None, "win", "draw", "unfinished"),
        (None, 2000),
        (None, 2000),
        ("", "pari"),
    ):
        wanted = [
            number
            for number, (*names, year, where, score) in enumerate(games, 1)
            if (since or 0) <= year <= (until or 9999) and (not event or where == "Paris Open")
            if any(
                names[at] == typed[player] and result in (None, RESULTS[score][at])
                for at in {None: (0, 1), "black": (0,), "White": (1,)}[side]
            )
        ]
        filter = Filter(
            player=player, side=side, result=result, since=since, until=until, event=event
        )
        assert sorted(game.id for game in library.games(filter)) == wanted
        assert library.explore(othello.Board("f5"), filter).total.games == len(wanted)
        if result is None:
            assert len(list(filter.among(formats.parse(text)))) == len(wanted)


def test_a_search_takes_any_parts_of_names_and_its_text_stays_text(library, add):
    add(pgn("Ada", "Bob", Event="Paris") + pgn("Yamada", "O'Neil %") + pgn("山田", "Cy"))

    assert found(library, search="ada") == [1, 2]
    assert found(library, search="par bo") == [1]
    assert found(library, search="山") == [3]
    assert found(library, player="o'neil") == [2]
    assert found(library, player="\u0301", side="black") == []
    assert found(library, search="_") == found(library, batch="' OR 1 --") == []


@pytest.mark.parametrize(
    ("filter", "message"),
    [
        ({"side": "green"}, "choose from black, white, red, blue"),
        ({"side": "red", "game": "othello"}, "choose from black, white$"),
        ({"result": "1-0"}, "choose from win, loss"),
        ({"since": 85}, "four digits"),
        ({"since": 2001, "until": 2000}, "no year"),
    ],
)
def test_a_filter_that_can_match_nothing_is_refused(filter, message):
    with pytest.raises(BadInput, match=message):
        Filter(**filter)


def test_my_games_and_moves_are_those_made_here_or_under_my_names(library, add):
    add(pgn("Zoë Müller", "Bob", "f5 d6 c3 d3") + pgn("Zoë", "Bob"))
    you, bot = Seat("You"), Seat("Greedy", "greedy")
    record = formats.Record.of(othello.Board(WIPE_OUT), players=("Greedy", "You"), given=2)
    stints = Stint(0, 2, bot), Stint(1, 3, you), Stint(1, 7, bot)
    Store(library.path).add(SavedGame(record, Origin.PLAYED, stints=stints))
    assert (library.my_names, found(library, mine=True)) == (None, [3])

    library.my_names = ["muller zoe", " "]

    assert found(library, mine=True) == [1, 3]
    assert (found(library, side="black"), found(library, side="white")) == ([1], [3])
    assert found(library, mine=True, result="loss") == [3]
    assert [library.my_plies(game) for game in (1, 2, 3)] == [[0, 2], [], [3, 5]]
    assert library.explore(othello.Board()).total.games == 2
    assert library.explore(othello.Board(), Filter()).total.games == 3


def test_the_explorer_follows_changes_made_by_another_process(library, add):
    def games(**filter):
        return library.explore(othello.Board("f5"), Filter(bots=False, **filter)).total.games

    other = Library(library.path)
    assert games() == games(player="Ada") == 0
    batch = add(pgn("Ada") + pgn("Bob") + pgn("Cy")).batch
    assert (games(), games(player="Ada")) == (3, 1)
    other.edit(2, players=["Ada", "Di"])
    assert (games(player="Ada"), games(side="white")) == (2, 0)
    other.my_names = ["Di"]
    assert games(side="white") == 1
    other.remove_batch(batch)
    assert games() == 1


def test_a_win_with_no_score_counts_as_a_win_and_not_in_the_mean(library, add):
    add(
        pgn("Ada", Result="1-0")
        + pgn("Bob", Result="34-30")
        + pgn("Cy", moves="f5 f6", Result="0-1")
    )
    d6, f6 = library.explore(othello.Board("f5")).moves

    assert (d6.losses, d6.margin, f6.wins, f6.margin) == (2, -4, 1, None)


def test_a_whole_tree_comes_back_from_the_store(library):
    f5, d6, f6, e6, c4 = map(othello.Move, ("f5", "d6", "f6", "e6", "c4"))
    deeper = Note(variations=(Line((c4,), comment="Or"),), evaluation=0.0)
    note = Note(comment="é\n", glyphs=(1, 14), clock=0.0, elapsed=1.5, player="Cy")
    note = replace(note, variations=(Line((f6, e6), {1: deeper}),))
    record = formats.Record(line=Line((f5, d6), {1: note}, "First"), tags={"A b": "\0"}, given=1)

    assert library.record(Store(library.path).add(SavedGame(record)).id) == record


def test_an_edit_changes_names_and_tags_and_nothing_else(library, add):
    add(pgn("Ada", "Bob", Round="2", Result="40-24"))
    before, [listed] = library.record(1), library.games()
    library.edit(1, players=[" Zoë ", "Bob"], date="2020.01.01", tags={"Site": "Paris"})

    changes = {"players": ("Zoë", "Bob"), "date": "2020.01.01", "tags": {"Site": "Paris"}}
    assert library.record(1) == replace(before, **changes)
    assert [it.updated for it in library.games(Filter(player="zoe", since=2020))] == [
        listed.updated
    ]
    with pytest.raises(Conflict):
        library.edit(1, event="Late", revision=0)
    with pytest.raises(BadInput, match="cannot be called 'result'"):
        library.edit(1, tags={"result": "0-1"})


def live_stratego(library, blue_seed):
    game = stratego.Game(stratego.Setup.generate(1), stratego.Setup.generate(blue_seed))
    session = Session((Seat("You"), Seat("Easy", "easy")), 0)
    record = stratego_formats.Record.of(game, players=("You", "Easy"))
    Store(library.path).add(SavedGame(record, Origin.PLAYED, session))
    return record


def test_nothing_depends_on_the_hidden_ranks_of_a_live_game(tmp_path):
    def everything(seed):
        library = Library(tmp_path / f"{seed}.sqlite")
        live_stratego(library, seed)
        library.export(file := tmp_path / f"{seed}.pgn")
        return library.record(1), list(library.records()), file.read_bytes()

    assert everything(2) == everything(3)


def test_an_import_cannot_test_a_guess_at_a_hidden_army(library, add):
    record = live_stratego(library, 2)

    assert counts(add(stratego_formats.dumps([record], "pgn"))) == (1, 0, 0)


def test_a_file_takes_one_kind_of_game_and_says_what_it_leaves_out(library, add, tmp_path):
    add(pgn("Ada"))
    game = stratego.Game(stratego.Setup.generate(1), stratego.Setup.generate(2))
    add(stratego_formats.dumps([stratego_formats.Record.of(game)], "line", warn=print))

    assert library.export(tmp_path / "a.pgn", warn=add.warnings.append) == 1
    assert "1 of Stratego" in add.warnings.pop()
    assert library.export(tmp_path / "a.xml", filter=Filter(game="stratego"), warn=print) == 1
    with pytest.raises(BadInput, match="nothing to export"):
        library.export(tmp_path / "b.pgn", filter=Filter(player="nobody"))
    with pytest.raises(BadInput, match="the library itself"):
        library.export(library.path, "pgn")


def test_a_backup_replaces_only_an_older_backup(library, add, tmp_path):
    (precious := tmp_path / "games.pgn").write_text("mine")
    with library.in_use():
        for name in ("Ada", "Bob"):
            add(pgn(name))
            library.backup(tmp_path / "backup")

    assert Library(tmp_path / "backup").count() == 2
    with pytest.raises(BadInput, match="not a backup"):
        library.backup(precious)
    assert precious.read_text() == "mine"


READ_AS_ANYONE = """
import os, sys
from outflank.store import Library, StoreError, migration
import outflank.othello.spec, outflank.stratego.spec
Library(sys.argv[2]).count()  # loads all that is needed, while it can still be read
if os.getuid() == 0:
    os.setuid(65534)
library = Library(sys.argv[1])
print(library.count())
try:
    library.delete(1)
except StoreError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX permissions")
@pytest.mark.parametrize("copy", ["backup", "taken while in use", "of version 1"])
@pytest.mark.slow
def test_a_copy_opens_from_read_only_media(library, add, tmp_path, copy):
    old = shutil.copytree(Path(__file__).with_name("version-1"), tmp_path / "old")
    with tempfile.TemporaryDirectory() as media, library.in_use():
        file = Path(media, "games.sqlite")
        add(pgn("Ada"))
        if copy == "backup":
            library.backup(file)
        elif copy == "of version 1":
            shutil.copy(old / "games.sqlite", file)
        else:
            wait_until(lambda: library.path.with_name("games.sqlite-wal").stat().st_size == 0)
            shutil.copy(library.path, file)
        before = file.read_bytes()
        file.chmod(0o444)
        file.parent.chmod(0o555)
        command = [sys.executable, "-c", READ_AS_ANYONE, file, old / "games.sqlite"]
        done = subprocess.run(command, capture_output=True, text=True)

        assert done.stdout.splitlines()[:1] == ["11" if copy == "of version 1" else "1"], (
            done.stderr
        )
        assert "is read-only" in done.stdout
        assert file.read_bytes() == before
