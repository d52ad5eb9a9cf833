import queue
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank import Choice, Limit, arena, othello
from outflank.core.search import NO_LIMIT
from outflank.othello.protocols import nboard_engine
from outflank.othello.protocols.nboard_engine import serve
from tests.othello.games import WIPEOUT, random_board
from tests.peers import peer, python_command

START = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"
BLACK_MUST_PASS = "B[f5]W[f6]B[d3]W[g5]B[h5]W[h4]B[f7]W[h6]"
FFORUM_20 = "BO[8 ***O****O*******OO******OOO*****OOO**OO-OOOOO---OOOOOOO-OOOOOOO- *]"


def game(moves="", start=START):
    return f"set game (;GM[Othello]{start}{moves};)"


def talk(*lines, player="alphabeta", limit=NO_LIMIT):
    """Send each line and wait for the engine to finish it, which `learn` shows."""
    heard, said = queue.SimpleQueue(), []

    def paced():
        for line in lines:
            yield from (line, "learn")
            heard.get(timeout=120)

    def say(line):
        heard.put(line) if line == "learned" else said.append(line)

    serve(othello.player(player) if isinstance(player, str) else player, limit, paced(), say)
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


def on_the_guis_board(said):
    """The hints that NBoard keeps: a new depth drops all but those of the depth before it."""
    hints, last = {}, None
    for pv, score, _, depth in answers(said, "search"):
        if depth != last:
            hints = {move: hint for move, hint in hints.items() if hint[1] == last}
            last = depth
        hints[pv[:2].lower()] = float(score), depth
    return hints


@pytest.mark.parametrize("quiet", [0, 600])
@pytest.mark.parametrize("count", [2, 64])
@pytest.mark.parametrize("spec", ["champion:threads=1", "mcts:seed=1", "alphabeta"])
def test_the_gui_ends_up_with_the_best_hints_at_one_depth(spec, count, quiet, monkeypatch):
    monkeypatch.setattr(nboard_engine, "QUIET_SECONDS", quiet)
    limit = Limit(nodes=5000)  # which stops a pass half way
    for seed in range(6):
        board = random_board(seed, 30)
        said = talk(
            *(f"move {move}" for move in board.moves), f"hint {count}", player=spec, limit=limit
        )
        ranked = othello.player(spec).rank(board, limit)
        scores = {it.move: pytest.approx(max(-64, min(64, it.score)), abs=0.006) for it in ranked}
        hints = on_the_guis_board(said)
        assert hints.keys() >= {it.move for it in ranked[:count]}
        assert all(score == scores[move] for move, (score, _) in hints.items())
        assert len({depth for _, depth in hints.values()}) == 1


def test_a_set_is_exact_only_if_each_of_its_hints_is():
    class HalfDone(type(othello.player("random"))):
        def rank(self, position, limit, control):
            first, second, *_ = position.legal_moves
            return [Choice(first, 2, depth=60, exact=True), Choice(second, 0, depth=20)]

    assert on_the_guis_board(talk("hint 2", player=HalfDone())) == {
        "d3": (2, "20"),
        "c4": (0, "20"),
    }


def test_analyze_scores_each_position_for_black_from_the_last_to_the_first():
    said = talk("set depth 20", game("B[h5]", FFORUM_20), "analyze", player="champion")
    assert answers(said, "analysis") == [["1", "6.00"], ["0", "6.00"]]
    assert said[-1] == "status"


@pytest.mark.parametrize("transcript", ["f5f6d3g5h5h4f7h6c5", WIPEOUT])
def test_analyze_counts_passes_and_takes_a_finished_game(transcript):
    board = othello.Board(transcript)
    said = talk("set depth 2", *(f"move {move}" for move in board.moves), "analyze")
    scores = {int(ply): float(score) for ply, score in answers(said, "analysis")}
    assert list(scores) == [*range(len(board.moves), -1, -1)]
    assert (scores[9] == 64) is (transcript == WIPEOUT)


def test_ping_stops_a_search_that_would_never_end():
    said = []
    lines = ["set depth 60", "hint 2", "go", "analyze", "ping 7"]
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


WORDS = [
    "set",
    "depth",
    "game",
    "move",
    "go",
    "hint",
    "analyze",
    "ping",
    "f5",
    "PA",
    "2",
    "-1",
    "9" * 5000,
]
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


@pytest.mark.slow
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
