import io
import json
import os
import random
import re
import signal
from dataclasses import replace
from subprocess import PIPE

import pytest

from outflank import othello, stratego
from outflank.cli.commands.play import play
from outflank.core.errors import BadInput
from outflank.core.program import EngineFault
from outflank.core.record import Reason, Result
from outflank.othello import Board
from outflank.store import Conflict, Library, Store, default_path
from outflank.stratego import BLUE, RED
from tests.arena.test_faults import rogue
from tests.processes import started
from tests.web.armies import LINE, WALLED_IN, exchanged


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("OUTFLANK_HOME", str(tmp_path))
    return Library()


@pytest.fixture
def terminal(monkeypatch, capsys):
    """Run the command in this process, and return what it printed."""

    def run(game, typed, **options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed.replace(" ", "\n")))
        play(game, **options)
        return capsys.readouterr().out

    return run


def test_players_lists_both_games_with_their_options(outflank):
    listed = [json.loads(line) for line in outflank("players", "--json").stdout.splitlines()]
    by_name = {(each["game"], each["name"]): each for each in listed}
    assert ("stratego", "random") in by_name
    options = {each["name"]: each["default"] for each in by_name["othello", "minimax"]["options"]}
    assert options["depth"] == 4
    assert "playouts=10000" in outflank("players", "othello").stdout


def test_a_whole_game_of_othello(outflank, library):
    board, greedy, typed = Board(), othello.player("greedy"), []
    while board.legal_moves:
        move = greedy.choose(board).move if board.turn else board.legal_moves[0]
        typed += [move] if not board.turn and move != "pass" else []
        board.push(move)
    script = ["undo", "a1", "moves", "hint", "c4", "undo", *typed]
    output = outflank("play", "othello", "--vs", "greedy", input="\n".join(script)).stdout
    assert "no move to take back" in output
    assert "a1 outflanks nothing" in output
    assert "d3 c4 f5 e6" in output
    assert "suggests" in output
    assert output.endswith(f"{board}\n")
    saved = library.record(1)
    assert (saved.moves, saved.result) == (tuple(board.moves), board.outcome().result)
    assert saved.players == ("You", "Greedy")
    assert library.my_plies(1) == list(range(0, len(board.moves), 2))


def test_a_forced_pass_comes_first_and_undo_steps_over_passes(outflank):
    start = Board("f5f6d3g5h5h4f7h6").position()
    result = outflank("play", "othello", "--start", start, input="")
    assert result.stdout.splitlines()[1] == "Black has no move, and passes."

    result = outflank(
        "play", "othello", "--side", "white", "--start", "f5f6d3g5h5h4f7", input="h6\nundo"
    )
    before, after = (result.stdout.split("Your move: ")[turn] for turn in (0, 2))
    assert "Black has no move, and passes." in result.stdout
    assert before.endswith(after)


def test_stratego_shows_only_the_persons_view(outflank):
    result = outflank(
        "play", "stratego", "--vs", "random", "--side", "blue", "--seed", 1, input="a1-a2\nundo\n"
    )
    assert result.returncode == 0
    assert "Red plays" in result.stdout
    assert "cannot be played" in result.stdout
    assert "No move can be taken back" in result.stdout
    assert len(re.findall(r"\br[?*]", result.stdout)) == 40


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.slow
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_game_is_saved_concealed_and_resumed(how, library, terminal, tmp_path):
    options = "--vs", "random", "--side", "blue", "--army", "barrage", "--rules", "gravon"
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with started("-m", "outflank", "play", "stratego", *options, **pipes) as process:
        while "Blue to move" not in (line := process.stdout.readline()):
            assert line, process.stderr.read()
        process.send_signal(getattr(signal, how))
        assert ("--resume 1" in process.stderr.read()) == (how == "SIGINT")

    live = library.record(1)
    assert (live.length, live.rules.name, live.result) == (1, "gravon", None)
    library.export(tmp_path / "all.pgn")
    for record in (live, *library.records(), *stratego.formats.read(tmp_path / "all.pgn")):
        reds = [it for it in record.position().pieces.values() if it.side is RED]
        assert len(reds) >= 7
        assert all(it.rank is None for it in reds if not it.revealed)
    with pytest.raises(BadInput):
        library.review(1)

    assert terminal("stratego", "resign", resume=1).endswith("Red wins: Blue resigned\n")
    assert [setup.army for setup in library.record(1).setups] == ["barrage"] * 2


@pytest.mark.slow
def test_nothing_printed_depends_on_the_bots_hidden_ranks(terminal):
    terminal("stratego", "a4-a5 b4-b5", vs="random", start=LINE, seed=1)
    typed = "moves help undo " + " ".join(f"{square}-c5" for square in stratego.pieces.SQUARES)
    before = terminal("stratego", typed, resume=1)

    store = Store(default_path())
    record = (saved := store.load(1)).record
    record.setups = record.setups[RED], (blue := exchanged(record.game(), BLUE, random.Random(0)))
    assert blue != store.load(1).record.setups[BLUE]
    store.save(replace(saved, record=record))
    assert terminal("stratego", typed, resume=1) == before


@pytest.mark.slow
def test_an_outside_engine_may_resign_and_its_command_is_not_saved(terminal, library):
    assert "Black wins: White resigned" in terminal("othello", "f5", vs=rogue("gtp", "resign"))
    terminal("othello", "quit", vs=rogue("gtp", "resign"))

    assert library.record(1).result.winner == 0
    assert b"rogue" not in library.path.read_bytes()
    assert "White plays" in terminal("othello", "f5", resume=2)


@pytest.mark.slow
def test_an_outside_bot_that_breaks_the_rules_forfeits(library):
    with pytest.raises(EngineFault):
        play("stratego", vs=rogue("ucc", "nonsense"), side="blue")
    assert library.record(1).result == Result(BLUE, Reason.FORFEIT)


@pytest.mark.slow
def test_with_a_seed_the_two_armies_still_differ(terminal, library):
    terminal("stratego", "resign", vs="easy", seed=1)
    assert len(set(library.record(1).setups)) == 2


def test_a_game_that_moved_on_elsewhere_is_left_as_it_is(library, monkeypatch):
    def rename_and_move(prompt):
        library.edit(1, event="Elsewhere")
        return "f5"

    monkeypatch.setattr("builtins.input", rename_and_move)
    with pytest.raises(Conflict, match="game 1 has been changed elsewhere"):
        play("othello", vs="random")
    assert (library.record(1).event, library.record(1).moves) == ("Elsewhere", ())


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("othello", {"army": "duel"}, "for Stratego"),
        ("stratego", {"army": "huge"}, "unknown army"),
        ("stratego", {"rules": "mine"}, "unknown rules"),
        ("stratego", {"army": "duel", "start": LINE}, "classic army, not a duel one"),
        ("stratego", {"start": WALLED_IN}, "no legal move"),
        ("stratego", {"resume": 1}, "no saved game 1"),
        ("stratego", {"resume": 1, "vs": "easy"}, "--resume alone"),
    ],
)
def test_a_refused_game_is_not_saved(game, options, cause, library):
    with pytest.raises(BadInput, match=cause):
        play(game, **options)
    assert library.count() == 0


def test_bad_input_gets_one_line(outflank):
    for arguments in (["chess"], ["othello", "--side", "red"], ["othello", "--vs", "nobody"]):
        result = outflank("play", *arguments, input="")
        assert (result.returncode, result.stdout) == (2, "")
        assert len(result.stderr.splitlines()) == 1
