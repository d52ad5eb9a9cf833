"""The spec `nboard:`, with outflank as the GUI of an outside engine."""

import re
from dataclasses import dataclass

from outflank.core.player import option
from outflank.core.search import Choice, Limit
from outflank.othello.board import Board
from outflank.othello.formats import Record, ggf
from outflank.othello.formats.results import number_in
from outflank.othello.notation import Move
from outflank.othello.protocols._outside import OutsideEngine
from outflank.othello.roster import ROSTER
from outflank.othello.rules import MAX_MOVES

# NTest puts slashes between the move, the score and the time, and Edax spaces.
_ANSWER = re.compile(r"===\s*(?P<move>[^/\s]*)[/\s]?(?P<score>.*)")
_NODES = re.compile(r"nodestats\s+(\d{1,18})")


@ROSTER.register("nboard", "NBoard engine", order=100)
@dataclass(kw_only=True, eq=False)
class NBoardPlayer(OutsideEngine):
    """An outside engine that speaks the NBoard protocol, such as NTest or Edax."""

    depth: int = option(12, "Its midgame depth, whatever the limit", low=1, high=MAX_MOVES)

    def warm_up(self) -> None:
        if self._program is None:
            self.program.send("nboard 2", f"set depth {self.depth}", "ping 0", seconds=self.timeout)
            self._pings = 0
            self._skip_to_pong()

    def request_move(self, position: Board, limit: Limit) -> Choice[Move]:
        self._pings += 1
        game = ggf.format_game(Record.from_board(position))
        lines = f"set game {game}", f"ping {self._pings}", "go"
        self.program.send(*lines, seconds=self.patience(limit))
        self._skip_to_pong()
        nodes = 0
        while not (answer := _ANSWER.match(line := self.program.receive())):
            if counted := _NODES.match(line):
                nodes = int(counted[1])
        move, score = self.legal_move(position, answer["move"]), number_in(answer["score"])
        return Choice(move, score, nodes, self.depth)

    def _skip_to_pong(self) -> None:
        """Discard whatever the engine still had to say about an earlier position."""
        while self.program.receive().split() != ["pong", str(self._pings)]:
            pass
