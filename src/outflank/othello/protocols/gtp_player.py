"""The spec `gtp:`, with outflank as the controller of an outside engine."""

import math
from dataclasses import dataclass

from outflank.core.errors import BadInput, excerpt
from outflank.core.program import EngineFault, Resigned
from outflank.core.search import NO_LIMIT, Choice, Limit
from outflank.othello.board import Board
from outflank.othello.notation import PASS, Color, Move
from outflank.othello.protocols._outside import OutsideEngine
from outflank.othello.roster import ROSTER

_EDAX_LEAST_SECONDS = 0.1
"""What Edax takes for a move when it is given no time."""


@ROSTER.register("gtp", "GTP engine", order=101)
@dataclass(kw_only=True, eq=False)
class GtpPlayer(OutsideEngine):
    """An outside engine that speaks GTP, such as gtp-rhino."""

    def warm_up(self) -> None:
        if self._program is None:
            self._told: Board | None = None
            self._clock: float | None = None
            self._ask("set_game Othello")  # an engine of one game need not know this
            self._require("boardsize 8")
            self._is_edax = (self._ask("name") or "").lower().startswith("edax")

    def request_move(self, position: Board, limit: Limit) -> Choice[Move]:
        if self._clock and not limit.time:  # engines differ over how a clock is taken away
            self.close()
            self.warm_up()
        told = self._catch_up(position)
        if limit.time:  # on a clock, rounding up would lose on time
            seconds = math.floor(limit.time) or _EDAX_LEAST_SECONDS if limit.clock else limit.time
            self._give_time(seconds, position.turn)
        answer = self._require(f"genmove {position.turn}", limit)
        if answer.lower() == "resign":
            raise Resigned("resigned")
        move = self.legal_move(position, answer)
        told.push(move)
        self._told = told
        return Choice(move)

    def _give_time(self, seconds: float, side: Color) -> None:
        """Allow one move this long, in the whole seconds that GTP counts.

        By the standard, that is a period of overtime for one move. Edax instead takes the main time
        for the time of each move, and on `time_left` it would drop the level that it was given.
        """
        whole = math.ceil(seconds)
        if seconds != self._clock:
            self._clock = seconds
            main = 0 if self._is_edax and seconds <= _EDAX_LEAST_SECONDS else whole
            self._ask(f"time_settings {main} {whole} 1")
        if not self._is_edax:
            self._ask(f"time_left {side} {whole} 1")  # the main time is gone

    def _catch_up(self, position: Board) -> Board:
        """Bring the engine's board to `position`, and return our copy of it."""
        told, self._told = self._told, None
        start, moves = position.at(0), position.moves
        if told is None or told.at(0) != start or told.moves != moves[: len(told.moves)]:
            told = start
            self._require("clear_board")
            if start != Board() and self._ask(f"grhino-setup_board {start.position()}") is None:
                raise BadInput(f"{excerpt(self.cmd)} cannot start from a set-up position")
        for move in moves[len(told.moves) :]:
            if move is not PASS:  # engines pass by themselves, and some refuse to be told
                self._require(f"play {told.turn} {move}")
            told.push(move)
        return told

    def _require(self, command: str, limit: Limit = NO_LIMIT) -> str:
        if (answer := self._ask(command, limit)) is None:
            raise EngineFault(f"refused {excerpt(command)}")
        return answer

    def _ask(self, command: str, limit: Limit = NO_LIMIT) -> str | None:
        """Return the first line of the answer, or None if the engine refuses the command."""
        self.program.send(command, seconds=self.patience(limit))
        while not (first := self.program.receive()).startswith(("=", "?")):
            pass  # a banner
        while self.program.receive():
            pass
        return first[1:].strip() if first[0] == "=" else None
