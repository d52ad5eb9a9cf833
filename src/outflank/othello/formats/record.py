"""One game or position, whichever format it came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple, Self

import numpy as np

from outflank.core.record import GameRecord, Line, Player, Reason
from outflank.othello import notation
from outflank.othello.board import Board, scored
from outflank.othello.formats.replay import ILLEGAL, UNFINISHED, replay
from outflank.othello.formats.results import by_margin
from outflank.othello.notation import BLACK, MOVES, PASS, TITLES, Color, Move
from outflank.othello.rules import START_OTHER, START_OWN

_PASS_BYTE = bytes([PASS.square])
_SQUARES = {move: move.square for move in MOVES}
MOVE_SCORES = "MoveScores"
_SCORED_MOVE = re.compile(r"\b([a-h][1-8]|pass):([-+]\d\d?)\b")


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
class Record(GameRecord[Start, Move]):
    """A game of Othello, or a position. Readers make these, and so does `Record.from_board`."""

    GAME = "othello"
    SIDES = TITLES

    start: Start = USUAL_START

    black = Player(0)
    white = Player(1)

    @classmethod
    def of(cls, game: Board, **fields: Any) -> Self:
        first, outcome = game.at(0), game.outcome()
        fields.setdefault("result", outcome and outcome.result)
        return cls(Start(first.black, first.white, first.turn), Line(game.moves), **fields)

    @classmethod
    def from_board(cls, board: Board, *, score: int | None = None, **details: Any) -> Self:
        """Record a game. `details` are any other attributes: `black="Ada"`, `event=…`."""
        record = cls.of(board)
        for name, value in details.items():
            setattr(record, name, value)
        record.settle(by_margin(score))
        return record

    @classmethod
    def replayed(cls, start: Start, written: bytes, **fields: Any) -> Self:
        """Check and record squares in playing order. A forced pass is 64, or is left out."""
        if start is not USUAL_START:
            notation.check_discs(start.black, start.white)
        margin, passes = replay(*start.bitboards, np.frombuffer(bytearray(written), np.uint8))
        if margin == ILLEGAL:
            Board.from_discs(*start).extend(MOVES[square] for square in written)  # says why
        if passes:
            written = _with_passes(written, passes)
        result = None
        if margin != UNFINISHED:
            result = scored(margin if start.turn is BLACK else -margin, Reason.BOTH_STUCK)
        return cls(start, Line(cls.unpack(written)), result, **fields)

    @property
    def score(self) -> int | None:
        """Black's margin, empty squares going to the winner. None if it is not known."""
        if self.result and self.result.score:
            return self.result.score[0] - self.result.score[1]
        return 0 if self.result and self.result.winner is None else None

    @score.setter
    def score(self, margin: int | None) -> None:
        if margin != self.score:
            self.result = by_margin(margin)

    @property
    def move_scores(self) -> dict[Move, int]:
        """From an OBF problem: the final margin of the side to move, for each move."""
        items = _SCORED_MOVE.findall(self.tags.get(MOVE_SCORES, ""))
        return {Move(move): int(score) for move, score in items}

    @move_scores.setter
    def move_scores(self, scores: dict[Move, int]) -> None:
        self.tags.pop(MOVE_SCORES, None)
        if scores:
            self.tags[MOVE_SCORES] = " ".join(f"{move}:{it:+}" for move, it in scores.items())

    @property
    def squares(self) -> bytes:
        """Where each disc was placed, from 0 for a1 to 63 for h8."""
        return self.pack(self.moves).replace(_PASS_BYTE, b"")

    @property
    def length(self) -> int:
        return len(self.moves) - self.moves.count(PASS)

    def mover(self, ply: int) -> int:
        return (self.start.turn + ply) & 1

    def position(self, ply: int | None = None) -> Board:
        board = Board.from_discs(*self.start)
        for move in self.moves[:ply]:
            board.push(move)
        return board

    def board(self) -> Board:
        """Return the game, standing after its last move."""
        return self.position()

    def transcript(self) -> str:
        """Return the moves in lower case without passes, after `<board>;` if it was set up."""
        moves = "".join(self.moves).replace(PASS, "")
        return moves if moves and self.start == USUAL_START else f"{self.start};{moves}"

    def start_text(self) -> str:
        return "" if self.start == USUAL_START else str(self.start)

    @classmethod
    def read_start(cls, text: str) -> Start:
        return Start.parse(text) if text else USUAL_START

    @classmethod
    def pack(cls, moves: Sequence[Move]) -> bytes:
        return bytes(_looked_up(moves, _SQUARES))

    @classmethod
    def unpack(cls, packed: bytes) -> tuple[Move, ...]:
        return _looked_up(packed, MOVES)

    def identity(self) -> bytes:
        return self.start_text().encode() + b";" + self.squares


def _looked_up(keys: Sequence[Any], table: Any) -> tuple[Any, ...]:
    # `itemgetter` is three times as quick as a loop, but gives no tuple for a single item.
    return itemgetter(*keys)(table) if len(keys) > 1 else tuple(table[key] for key in keys)


def _with_passes(written: bytes, passes: int) -> bytes:
    """Put a pass after the first n discs for each bit n, in place of those that were written."""
    squares = bytearray(written.replace(_PASS_BYTE, b""))
    while passes:
        placed = passes.bit_length() - 1
        squares.insert(placed, PASS.square)
        passes ^= 1 << placed
    return bytes(squares)
