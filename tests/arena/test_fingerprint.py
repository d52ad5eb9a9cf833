"""A folder's games are never reported for a player that has changed since, nor lost to one that
has not."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from outflank import BadInput, Limit, arena
from outflank.core.game import roster
from outflank.othello.champion.levels import HANDICAPS

pytestmark = pytest.mark.slow

CHANGED = "has changed since it played"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(arena.Results, "save", lambda *_: None)


def match(player, game="othello", **options):
    return arena.match(game, player, "random", games=2, out="out", limit=Limit(depth=1), **options)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize(
    ("game", "engine", "options"),
    [("othello", "champion", {}), ("stratego", "master", {"army": "duel", "max_moves": 10})],
)
def test_the_weights_of_a_trained_player(game, engine, options):
    Path("run").mkdir()
    weights, *_ = [shutil.copy(file, "run") for file in roster(game).create(engine).files()]
    assert match("trained:dir=run", game, **options) == match("trained:dir=run", game, **options)
    arrays = dict(np.load(weights))
    arrays[max(arrays, key=lambda name: arrays[name].size)].flat[-1] += 1
    np.savez(weights, **arrays)
    with pytest.raises(BadInput, match=f"^trained:dir=run {CHANGED}"):
        match("trained:dir=run", game, **options)


def test_the_code_of_a_built_in_player(monkeypatch):
    assert match("champion:level=3") == match("champion:level=3")
    monkeypatch.setitem(HANDICAPS, 3, HANDICAPS[1])
    with pytest.raises(BadInput, match=f"^champion:level=3 {CHANGED}"):
        match("champion:level=3")


BOT_FILES = {
    "bot.py": """
import functools, sys
import helper
sys.path.append("elsewhere")
import distant

@functools.cache
def model():
    return int(open("model.txt").read())

class Bot:
    def choose(self, board, limit):
        print(board.empties, file=open("log.txt", "a"))
        if board.empties < 9:
            from endgame import search
        return board.legal_moves[helper.PLACE + model()]
""",
    "helper.py": "PLACE = 0",
    "elsewhere/distant.py": "",
    "endgame/__init__.py": "",
    "endgame/search.py": "from . import table",
    "endgame/table.py": "",
    "model.txt": "0",
    "notes.py": "",
}


@pytest.mark.parametrize(
    "edited", ["bot.py", "helper.py", "elsewhere/distant.py", "endgame/table.py", "model.txt"]
)
def test_the_files_behind_a_bot(edited):
    write(BOT_FILES)
    assert match("python:path=bot.py").faults == [0, 0]
    write({edited: BOT_FILES[edited] + "\n"})
    with pytest.raises(BadInput, match=CHANGED):
        match("python:path=bot.py")


def test_a_bots_log_and_the_files_that_it_does_not_use_are_no_part_of_it():
    write(BOT_FILES)
    before = match("python:path=bot.py")
    write({"notes.py": "# more"})
    assert match("python:path=bot.py") == before


def test_a_new_player_is_not_served_by_the_process_of_an_old_one():
    write(BOT_FILES)
    for place, move in (0, "d3"), (-1, "e6"):
        write({"helper.py": f"PLACE = {place}"})
        with roster("othello").create("python:path=bot.py") as bot:
            assert bot.choose(bot.sample()).move == move


CLASS = """
import functools, logging, random, threading, time
from dataclasses import dataclass
import numpy as np

PLACE, SQUARES, TABLE = 0, {"a1", "h1", "a8", "h8"}, np.zeros(64)
RNG, LOCK, LOG, MEMO = random.Random(), threading.Lock(), logging.getLogger("bot"), {}

@dataclass
class Style:
    daring: float = 1.0

@functools.cache
def helper(bias=0):
    return PLACE + bias

def closure(hidden):
    return lambda: hidden

class Base:
    margin = 0

class Bot(Base):
    depth, style, secret = 1, Style(), staticmethod(closure(0))

    def __init__(self):
        self.born, self.model = time.perf_counter_ns(), open("model.txt").read()

    @property
    def weight(self):
        return [TABLE[0] for _ in SQUARES]

    def choose(self, board, limit):
        import late
        with LOCK:
            MEMO[board.position()] = RNG.random(), LOG.name, late.VALUE
        return board.legal_moves[helper()]
"""


@pytest.fixture
def module(monkeypatch, tmp_path):
    write({"model.txt": "0", "late.py": "VALUE = 0"})
    monkeypatch.syspath_prepend(tmp_path)
    exec(CLASS, namespace := {"__name__": "__main__"})
    yield namespace
    sys.modules.pop("late", None)


@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.parametrize(
    "change",
    [
        "Bot.depth = 2",
        "Base.margin = 2",
        "Bot.style.daring = 2",
        "Bot.secret = staticmethod(closure(1))",
        "PLACE = -1",
        "SQUARES.add('b1')",
        "TABLE[9] = 1",
        "helper.__wrapped__.__defaults__ = (1,)",
        "def helper(): return -1",
        "import late; late.VALUE = 1",
        "print(1, file=open('model.txt', 'w'), flush=True)",
    ],
)
def test_the_state_behind_a_class(change, module):
    assert match(module["Bot"]) == match(module["Bot"])
    exec(change, module)
    with pytest.raises(BadInput, match=f"^Bot {CHANGED}"):
        match(module["Bot"])


def test_a_script_resumes_in_a_new_process_with_other_games_asked_for(module):
    for games in 2, 4:
        call = f"arena.match('othello', Bot, 'random', games={games}, out='out')"
        write({"script.py": f"from outflank import arena\n{CLASS}\n{call}"})
        environment = os.environ | {"PYTHONHASHSEED": str(games)}
        subprocess.run([sys.executable, "script.py"], env=environment, check=True)
    assert Path("out/games.jsonl").read_text().count("\n") == 5
