"""The spec `ucc:`, with outflank as the manager of an outside bot."""

from dataclasses import dataclass
from time import perf_counter

from outflank.core.errors import BadInput, excerpt
from outflank.core.external.outside import ProgramPlayer
from outflank.core.program import EngineFault, Resigned
from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.stratego.formats import ucc_notation
from outflank.stratego.pieces import LAKES, SQUARES, Move, Side, Turn
from outflank.stratego.roster import ROSTER, StrategoPlayer
from outflank.stratego.setup import Setup
from outflank.stratego.view import View

_EMPTY_BOARD = ["+" if square in LAKES else "." for square in SQUARES]


@ROSTER.register("ucc", "UCC bot", order=100)
@dataclass(kw_only=True, eq=False)
class UccPlayer(ProgramPlayer[View, Move], StrategoPlayer):
    """An outside bot that speaks the UCC 2012 protocol, such as Demon of Ignorance."""

    farewell = "QUIT"

    def setup(self, side: Side, army: str = "classic") -> Setup:
        """Start the program for a new game, and return the army that it brings."""
        if army != "classic":
            raise BadInput(f"a ucc: bot plays only the classic army, not {army}")
        self.close()
        side = Side.parse(side)
        self.program.send(f"{side.name} outflank 10 10", seconds=self.timeout)
        try:
            setup = ucc_notation.parse_setup([self.program.receive() for _ in range(4)], side)
        except BadInput as error:
            raise EngineFault(f"brought a bad setup: {error}") from None
        if setup.army != army:
            raise EngineFault(f"brought a {setup.army} army")
        self._expected: tuple[Side, Setup, int] = side, setup, int(side)
        self._answer: tuple[Move, str] | None = None
        return setup

    def choose(
        self, position: View, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        position.require_codes()
        lines = *self._news(position), *_rows(position)
        began = perf_counter()
        self.program.send(*lines, seconds=self.patience(limit))
        text = self.program.receive()
        if text == "SURRENDER":
            raise Resigned("surrendered")
        move = self.legal_move(position, text)
        self._expected = position.side, position.setup, position.ply + 2
        self._answer = move, text
        return Choice(move, pv=(move,), seconds=perf_counter() - began)

    def read_move(self, text: str) -> Move:
        move, rest = ucc_notation.parse_move(text)
        if rest:
            raise BadInput(f"{excerpt(text)} goes on after the move")
        return move

    def _news(self, view: View) -> list[str]:
        """Return the echo of its last move and the opponent's reply, each with its outcome.

        Holding the echo back until now also keeps a bot from thinking in its opponent's time.
        """
        turns = view.latest_turns(2)
        in_step = self._program is not None and self._expected == (view.side, view.setup, view.ply)
        if not in_step or (self._answer and self._answer[0] != turns[0].move):
            raise BadInput("a ucc: bot plays one whole game, with the army from its own setup()")
        texts = [ucc_notation.format_move(turn.move) for turn in turns]
        if self._answer:
            texts[0] = self._answer[1]  # the protocol echoes a move as it was written
        return list(map(_with_outcome, texts, turns)) or ["START"]


def _with_outcome(text: str, turn: Turn) -> str:
    return f"{text} {ucc_notation.format_outcome(turn.battle)}"


def _rows(view: View) -> list[str]:
    """Draw the board as the protocol does, with every enemy piece as `#`."""
    cells = _EMPTY_BOARD.copy()
    for square, piece in view.pieces.items():
        rank = piece.rank if piece.side is view.side else None
        cells[square] = "#" if rank is None else ucc_notation.OLD_LETTERS[rank]
    return ["".join(cells[row : row + 10]) for row in range(0, 100, 10)]
