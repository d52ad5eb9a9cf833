"""Games on the clock. Time passes only when a test says so."""

import threading
from types import SimpleNamespace

import pytest

from outflank.core.errors import BadInput
from outflank.othello import Board, formats
from outflank.store import Seat, Store
from outflank.web.fields import ClockChoice
from outflank.web.games import clocks, session
from outflank.web.games.session import GameSession

PEOPLE = Seat("Ada"), Seat("Bo")


class Table:
    """A store and a server's timekeeper, on a clock that `wait` moves on."""

    def __init__(self, store, monkeypatch):
        self.store, self._monkeypatch, self.now = store, monkeypatch, 0.0
        idle = SimpleNamespace(start=lambda: None)
        monkeypatch.setattr(clocks, "time", SimpleNamespace(monotonic=lambda: self.now, time=float))
        threads = SimpleNamespace(RLock=threading.RLock, Thread=lambda **_: idle)
        monkeypatch.setattr(clocks, "threading", threads)
        self.restart()

    def restart(self):
        self.keeper = clocks.Timekeeper()
        self._monkeypatch.setattr(session, "TIMEKEEPER", self.keeper)

    def begin(self, seats=PEOPLE):
        clock = ClockChoice(base=60, increment=2)
        self.id = GameSession.begin(self.store, "othello", Board(), seats, clock=clock).saved.id

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.keeper.tick()

    def play(self, *moves):
        for move in moves:
            self.open().play(move)

    def open(self):
        return GameSession.open(self.store, self.id)

    @property
    def left(self):
        return self.open().state()["clock"]["left"]


@pytest.fixture
def table(tmp_path, monkeypatch):
    return Table(Store(tmp_path / "games.sqlite"), monkeypatch)


def test_a_move_costs_its_time_and_earns_the_increment_once_both_have_moved(table):
    table.begin()
    for move, seconds in [("f5", 100), ("d6", 100), ("c3", 10), ("d3", 25)]:
        table.wait(seconds)
        table.play(move)
    table.wait(7)

    assert table.left == [45, 37]
    with pytest.raises(BadInput, match="cannot be taken back"):
        table.open().seek(2)
    written = formats.dumps([table.open().record], "pgn").decode()
    assert '[TimeControl "60+2"]' in written
    assert "[%clk 0:00:52]" in written


def test_a_flag_falls_with_nobody_looking(table):
    table.begin()
    table.play("f5", "d6")
    table.wait(59)
    assert table.store.load(table.id).record.result is None
    table.wait(1)

    assert table.store.load(table.id).record.result.words(("B", "W")) == "W wins: B ran out of time"
    assert table.left == [0, 60]


def test_time_asleep_or_down_is_charged_to_nobody(table):
    table.begin()
    table.play("f5", "d6")
    table.wait(9)
    table.now += 3600  # the lid was shut
    assert table.left == [51, 60]

    table.restart()
    table.wait(3600)
    assert table.left == [51, 60]
    table.wait(5)
    assert table.left == [46, 60]


def test_a_bot_is_charged_its_search_alone_and_can_lose_on_time(table):
    table.begin((Seat("Greedy", "greedy"), Seat("You")))
    table.play("f5", "d6")
    table.wait(100)  # as while it is compiled, or the page is closed
    table.open().play("c3", seconds=12)
    assert table.left == [50, 60]
    table.play("d3")
    table.open().play("c4", seconds=51)

    assert table.open().state()["result"]["text"] == "White wins: Black ran out of time"


@pytest.mark.parametrize(("game", "bot"), [("othello", "mcts"), ("stratego", "hard")])
def test_a_bot_keeps_to_its_clock_whatever_its_time_a_move(api, game, bot):
    seats = [{"player": bot, "time": 600}] * 2
    state = api.ok(f"{game}/games", {"seats": seats, "clock": {"base": 5}})
    for _ in range(3):
        first, *_, last = api.events(f"games/{state['id']}/reply", {"revision": state["revision"]})
        state = last["result"]["state"]

    assert first == {"report": {"clock": "running"}}
    assert 0 < state["clock"]["left"][0] < state["clock"]["left"][1] == 5
