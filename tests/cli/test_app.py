"""What every command shares: its errors, its streams, and Ctrl-C."""

import os
import re
import signal
import subprocess
import sys
import time
from importlib.metadata import version

import pytest

from tests.cli.test_manual import all_commands
from tests.processes import is_gone, started, wait_until

MIDGAME = "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5"
LONG_RUNS = {
    "serve": "--no-browser --port 0",
    "play": "othello",
    "othello analyse": f"{MIDGAME} --player minimax --depth 30",
    "othello solve": MIDGAME,
    "othello compare": f"{MIDGAME} --depth 9",
    "othello metrics": "-",
    "othello review": f"{MIDGAME} --time 100",
    "othello puzzles": "--count 100000 --json",
    "othello explore": "-",
    "othello perft": "16",
    "othello report": "- --player ada",
    "stratego check": "-",
    "stratego puzzles": "--new --count 1000 --json",
    "stratego report": "- --player ada",
    "stratego review": "-",
    "games import": "-",
    "convert": "- --to pgn -o {folder}/games.pgn",
    "match": "stratego master hard --time 100 --jobs 2 --out {folder}",
    "tournament": "othello champion mcts alphabeta --time 100",
    "engine nboard": "",
    "engine gtp": "",
    "engine ucc": "",
    "bench": "study",
    "train book": "--out {folder} --jobs 1",
    "train people": "- --out {folder}",
    "train othello": "--out {folder} --jobs 1",
    "train stratego": "--out {folder} --jobs 1",
}
BRIEF = (
    "players",
    "othello book",
    *(f"games {it}" for it in ["list", "export", "backup", "batches", "remove", "names"]),
)
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}

sends_ctrl_c = pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")


def test_version(outflank):
    assert outflank("--version").stdout == f"outflank {version('outflank')}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("othello perft 99", "16"),
        ("othello solve", "INPUT"),
        ("--port x", "(see outflank serve --help)"),
        ("chess", "chess"),
    ],
)
def test_bad_usage_gets_one_line(outflank, arguments, cause):
    result = outflank(*arguments.split())

    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_a_group_by_itself_lists_its_commands(outflank):
    result = outflank("othello")

    assert (result.returncode, result.stderr) == (2, "")
    assert "solve" in result.stdout


def test_typed_input_may_have_a_byte_order_mark_or_bytes_that_are_no_text(outflank):
    typed = b"\xef\xbb\xbff5\r\n\xff\xfe\r\nquit\r\n"
    strict = os.environ | {"PYTHONIOENCODING": "ascii:strict"}
    result = outflank("play", "othello", "--vs", "greedy", input=typed, encoding=None, env=strict)

    assert (result.returncode, result.stderr.count(b"\n")) == (0, 1)
    assert b"saved as game" in result.stderr
    assert b"Black plays f5" in result.stdout
    assert b"is not a move" in result.stdout


def seconds_used(process):
    return sum(process.cpu_times()[:2])


def is_under_way(process):
    """Tell whether it is past starting up: either hard at work, or waiting."""
    before = seconds_used(process)
    for _ in range(15):
        if seconds_used(process) > 1.5:
            return True
        time.sleep(0.02)
    return 0.1 < before == seconds_used(process)


def press_ctrl_c(process):
    """Signal it as a terminal does, and return what it then said."""
    family = process.children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    status = process.wait(60)
    wait_until(lambda: all(map(is_gone, family)), 60)
    said = process.stderr.read()
    # A shell shows both as 130. Python chooses the second if the interrupt landed in an `exec`.
    assert status in (130, -signal.SIGINT), said
    return said


@pytest.mark.slow
def test_ctrl_c_is_tried_in_every_command_that_lasts():
    assert {f"outflank {name}" for name in [*LONG_RUNS, *BRIEF]} == all_commands().keys()


@sends_ctrl_c
@pytest.mark.parametrize("command", LONG_RUNS)
@pytest.mark.slow
def test_ctrl_c_ends_any_command_quietly_and_leaves_no_half_file(command, tmp_path):
    words = [word.format(folder=tmp_path) for word in f"{command} {LONG_RUNS[command]}".split()]
    with started("-m", "outflank", *words, **PIPES) as process:
        wait_until(lambda: is_under_way(process))
        said = press_ctrl_c(process)

    assert re.fullmatch("(outflank: (stopped|saved as game).*\n)?", said)
    assert list(tmp_path.rglob("*.part")) == []


@sends_ctrl_c
@pytest.mark.parametrize("seconds", [0.15, 0.3, 0.6, 1.2])
def test_ctrl_c_is_quiet_while_a_first_run_imports_and_compiles(seconds, tmp_path):
    cold = os.environ | {"OUTFLANK_CACHE": str(tmp_path)}
    with started("-m", "outflank", "othello", "solve", MIDGAME, env=cold, **PIPES) as process:
        wait_until(lambda: seconds_used(process) > seconds)

        assert press_ctrl_c(process) == ""


@sends_ctrl_c
@pytest.mark.slow
def test_ctrl_c_that_a_library_swallows_comes_again_but_spares_the_clean_up():
    script = """if True:
        import signal, time
        from outflank.cli.interrupts import quiet_ctrl_c

        with quiet_ctrl_c():
            try:
                signal.raise_signal(signal.SIGINT)
            except BaseException:
                pass
            try:
                for _ in range(3000):
                    time.sleep(0.01)
                print("carried on")
            finally:
                for _ in range(250):
                    time.sleep(0.01)
                print("cleaned up")
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert (done.stdout, done.stderr) == ("cleaned up\n", "")


@sends_ctrl_c
def test_ctrl_c_that_lands_in_a_destructor_is_not_lost():
    script = """if True:
        import signal, time
        from outflank.cli.interrupts import quiet_ctrl_c

        class Interrupted:
            def __del__(self):
                signal.raise_signal(signal.SIGINT)

        with quiet_ctrl_c():
            Interrupted()
            for _ in range(3000):
                time.sleep(0.01)
            print("carried on")
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
