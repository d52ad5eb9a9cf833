"""The clocks of live games.

A person's turn is timed here, in memory, from when the server first sees it. So time in which the
server is down, asleep or compiling is charged to nobody. A bot is charged only for its search.
"""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from outflank.core.record import GameRecord, Reason, Result
from outflank.store import Conflict, NotFound, SavedGame, Store, StoreError
from outflank.store.saved import Clock
from outflank.web.games.credit import without_session
from outflank.web.games.pushes import PUSHES

TICK_SECONDS = 0.1
STALL_SECONDS = 2.0
"""A longer gap between two ticks means that the server was not running."""
KEEP_SECONDS = 3.0
"""How often a long turn's time is saved, which is the most that a crash gives back."""


def timed_side(saved: SavedGame) -> int | None:
    """Return the side to move, if its move counts against a clock."""
    session = saved.session
    if session is None or session.clock is None or session.ply < session.clock.starts:
        return None
    return saved.record.mover(session.ply)


def ended(store: Store, saved: SavedGame, result: Result) -> SavedGame:
    """End a live game where it stands, for a reason that is not on the board."""
    over = replace(saved, record=replace(saved.record, result=result), updated=time.time())
    over = store.save(without_session(over))
    PUSHES.changed(saved.invitation)
    return over


def recorded(record: GameRecord[Any, Any], ply: int) -> list[float] | None:
    """Return each side's seconds after `ply` moves, if the record notes them."""
    notes = (it for it in record.line.notes.items() if it[0] < ply and it[1].clock is not None)
    left = {record.mover(at): note.clock or 0.0 for at, note in notes}
    result = record.result if ply == len(record.moves) else None
    if result and result.reason is Reason.TIME and result.winner is not None:
        left[1 - result.winner] = 0.0
    return [left[0], left[1]] if len(left) == 2 else None


@dataclass(eq=False, slots=True)
class _Turn:
    store: Store
    ply: int
    deadline: float
    kept: float
    """When the store last had its time."""


class Timekeeper:
    """Times people's turns, and ends a game when a flag falls, whether or not anyone looks."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._turns: dict[int, _Turn] = {}
        self._ticking = False
        self._uptime, self._read = 0.0, time.monotonic()

    def clock(self, store: Store, saved: SavedGame) -> Clock | None:
        """Return a game's clock as it is now, and start it if it should be running."""
        session, side = saved.session, timed_side(saved)
        if not (session and session.clock) or side is None or session.seats[side].player:
            return session.clock if session else None
        with self._lock:
            now, turn = self._now(), self._turns.get(saved.id)
            if turn is None or turn.ply < session.ply:
                turn = _Turn(store, session.ply, now + session.clock.left[side], now)
                self._turns[saved.id] = turn
            if not self._ticking:
                self._ticking = True
                threading.Thread(target=self._run, daemon=True).start()
        if turn.ply > session.ply:  # `saved` is out of date
            return session.clock
        return session.clock.showing(side, max(0.0, turn.deadline - now))

    def settled(self, store: Store, saved: SavedGame) -> SavedGame:
        """Return the game, ended if the mover's time has run out."""
        clock, side = self.clock(store, saved), timed_side(saved)
        if clock is None or side is None or clock.left[side] > 0:
            return saved
        try:
            return ended(store, saved, Result(1 - side, Reason.TIME))
        except Conflict:
            return store.load(saved.id)

    def _now(self) -> float:
        """Return the seconds for which the server has been running."""
        before, self._read = self._read, time.monotonic()
        if self._read - before < STALL_SECONDS:
            self._uptime += self._read - before
        return self._uptime

    def tick(self) -> bool:
        """Attend to the turns that are due, and tell whether any is being timed."""
        with self._lock:
            now, turns = self._now(), list(self._turns.items())
            self._ticking = bool(turns)
        for game_id, turn in turns:
            if now >= min(turn.deadline, turn.kept + KEEP_SECONDS):
                turn.kept = now
                with suppress(StoreError):  # a later tick tries again
                    self._attend(game_id, turn)
        return bool(turns)

    def _run(self) -> None:
        while self.tick():
            time.sleep(TICK_SECONDS)

    def _attend(self, game_id: int, turn: _Turn) -> None:
        """End a turn that is overdue, save the time of one that goes on, and forget any other."""
        with suppress(NotFound):
            saved = self.settled(turn.store, turn.store.load(game_id))
            if (session := saved.session) and session.ply == turn.ply:
                turn.store.keep_session(
                    saved, replace(session, clock=self.clock(turn.store, saved))
                )
                return
        self.forget(game_id, turn.ply)

    def forget(self, game_id: int, ply: int) -> None:
        """Stop timing a turn, if it is still being timed."""
        with self._lock:
            if (turn := self._turns.get(game_id)) and turn.ply == ply:
                del self._turns[game_id]


TIMEKEEPER = Timekeeper()
