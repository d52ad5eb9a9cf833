import queue
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank import Limit, arena, othello
from outflank.othello.protocols.nboard_engine import serve
from tests.peers import peer, python_command

START = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"
BLACK_MUST_PASS = "B[f5]W[f6]B[d3]W[g5]B[h5]W[h4]B[f7]W[h6]"
FFORUM_20 = "BO[8 ***O****O*******OO******OOO*****OOO**OO-OOOOO---OOOOOOO-OOOOOOO- *]"


def game(moves="", start=START):
    return f"set game (;GM[Othello]{start}{moves};)"


def talk(*lines, player="alphabeta"):
    """Send each line and wait for the engine to finish it, which `learn` shows."""
    heard, said = queue.SimpleQueue(), []

    def paced():
        for line in lines:
            yield from (line, "learn")
            heard.get(timeout=120)

    def say(line):
        heard.put(line) if line == "learned" else said.append(line)

    serve(othello.player(player) if isinstance(player, str) else player, Limit(), paced(), say)
    return said


def answers(said, word):
    return [line.split()[1:] for line in said if line.split()[0] == word]


def test_go_names_the_players_move_without_playing_it():
    said = talk("nboard 2", "set depth 3", game("B[F5//1.2]"), "move d6/-1.0/2", "go", "go")
    expected = othello.player("alphabeta").choose(othello.Board("f5d6"), Limit(depth=3)).move
    assert [item.split("/")[0] for (item,) in answers(said, "===")] == [expected.upper()] * 2


def test_a_forced_pass_is_given_taken_and_may_end_a_game():
    said = talk(game(BLACK_MUST_PASS), "go", "move PA", "go", game(BLACK_MUST_PASS + "B[PA]"), "go")
    first, *rest = (item[:2] for (item,) in answers(said, "==="))
    assert first == "PA"
    assert rest[0] == rest[1] in ("C5", "E7")


def test_hints_give_the_published_scores_of_the_best_moves():
    said = talk("set depth 20", game(start=FFORUM_20), "hint 3")
    latest = {pv[:2]: (float(score), depth) for pv, score, _, depth in answers(said, "search")}
    assert latest.items() >= {"H5": (6, "100%"), "G6": (-2, "100%"), "F6": (-4, "100%")}.items()


def test_ping_stops_a_search_that_would_never_end():
    said = []
    lines = ["set depth 60", "hint 2", "go", "ping 7"]
    engine = threading.Thread(
        target=serve, args=(othello.player("minimax"), Limit(), lines, said.append), daemon=True
    )
    engine.start()
    engine.join(120)
    assert said[-1] == "pong 7"


def test_the_game_clock_limits_a_move():
    class Spy(type(othello.player("random"))):
        def choose(self, position, limit, control):
            limits.append(limit.time)
            return super().choose(position)

    limits = []
    talk(game("B[f5//50]W[d6//1]", f"TI[1:00//2:00]{START}"), "go", game(), "go", player=Spy())
    assert 0.1 < limits[0] < 10 / 29
    assert limits[1] is None


def test_a_bad_line_is_reported_and_changes_nothing():
    said = talk("move f5", "move a1", "set game (;GM[Othello]B[a1];)", "set depth x", "what", "go")
    assert len([line for line in said if line.startswith("status Error")]) == 3
    assert "status Error: a1 outflanks nothing for White" in said
    assert answers(said, "===")[0][0][:2] in ("D6", "F4", "F6")


WORDS = ["set", "depth", "game", "move", "go", "hint", "ping", "f5", "PA", "2", "-1", "9" * 5000]
LINES = st.lists(st.sampled_from([*WORDS, game(), "f5//nan"]) | st.text(), max_size=4).map(" ".join)


@given(st.lists(LINES.filter(lambda line: line.split()[:1] != ["quit"]), max_size=8))
def test_the_engine_survives_any_input(lines):
    said = []
    serve(othello.player("random"), Limit(), [*lines, "ping 99"], said.append)
    assert said[-1] == "pong 99"
    assert not any("\n" in line for line in said)


def test_a_piped_script_from_windows_gets_its_answer(outflank):
    script = f"\ufeffset depth 2\r\n{game(start=FFORUM_20)}\r\n{'x' * 300_000} go\r\ngo\r\nquit\r\n"
    run = outflank("engine", "nboard", "--player", "alphabeta", input=script)
    assert (run.returncode, run.stderr, run.stdout.count("===")) == (0, "", 1)
    assert run.stdout.startswith("set myname outflank-alphabeta\n")


def test_our_engine_plays_as_it_does_in_process():
    command = python_command("-m", "outflank", "engine", "nboard", "--player", "alphabeta")
    piped, direct = (
        [
            it.record
            for it in arena.Contest("othello", [spec, "random"], games=2, seed=1).run().games
        ]
        for spec in (f"nboard:depth=3,cmd={command}", "alphabeta:depth=3")
    )
    assert piped == direct


@pytest.mark.parametrize("opening", ["f5d6c3", othello.Board("f5f6d3g5h5h4f7h6").position()])
def test_whole_games_with_ntest(opening, tmp_path):
    (file := tmp_path / "opening.txt").write_text(opening)
    tally = arena.match(
        "othello", f"nboard:depth=4,cmd={peer('ntest')}", "random", games=2, openings=file, seed=1
    )
    assert (tally.wins, tally.faults) == (2, [0, 0])
