import json
import random

import psutil
import pytest

from outflank import BadInput, Choice, Limit, arena, othello, stratego

BOTS = '''
import os, random, sys, time
from neighbour import FIRST

class Bot:
    def choose(self, position, limit):
        print("thinking aloud")
        return random.choice(position.legal_moves)

class Moody:
    """Fails in a different way each game."""

    def __init__(self):
        with open(__file__ + ".games", "a") as file:
            self.game = file.tell()
            file.write("x")

    def choose(self, position, limit):
        moods = [lambda: 1 / 0, lambda: None, lambda: time.sleep(600), lambda: os._exit(3), input]
        return moods[self.game]() if self.game < 5 else position.legal_moves[FIRST]
'''


@pytest.fixture
def bots(tmp_path):
    (tmp_path / "neighbour.py").write_text("FIRST = 0")
    (tmp_path / "bots.py").write_text(BOTS)
    return f"python:path={tmp_path / 'bots.py'}"


class Bot:
    def choose(self, position, limit):
        return random.choice(position.legal_moves)


@pytest.mark.parametrize("game", ["othello", "stratego"])
def test_a_file_plays_as_the_same_class_does_here(game, bots, outflank):
    run = outflank("match", game, bots, "random", "--games", 4, "--seed", 1, "--json")
    *games, summary = map(json.loads, run.stdout.splitlines())
    here = arena.Contest(game, [Bot, "random"], games=4, seed=1).run().games
    assert [it["record"] for it in games] == [it.record for it in here]
    assert summary["faults"] == [0, 0]
    assert "thinking aloud" in run.stderr


@pytest.mark.slow
def test_each_failure_costs_one_game_and_no_process_is_left(bots):
    before = set(psutil.Process().children())
    results = arena.Contest("othello", [f"{bots},class=Moody,timeout=1", "random"], games=6).run()
    expected = "ZeroDivisionError: division by zero (bots.py, line 19)", "'None' is not a move"
    expected += "hung", "exit status 3", "EOFError", "wins"
    assert all(text in it.reason for text, it in zip(expected, results.games, strict=True))
    assert results.tallies[0].faults == [5, 0]
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("source", "message"),
    [("class Robot: pass", "defines no class 'Bot'"), ("\nimport absent", r"absent.*line 2")],
)
def test_a_file_that_cannot_be_used_stops_the_match(source, message, tmp_path):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(BadInput, match=message):
        arena.match("othello", f"python:path={tmp_path / 'bot.py'}", "random")


def test_a_bot_gets_the_limit_and_may_return_a_choice_and_spoil_its_board():
    class Untidy:
        def choose(self, board, limit):
            board.push(move := board.legal_moves[0])
            return Choice(move.upper(), score=limit.depth)

    board = othello.Board()
    choice = arena.play.Entrant(Untidy, Limit()).create("othello").choose(board, Limit(depth=7))
    assert (choice.move, choice.score, board.moves) == ("d3", 7, ())


def test_a_stratego_bot_may_bring_its_army_and_sees_only_a_view():
    army = stratego.Setup.generate(seed=5)

    class General(Bot):
        def setup(self, side):
            return army

        def choose(self, view, limit):
            assert type(view) is stratego.View
            return super().choose(view, limit)

    red, blue = arena.Contest("stratego", [General, "random"], games=2).run().games
    assert red.record.split()[0] == blue.record.split()[1] == str(army)
    assert arena.match("stratego", General, "random", games=2, army="duel").faults == [2, 0]


def test_a_file_that_plays_itself_when_imported_is_stopped(tmp_path):
    spec = f"python:path={tmp_path / 'bot.py'}"
    (tmp_path / "bot.py").write_text(
        f"from outflank import arena\narena.match('othello', {spec!r}, 'random')"
    )
    with pytest.raises(BadInput, match="plays itself when imported"):
        arena.match("othello", spec, "random")


def test_a_class_that_workers_cannot_import_is_refused():
    class Local(Bot):
        pass

    with pytest.raises(BadInput, match="cannot import Local"):
        arena.match("othello", Local, "random", jobs=2)
