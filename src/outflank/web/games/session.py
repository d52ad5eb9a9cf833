"""A saved game, opened for one request at one position: what may be seen, and what may be done.

Looking changes nothing. Only a live game has a session, and a finished one is never played on:
whatever would do that starts a copy.
"""

import secrets
import time
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from outflank.core.errors import BadInput, IllegalMove
from outflank.core.game import game_spec
from outflank.core.record import GameRecord, Line, Reason, Result
from outflank.store import Conflict, NotFound, Origin, SavedGame, Seat, Session, Store
from outflank.store.saved import UNAIDED, Clock, TimeControl, describe_result
from outflank.web.failures import Forbidden
from outflank.web.fields import ClockChoice, SeatChoice
from outflank.web.games.adapter import adapter
from outflank.web.games.clocks import TIMEKEEPER, recorded, timed_side
from outflank.web.games.credit import credited, take_seats, with_names, without_session
from outflank.web.games.pushes import PUSHES
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.warmup import WARMUP

UNTIMED_MOVES = 2
"""The clocks start once each side has moved, and so has shown that it is there."""


def new_seed() -> int:
    """Return a game's secret, from which its bots draw their armies and their chances."""
    return secrets.randbits(62)


class GameSession:
    """Every method that changes the game has committed the change when it returns."""

    def __init__(
        self, store: Store, saved: SavedGame, ply: int | None = None, *, guest: bool = False
    ) -> None:
        """Open a game after `ply` moves: by default where its session stands, or at its end."""
        self.kind = saved.record.GAME
        WARMUP.wait(self.kind, RULES)
        self._store, self.adapter, self.saved = store, adapter(self.kind), saved
        self._guest, self.clock = guest, TIMEKEEPER.clock(store, saved)
        length = len(saved.record.moves)
        if ply is None:
            ply = saved.session.ply if saved.session else length
        self.ply = min(ply, length)
        with store.decoding(saved.id):
            self.game = saved.record.position(self.ply)
        self._make_forced_move()
        if ply > self.ply:
            raise BadInput(f"the game has only {length} move{'s' * (length != 1)}")

    @classmethod
    def seated(
        cls,
        store: Store,
        game_id: int,
        revision: int | None = None,
        ply: int | None = None,
        *,
        kind: str | None = None,
        guest: bool = False,
    ) -> Self:
        """`open`, for the owner or a `guest` to play or show it, even if they are playing now."""
        saved = store.load(game_id)
        if kind and kind != saved.record.GAME:
            raise NotFound(f"game {game_id} is a game of {saved.record.GAME.title()}")
        WARMUP.wait(saved.record.GAME, RULES)  # before a clock starts
        saved = TIMEKEEPER.settled(store, saved)
        if revision is not None and revision != saved.revision:
            raise Conflict
        return cls(store, saved, ply, guest=guest)

    @classmethod
    def open(
        cls,
        store: Store,
        game_id: int,
        revision: int | None = None,
        ply: int | None = None,
        *,
        kind: str | None = None,
    ) -> Self:
        """Load a game, which must not have moved on from `revision`, and must be of `kind`.

        One that is being played with a guest is refused, so no route analyses it by oversight.
        """
        session = cls.seated(store, game_id, revision, ply, kind=kind)
        if session.saved.invited:
            raise Forbidden(UNAIDED)
        return session

    @classmethod
    def begin(
        cls,
        store: Store,
        kind: str,
        game: Any,
        seats: tuple[Seat, ...],
        seed: int | None = None,
        *,
        tags: Mapping[str, str] | None = None,
        clock: ClockChoice | None = None,
    ) -> Self:
        """Add a game to the store, and open it. Any moves that it has already are given."""
        record = game_spec(kind).record.of(game, tags=dict(tags or {}))
        control = clock.control() if clock else None
        return cls(store, store.add(new_game(record, seats, seed, control)))

    # Looking

    @property
    def record(self) -> GameRecord[Any, Any]:
        return self.saved.record

    @property
    def result(self) -> Result | None:
        """The result, when the position on the board is the final one."""
        return self.record.result if self.ply == len(self.record.moves) else None

    @property
    def playable(self) -> bool:
        """Whether play can go on from the position on the board."""
        try:
            self._check_playable()
        except BadInput:
            return False
        return True

    @property
    def secret(self) -> bool:
        """Whether the bot knows something that the person must not, until the game ends."""
        return self.saved.viewer is not None

    @property
    def side(self) -> int | None:
        """The side that this screen plays, or played, in a game between the owner and a guest."""
        return self.saved.side_of(guest=self._guest) if self.saved.invitation else None

    def seat_key(self, side: int) -> Hashable:
        """Return what tells a side of this game from any other, in the pool of players."""
        return self.saved.id, self.saved.seed, side

    def state(self) -> dict[str, Any]:
        """Return the game as the page receives it."""
        saved, session = self.saved, self.saved.session
        return {
            "id": saved.id,
            "game": self.kind,
            "revision": saved.revision,
            "players": self.record.players,
            "seats": [
                {"name": it.name, "player": it.player, "time": it.time} for it in saved.seats
            ],
            "sides": self.adapter.sides,
            "live": session is not None,
            "finished": self.record.result is not None,
            "playable": self.playable,
            "paused": session is not None and session.paused,
            "turn": int(self.game.turn),
            "ply": self.ply,
            "length": len(self.record.moves),
            "result": describe_result(self.result, self.record.SIDES),
            "board": self.adapter.draw(saved, self.game, self.side if session else None),
            "invitation": saved.invitation,
            "side": self.side,
            "clock": self._clock_state(),
        }

    def _clock_state(self) -> dict[str, Any] | None:
        left = self.clock.left if self.clock else recorded(self.record, self.ply)
        if left is None:
            return None
        return {"left": [round(it, 3) for it in left], "running": timed_side(self.saved)}

    def mover(self, *, bot: bool) -> Seat:
        """Return the seat to move, which must be a bot's or must be a person's."""
        self._check_playable()
        seat = self.saved.seats[self.game.turn]
        if (seat.player is not None) != bot or (self.saved.invited and self.game.turn != self.side):
            raise IllegalMove("it is a person's turn" if bot else f"it is {seat.name}'s turn")
        return seat

    def _check_playable(self) -> None:
        if self._guest and not self.saved.invited:
            raise BadInput("the game is over")
        if self.ply < len(self.record.moves):
            self._check_undo()
        self.adapter.check_playable(self.record, self.ply)

    def _check_undo(self) -> None:
        if self.saved.invited or self.clock:
            where = "on the clock" if self.clock else "against a friend"
            raise BadInput(f"a move {where} cannot be taken back")
        self.adapter.check_undo()

    # The record

    def play(self, move: str, seconds: float = 0.0) -> None:
        """Make a move, for which a bot took `seconds`. Any that were undone stay as a variation."""
        self.saved, ply = self._made_live(), self.ply
        if self.clock and (side := timed_side(self.saved)) is not None:
            if (left := self.clock.left[side] - seconds) <= 0:
                return self._commit_record(Result(1 - side, Reason.TIME))
            self.clock = self.clock.showing(side, round(left + self.clock.control.increment, 3))
        self._append(self.adapter.play(self.game, move))
        self.saved = credited(self.saved, ply)
        if self.clock:
            line = self.record.line.noted(ply, clock=self.clock.left[self.record.mover(ply)])
            self.saved = replace(self.saved, record=replace(self.record, line=line))
        self._make_forced_move()
        outcome = self.game.outcome()
        given = self.adapter.given(self.record, ply)
        return self._commit_record(outcome and outcome.result, given=given)

    def resign(self, loser: int | None = None, reason: Reason = Reason.RESIGNED) -> None:
        """Give up for a side: by default this screen's person, or of two the one to move."""
        people = [side for side, seat in enumerate(self.saved.seats) if seat.player is None]
        if loser is None and not people:
            raise BadInput("no person is playing this game")
        if self.record.result:
            raise BadInput("the game is over")
        self._check_playable()
        if loser is None:
            loser = self.saved.side_of(guest=self._guest)
            loser = int(self.game.turn) if loser is None else loser
        self.ply = self.ply or len(self.record.moves)  # undone moves need one to hang from
        self.game = self.record.position(self.ply)
        stints = tuple(stint for stint in self.saved.stints if stint.ply < self.ply)
        self.saved = replace(self._made_live(), stints=stints)
        line, given = self.record.line.ended(self.ply), min(self.record.given, self.ply)
        self._commit_record(Result(1 - loser, reason), line=line, given=given)

    # The session

    def seek(self, ply: int) -> Self:
        """Undo or redo, until `ply` moves are on the board. A finished game is only shown."""
        there = type(self)(self._store, self.saved, ply)
        if self.record.result is None:
            self._check_undo()
            there._commit_session()
        return there

    def reseat(self, choices: Sequence[SeatChoice]) -> None:
        """Change who plays."""
        self._check_playable()
        self.saved = self._made_live()
        seats = self.saved.seats
        same = all(
            (a.player is None) == (b.player is None) for a, b in zip(seats, choices, strict=True)
        )
        if self.secret and not same:
            raise BadInput("sides cannot change hands while an army is hidden")
        seats = take_seats(self.kind, choices, [seat.name for seat in seats] if same else None)
        paused = self._session.paused and all(seat.player for seat in seats)
        self.saved = with_names(replace(self.saved, session=Session(seats, self.ply, paused)))
        TIMEKEEPER.forget(self.saved.id, self.ply)  # the turn may have changed hands
        self._commit_session()

    def pause(self, paused: bool) -> None:
        """Have two bots wait to be stepped, or go on."""
        if self.saved.session is None or not all(seat.player for seat in self.saved.seats):
            raise BadInput("only a live game between two bots can be paused")
        self._commit_session(paused=paused)

    @property
    def _session(self) -> Session:
        return self.saved.session or Session(self.saved.seats, self.ply)

    def _made_live(self) -> SavedGame:
        """Return the game with a session or, if it is finished, a copy of it up to here."""
        saved, record = self.saved, self.record
        if record.result is None:
            return replace(saved, session=self._session)
        so_far = type(record)(record.start, Line(record.moves[: self.ply]))
        if saved.origin is not Origin.PLAYED:
            choices = [SeatChoice(player=seat.player, time=seat.time) for seat in saved.seats]
            return new_game(so_far, take_seats(self.kind, choices))
        so_far.line = record.line.head(self.ply)
        stints = tuple(stint for stint in saved.stints if stint.ply < self.ply)
        seats = tuple(replace(seat, invitation=None) for seat in saved.seats)
        return with_names(replace(new_game(so_far, seats), stints=stints))

    def _make_forced_move(self) -> None:
        """Step over a pass, which a file need not have written at its end."""
        if (move := self.adapter.forced_move(self.game)) is None or self.result:
            return
        self.game.push(move)
        if self.ply < len(self.record.moves):
            self.ply += 1
        else:
            self._append(move)

    def _append(self, move: Any) -> None:
        line = self.record.line.played(self.ply, move)
        self.saved = replace(self.saved, record=replace(self.record, line=line))
        self.ply += 1

    def _commit_record(self, result: Result | None, **fields: Any) -> None:
        self.saved = replace(
            self.saved,
            record=replace(self.record, result=result, **fields),
            origin=max(self.saved.origin, Origin.EDITED),
            updated=time.time(),
        )
        self._commit_session()

    def _commit_session(self, **fields: Any) -> None:
        if self.saved.origin is Origin.STUDY:
            raise BadInput("this is a study: open it on the study board, and play from there")
        session = replace(self._session, ply=self.ply, clock=self.clock, **fields)
        saved = replace(self.saved, session=session)
        if self.record.result:
            saved = without_session(saved)
        self.saved = self._store.save(saved) if saved.id else self._store.add(saved)
        self.clock = TIMEKEEPER.clock(self._store, self.saved)
        PUSHES.changed(self.saved.invitation)


def new_game(
    record: GameRecord[Any, Any],
    seats: tuple[Seat, ...],
    seed: int | None = None,
    control: TimeControl | None = None,
) -> SavedGame:
    """Return a game that is to be played here, and is not in the store yet."""
    record.given = 0 if record.result else len(record.moves)  # nobody takes over a finished game
    record.date = time.strftime("%Y.%m.%d")
    session = Session(seats, len(record.moves))
    if control:
        record.tags["TimeControl"] = str(control)
        clock = Clock(control, (control.base, control.base), session.ply + UNTIMED_MOVES)
        session = replace(session, clock=clock)
    saved = SavedGame(record, Origin.PLAYED, session, seed=new_seed() if seed is None else seed)
    return with_names(without_session(saved) if record.result else saved)
