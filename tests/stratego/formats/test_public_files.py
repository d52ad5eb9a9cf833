"""The public files read with their published counts, and survive every format."""

import re

import pytest

from outflank.stratego import BLUE, RED, Ending, formats
from outflank.stratego.formats.ucc_notation import army_value

GAMES = [
    # file, moves, battles, winner, ending, rules that a one-line game must name
    ("gravon/classic-2005.5-967.xml", 454, 44, BLUE, Ending.FLAG_TAKEN, "gravon"),
    ("gravon/classic-2015.2-2341.xml", 362, 53, BLUE, Ending.RESIGNED, None),
    ("ucc/asmodeus_v_peternlewis_01.log", 295, 59, RED, Ending.FLAG_TAKEN, None),
    ("ucc/celsius_v_demon1_01.log", 377, 46, BLUE, Ending.NO_PIECES, ...),
    ("ucc/demon1_v_peternlewis_00.log", 673, 54, RED, Ending.FLAG_TAKEN, ...),
    ("ucc/demon1strict_v_celsius_00.log", 86, 9, BLUE, Ending.TIME, "ucc"),
    ("ucc/peternlewis_v_celsius_00.log", 226, 48, BLUE, Ending.FLAG_TAKEN, None),
    ("ucc/peternlewis_v_celsius_02.log", 226, 50, BLUE, Ending.NO_MOVES, None),
]


@pytest.mark.parametrize(("name", "moves", "battles", "winner", "ending", "rules"), GAMES)
def test_games_read_and_round_trip(data, name, moves, battles, winner, ending, rules):
    [record] = formats.read(data / "stratego" / name)

    history = record.game().history
    assert (len(history), sum(turn.battle is not None for turn in history)) == (moves, battles)
    assert (record.outcome.winner, record.outcome.ending) == (winner, ending)
    assert record.rules_beyond("isf") in (["gravon", "ucc"] if rules is ... else [rules])
    for format in ("pgn", "gravon", "ucc", "line"):
        [again] = formats.parse(formats.dumps([record], format, warn=lambda _: None))
        assert (again.setups, again.moves) == (record.setups, record.moves)
        if format != "line":
            assert (again.red, again.blue, again.outcome) == (
                record.red,
                record.blue,
                record.outcome,
            )


def test_gravon_is_rewritten_as_the_archive_has_it(data):
    path = data / "stratego/gravon/classic-2005.5-967.xml"
    [record] = formats.read(path)

    assert str(record.setups[1]) == "363BFB42B34284B5B469B228225S36527M637725"
    assert formats.dumps([record], "gravon").split() == path.read_bytes().split()


@pytest.mark.parametrize("name", ["asmodeus_v_peternlewis_01", "celsius_v_demon1_01"])
def test_ucc_is_rewritten_as_the_manager_has_it(data, name):
    path = data / f"stratego/ucc/{name}.log"
    [record] = formats.read(path)

    without_distance_1 = re.sub(r"(UP|DOWN|LEFT|RIGHT) 1", r"\1", path.read_text())
    assert formats.dumps([record], "ucc").decode() == without_distance_1
    assert without_distance_1.endswith(f" {army_value(record.game(), BLUE)}\n")


@pytest.mark.parametrize(("army", "lines"), [("classic", 64_920), ("barrage", 3944), ("duel", 64)])
def test_setups(data, army, lines):
    path = data / f"stratego/setups_{army}.txt"
    written = formats.dumps(formats.read(path), "setup")

    assert written == path.read_bytes()
    assert written.count(b"\n") == lines


def test_chase_games_are_refused_on_their_last_move_and_round_trip_without_it(data):
    path, notes = data / "stratego/chase_games.txt", []
    games = [line.split() for line in path.read_text().splitlines()]

    assert not list(formats.read(path, skip_bad=True, warn=notes.append))
    for words, note in zip(games, notes[:-1], strict=True):
        assert f"move {len(words) - 2}: {words[-1]} cannot be played: the chasing rule" in note
    legal = "".join(" ".join(words[:-1]) + "\n" for words in games)
    assert formats.dumps(formats.parse(legal), "line").decode() == legal
