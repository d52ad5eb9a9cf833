"""One game or position, whichever format it came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from outflank.core.errors import BadInput, excerpt
from outflank.othello import notation
from outflank.othello.board import Board
from outflank.othello.formats.replay import ILLEGAL, UNFINISHED, replay
from outflank.othello.notation import BLACK, MOVES, PASS, Color, Move
from outflank.othello.rules import START_OTHER, START_OWN

_PASS_BYTE = bytes([PASS.square])


class Start(NamedTuple):
    """The position that a game begins from, as two bitboards and the first side to move."""

    black: int = START_OWN
    white: int = START_OTHER
    turn: Color = BLACK

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a board string."""
        return cls(*notation.parse_board(text))

    @property
    def bitboards(self) -> tuple[int, int]:
        """The discs of the first side to move, and of its opponent."""
        return (self.black, self.white) if self.turn is BLACK else (self.white, self.black)

    def __str__(self) -> str:
        return _USUAL_TEXT if self is USUAL_START else notation.format_board(*self)


USUAL_START = Start()
_USUAL_TEXT = notation.format_board(*USUAL_START)


@dataclass(slots=True)
class Record:
    """A legal game, whole or not, with what its file said of it. A position is one of no moves.

    Readers make these, and so does `Record.from_board`.
    """

    start: Start = USUAL_START
    squares: bytes = b""
    """Where each disc was placed, from 0 for a1 to 63 for h8."""
    passes: int = 0
    """Bit n is set if a pass follows the first n of those."""
    score: int | None = None
    """Black's margin, empty squares going to the winner. None if the game has no result."""
    black: str = ""
    white: str = ""
    event: str = ""
    date: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    """Anything else, by its PGN name: `Site`, `Round`, `BlackElo`, `Komi` and so on."""
    move_scores: dict[Move, int] = field(default_factory=dict)
    """From an OBF problem: the final margin of the side to move, for each move."""

    @classmethod
    def from_board(cls, board: Board, **details: Any) -> Self:
        """Record a game. `details` are the other fields: `black="Ada"`, `score=-64`, ..."""
        first = board.at(0)
        start = Start(first.black, first.white, first.turn)
        score = details.pop("score", None)
        record = cls.replayed(start, bytes(move.square for move in board.moves), **details)
        record.settle(score)
        return record

    @classmethod
    def replayed(cls, start: Start, written: bytes, **details: Any) -> Self:
        """Check and record squares in playing order. A forced pass is 64, or is left out."""
        if start is not USUAL_START:
            notation.check_discs(start.black, start.white)
        margin, passes = replay(*start.bitboards, np.frombuffer(bytearray(written), np.uint8))
        if margin == ILLEGAL:
            Board.from_discs(*start).extend(MOVES[square] for square in written)  # says why
        score = None if margin == UNFINISHED else margin if start.turn is BLACK else -margin
        return cls(start, written.replace(_PASS_BYTE, b""), passes, score, **details)

    def settle(self, margin: float | None) -> None:
        """Take the result that a file states, unless the final board shows the same winner.

        Files round and count in many ways, but only they know of a resignation or a fallen flag.
        """
        if margin is not None:
            stated = 2 * round(max(-64, min(64, margin)) / 2) or 2 * _sign(margin)
            if self.score is None or _sign(self.score) != _sign(stated):
                self.score = stated

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves, with every pass."""
        moves = [MOVES[square] for square in self.squares]
        for before in reversed(notation.squares(self.passes)):
            moves.insert(before.square, PASS)
        return tuple(moves)

    def lettered_moves(self) -> Iterable[tuple[str, Move]]:
        """Pair each of `moves` with its mover's letter, B or W."""
        letters = ("BW", "WB")[self.start.turn] * (len(self.squares) + 1)
        return zip(letters, self.moves, strict=False)

    def board(self) -> Board:
        """Return the game, standing after its last move."""
        board = Board.from_discs(*self.start)
        for move in self.moves:
            board.push(move)
        return board

    def transcript(self) -> str:
        """Return the moves in lower case without passes, after `<board>;` if it was set up."""
        moves = "".join([MOVES[square] for square in self.squares])
        return moves if moves and self.start == USUAL_START else f"{self.start};{moves}"


def lettered_game(start: Start, moves: list[tuple[str, str]], **details: Any) -> Record:
    """Record moves that each come with their mover's letter, as in GGF and SGF."""
    try:
        written = bytes([notation.MOVES_BY_NAME[text].square for _, text in moves])
    except KeyError as error:
        number = [text for _, text in moves].index(error.args[0]) + 1
        raise BadInput(f"move {number}: {excerpt(error.args[0], 12)} is not a square") from None
    record = Record.replayed(start, written, **details)
    actual = iter(record.lettered_moves())
    for number, (letter, text) in enumerate(moves, 1):
        mover, move = next(actual)
        if move is PASS and written[number - 1] != PASS.square:
            mover, move = next(actual)
        if mover != letter:
            side = "Black" if mover == "B" else "White"
            raise BadInput(f"move {number}: {letter}[{text}] is out of turn: {side} is to move")
    return record


def number_in(text: str) -> float | None:
    """Read the decimal number that `text` starts with, if there is one."""
    found = re.match(r"\s*[-+]?\d{1,9}(?:\.\d*)?", text)
    return float(found[0]) if found else None


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)
