import random
import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank import Limit, arena, othello
from outflank.othello.protocols.gtp_engine import serve
from tests.peers import gtp_rhino, peer, python_command


def plays(transcript):
    board = othello.Board(transcript)
    turns = ((board.at(ply).turn, move) for ply, move in enumerate(board.moves))
    return [f"play {side} {move}" for side, move in turns if move != "pass"]


BLACK_MUST_PASS = plays("f5f6d3g5h5h4f7h6")


def talk(*lines, player=None):
    said = []
    serve(player or othello.player("greedy"), Limit(), lines, said.append)
    assert all(re.fullmatch(r"[=?]\d* (.+\n)*.*\n", reply) for reply in said)
    return [reply.strip() for reply in said]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("7 protocol_version # why", "=7 2"),
        ("known_command genmove", "= true"),
        ("known_command fly", "= false"),
        ("3 fly", "?3 unknown command"),
        ("boardsize 10", "? unacceptable size"),
        ("komi -0.5", "="),
        ("play\tB F5", "="),
        ("play white f4", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play green f5", "? syntax error"),
        ("play black", "? syntax error"),
        ("genmove white", "? it is black's turn"),
        ("undo", "? cannot undo"),
        ("final_score", "? cannot score"),
    ],
)
def test_replies_at_the_start(line, reply):
    assert talk("", "# nothing", line) == [reply]


def test_genmove_plays_and_reg_genmove_does_not():
    suggested, played, again = talk("reg_genmove b", "genmove b", "genmove b")
    assert (suggested, again) == (played, "? it is white's turn")


@pytest.mark.parametrize("passing", [[], ["play black pass"], ["genmove black"]])
def test_a_forced_pass_may_be_written_omitted_or_asked_for(passing):
    said = talk(*BLACK_MUST_PASS, *passing, "play white c5", "undo", "play white e7")
    assert all(reply in ("=", "= pass") for reply in said)


def test_a_finished_game_is_scored_and_only_passes_follow():
    said = talk(*plays("f5d6c5f6e7f4g5e6e3"), "final_score", "genmove w", "quit", "name")
    assert said[-3:] == ["= B+64", "= pass", "="]


@pytest.mark.parametrize(
    ("clock", "seconds"),
    [
        (["time_settings 0 2 1"], 1.8),
        (["time_settings 310 0 0"], 9),
        (["time_settings 300 5 1", "time_left black 10 5"], 1.8),
        (["time_settings 0 1 0"], None),
    ],
)
def test_clocks_become_limits(clock, seconds):
    class Spy(type(othello.player("random"))):
        def choose(self, position, limit):
            limits.append(limit.time)
            return super().choose(position)

    limits = []
    talk(*clock, "genmove black", player=Spy())
    assert limits == [pytest.approx(seconds)]


COMMANDS = talk("list_commands")[0].split()[1:]
WORDS = st.sampled_from(["b", "white", "f5", "pass", "8", "0", "9" * 5000, "nan"]) | st.text()


@given(st.lists(st.tuples(st.sampled_from(COMMANDS) | WORDS, st.lists(WORDS, max_size=3))))
def test_the_engine_survives_any_input(commands):
    lines = [" ".join([name, *words]) for name, words in commands if name != "quit"]
    assert talk(*lines, "5 protocol_version")[-1] == "=5 2"


@pytest.mark.slow
def test_our_engine_plays_as_it_does_in_process():
    command = python_command("-m", "outflank", "engine", "gtp", "--player", "greedy")
    piped, direct = (
        [
            it.record
            for it in arena.Contest("othello", [spec, "random"], games=2, seed=1).run().games
        ]
        for spec in (f"gtp:cmd={command}", "greedy")
    )
    assert piped == direct


CLOCKED_ENGINE = """
import sys
for line in sys.stdin:
    print(line, end="", file=open("heard", "a"))
    answers = {"name": sys.argv[1], "genmove": "f5"}
    print(f"= {answers.get(line.split()[0], '')}\\n", flush=True)
"""


def clock_commands(folder, name, *limits):
    (folder / "engine.py").write_text(CLOCKED_ENGINE)
    with othello.player("gtp", cmd=python_command("engine.py", name), dir=folder) as engine:
        for limit in limits:
            engine.choose(othello.Board(), limit)
    heard = (folder / "heard").read_text().splitlines()
    return [line for line in heard if line.startswith(("time", "quit"))]


@pytest.mark.parametrize(
    ("seconds", "settings"), [(3, "3 3 1"), (0.5, "1 1 1"), (0.1, "0 1 1"), (0.02, "0 1 1")]
)
def test_edax_gets_its_time_as_the_first_number_and_keeps_its_level(seconds, settings, tmp_path):
    heard = clock_commands(tmp_path, "Edax", Limit(time=seconds))
    assert heard == [f"time_settings {settings}", "quit"]


def test_any_other_engine_is_told_before_each_move_that_it_has_one_period(tmp_path):
    heard = clock_commands(tmp_path, "other", Limit(time=3), Limit(time=3), Limit())
    assert heard == ["time_settings 3 3 1", *["time_left black 3 1"] * 2, "quit", "quit"]


def test_whole_games_with_edax():
    spec = f"gtp:cmd={peer('edax')} -gtp -l 4"
    assert arena.match("othello", spec, "random", games=2, limit=Limit(time=1)).faults == [0, 0]


def test_the_command_says_when_a_player_took_longer_than_its_limit(outflank, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import time\nclass Bot:\n    def choose(self, board, limit):\n"
        "        return time.sleep(0.02) or board.legal_moves[0]"
    )
    match = "match", "othello", "python:", "random", "--games", 2, "--time", "0.001:60"
    (warning,) = outflank(*match, cwd=tmp_path).stderr.splitlines()
    assert re.search(r"python: took [\d.]+ s a move, and its limit was 0.001 s", warning)


def test_whole_games_with_gtp_rhino():
    spec = f"gtp:cmd={gtp_rhino()} -m 2 -e 4 -w 4"
    results = arena.Contest("othello", [spec, "random"], games=8, seed=1, limit=Limit(time=1)).run()
    assert results.tallies[0].faults == [0, 0]
    assert results.tallies[0].wins >= 6
    assert any("pass" in othello.Board(game.record).moves for game in results.games)


def test_gtp_rhino_follows_a_set_up_position_and_a_change_of_game():
    passed = othello.Board(othello.Board("f5f6d3g5h5h4f7h6").position())
    with othello.player(f"gtp:cmd={gtp_rhino()} -l 1") as rhino:
        assert rhino.choose(passed).move == "pass"
        passed.push("pass")
        assert rhino.choose(passed).move in ("c5", "e7")
        assert rhino.choose(othello.Board("f5")).move in ("d6", "f4", "f6")


@pytest.mark.parametrize("seed", range(5))
def test_our_engine_answers_a_game_as_gtp_rhino_does(seed):
    board, rng = othello.Board(), random.Random(seed)
    while board.legal_moves:
        board.push(rng.choice(board.legal_moves))
    moves = plays(board.transcript())
    script = ["boardsize 8", "play black a1", *moves, "undo", moves[-1], "final_score", "quit"]
    rhino = subprocess.run(
        gtp_rhino(), input="\n".join([*script, ""]), capture_output=True, text=True
    )
    assert talk(*script) == [reply.strip() for reply in rhino.stdout.strip().split("\n\n")]
