"""Match folders that version 0.1 really wrote. Each resumes, unless one of its players has changed.

Once a built-in player is meant to play differently, its folder here must be refused instead.
"""

import json
import os
import runpy
import shutil
import sys
import time
from pathlib import Path

import pytest

from outflank import BadInput, Limit, arena, othello
from outflank.othello.players.mcts import TreeSearch

BOT = ["python:path=bot.py", "alphabeta:depth=2"]
RUNS = {
    "classic": ("othello", ["greedy", "mcts"], {"limit": Limit(nodes=100)}),
    "stratego-random": ("stratego", ["random", "random"], {"max_moves": 40}),
    "bot": ("othello", BOT, {}),
    "timed-bot": ("othello", BOT, {"limit": Limit(time=0.01)}),
    "class": ("othello", None, {}),
}


@pytest.fixture(autouse=True)
def _copies(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("version-0.1"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)
    for file in tmp_path.rglob("*"):
        os.utime(file, (1e9, 1e9))
    yield
    sys.modules.pop("helper", None)


def resume(name):
    game, players, options = RUNS[name]
    players = players or [runpy.run_path("bot.py")["Bot"], "random"]
    return arena.Contest(game, players, games=4, out=name, **options).run()


def lines(name):
    return Path(name, "games.jsonl").read_text().splitlines()


@pytest.mark.parametrize("name", RUNS)
def test_a_folder_resumes_with_its_games_whole(name):
    old = lines(name)[1:]
    games = resume(name).games
    assert [json.dumps(game.as_json()) for game in games[:2]] == old == lines(name)[1:3]
    assert json.loads(Path(name, "summary.json").read_text())["games"] == 4
    assert resume(name).games == games


def other_helper():
    Path("helper.py").write_text("PLACE = -1\n")


def other_bot():
    Path("bot.py").write_text(Path("bot.py").read_text().replace("PLACE]", "PLACE - 1]"))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("bot", other_bot),
        ("bot", other_helper),
        ("timed-bot", other_helper),
        ("class", other_helper),
    ],
)
def test_a_folder_is_refused_once_its_player_has_changed(name, change):
    before = lines(name)
    change()
    with pytest.raises(BadInput, match=r"^(python|Bot)\S* has changed since"):
        resume(name)
    assert lines(name) == before


def test_a_folder_is_refused_once_a_built_in_player_has_changed(monkeypatch):
    monkeypatch.setattr(TreeSearch, "choose", type(othello.player("random")).choose)
    with pytest.raises(BadInput, match=r"^mcts has changed since"):
        resume("classic")


def test_games_of_the_released_champion_are_not_mixed_with_todays():
    before = lines("trained")
    Path("w").mkdir()
    for file in othello.player("champion").files():
        shutil.copy(file, "w")
    with pytest.raises(BadInput, match=r"^trained:dir=w has changed since"):
        arena.match("othello", "trained:dir=w", "random", limit=Limit(depth=2), out="trained")
    assert lines("trained") == before


def test_games_of_the_released_stratego_engines_are_not_mixed_with_todays():
    before, options = lines("stratego"), {"army": "duel", "max_moves": 40, "out": "stratego"}
    with pytest.raises(BadInput, match=r"^hard has changed since"):
        arena.match("stratego", "hard", "master", limit=Limit(time=0.01), **options)
    assert lines("stratego") == before


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Edax is a shell script")
def test_games_in_which_edax_was_denied_its_time_are_not_mixed_with_fair_ones():
    with pytest.raises(BadInput, match="edax has changed since"):
        arena.match("othello", "gtp:cmd=./edax", "random", limit=Limit(time=1), out="timed-edax")


def test_a_file_that_was_only_saved_again_is_no_change():
    Path("helper.py").touch()
    assert len(resume("bot").games) == 4


def test_games_that_were_annotated_later_are_not_overwritten():
    os.utime("classic/games.pgn", (time.time(), time.time()))
    with pytest.raises(BadInput, match=r"games\.pgn would be overwritten"):
        resume("classic")
