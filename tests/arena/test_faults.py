"""Outside engines that misbehave lose the game, and leave nothing running."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from outflank import BadInput, arena
from tests.peers import python_command
from tests.processes import is_gone, started, wait_until

ROGUE = Path(__file__).with_name("rogue.py")


def rogue(protocol, vice, *mark):
    timeout = 0.7 if vice == "hang" and not mark else 60
    return f"{protocol}:timeout={timeout},cmd={python_command('-S', ROGUE, protocol, vice, *mark)}"


def marked(mark):
    processes = []
    for pid in mark.read_text().split():
        with suppress(psutil.NoSuchProcess):
            processes.append(psutil.Process(int(pid)))
    return processes


@pytest.mark.parametrize(
    ("protocol", "vice", "reason"),
    [
        ("nboard", "crash", r"crashed with exit status 1: 'out of cheese\x1b[2J'"),
        ("nboard", "hang", "hung: no answer in 0.7 s"),
        ("nboard", "flood", "flooded its output"),
        ("nboard", "endless-line", "flooded its output"),
        ("nboard", "d4", "played an illegal move: d4 is already taken"),
        ("nboard", "PA", "may not pass while it has a move"),
        ("gtp", "crash", "crashed"),
        ("gtp", "flood", "flooded its output"),
        ("gtp", "z99", "'z99' is not a move"),
        ("ucc", "crash", "crashed"),
        ("ucc", "bad-setup", "brought a bad setup"),
        ("ucc", "0 0 UP", "played an illegal move"),
        ("ucc", "NO_MOVE", "played an illegal move"),
    ],
)
def test_a_fault_forfeits_the_game_and_the_match_goes_on(protocol, vice, reason):
    game = "stratego" if protocol == "ucc" else "othello"
    results = arena.Contest(game, [rogue(protocol, vice), "random"], games=2).run()
    assert (results.tallies[0].losses, results.tallies[0].faults) == (2, [2, 0])
    assert all(reason in result.reason for result in results.games), results.games


@pytest.mark.parametrize(
    ("game", "protocol", "word"), [("othello", "gtp", "resign"), ("stratego", "ucc", "SURRENDER")]
)
def test_giving_up_loses_but_is_no_fault(game, protocol, word, tmp_path):
    tally = arena.match(game, rogue(protocol, word), "random", games=2, out=tmp_path)
    assert (tally.losses, tally.faults) == (2, [0, 0])


def test_the_children_of_an_engine_end_with_it(tmp_path):
    arena.match("othello", rogue("gtp", "crash", tmp_path / "pids"), "random", games=2)
    assert len((tmp_path / "pids").read_text().split()) == 4
    wait_until(lambda: all(map(is_gone, marked(tmp_path / "pids"))), 10)


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize(("jobs", "signal", "status"), [(1, 9, -9), (2, 9, -9), (2, 2, 130)])
@pytest.mark.slow
def test_a_hung_engine_ends_when_the_arena_is_killed(jobs, signal, status, tmp_path):
    mark = tmp_path / "pids"
    command = "-m", "outflank", "match", "othello", rogue("nboard", "hang", mark), "random"
    with started(*command, "--jobs", jobs, stderr=subprocess.PIPE) as match:
        wait_until(lambda: mark.exists() and len(marked(mark)) == 2 * jobs)
        family = match.children(recursive=True)
        os.killpg(match.pid, signal)
        assert match.wait(30) == status
        wait_until(lambda: all(map(is_gone, family)), 10)
        assert "Traceback" not in match.stderr.read()


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("nboard", "name the program"),
        ("gtp:cmd=no-such-engine", "there is no program 'no-such-engine'"),
        ("gtp:cmd='open", "cannot read the command"),
        ("gtp:cmd=x,dir=no/such", "there is no folder"),
        ("python:path=no/such.py", "there is no file"),
    ],
)
def test_a_mistyped_engine_is_refused_before_any_game(spec, message):
    with pytest.raises(BadInput, match=message):
        arena.Contest("othello", [spec, "random"])
