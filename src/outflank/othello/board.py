"""The public Othello board: a position, and the moves that led to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Self

from outflank.core.arguments import checked, described
from outflank.core.errors import BadInput, IllegalMove
from outflank.core.record import Reason, Result
from outflank.othello import drawing, notation, pasted, rules
from outflank.othello.notation import (
    BLACK,
    MOVES_BY_NAME,
    PASS,
    TITLES,
    WHITE,
    Color,
    Move,
    squares,
)
from outflank.othello.rules import advance

_COLORS = BLACK, WHITE


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended."""

    winner: Color | None
    """None for a draw."""
    score: int
    """Black's margin, with the empty squares going to the winner: 13–0 is +64."""
    discs: tuple[int, int]
    """Black's and White's discs on the board."""

    @property
    def result(self) -> Result:
        """The same, as a record keeps it."""
        return scored(self.score, Reason.BOTH_STUCK)

    def __str__(self) -> str:
        return self.result.words(TITLES)


@cache
def scored(margin: int, reason: Reason = Reason.UNKNOWN) -> Result:
    """Return the result in which Black is ahead by `margin` discs."""
    if margin not in range(-64, 65, 2):
        raise BadInput(f"a score is an even number from -64 to 64, got {margin}")
    winner = int(margin < 0) if margin else None
    return Result(winner, reason, (32 + margin // 2, 32 - margin // 2))


class Board:
    """An Othello game: `Board()`, `Board("f5d6c3")`, `Board("<64 cells> X")` or `"<board>;f5"`.

    A pass is a move like any other: when it is forced it is the one legal move, and `push` and
    `pop` step over nothing. Only a transcript may leave its passes out.
    """

    example = 'Board("f5d6")'

    __slots__ = ("_first_turn", "_moves", "_states")

    @checked
    def __init__(self, text: str = "") -> None:
        cells, moves = pasted.whole_game(text) if text else ("", "")
        if cells:
            self._set_up(*notation.parse_board(cells))
        else:
            self._set_up(rules.START_OWN, rules.START_OTHER, BLACK)
        if moves:
            self.extend(notation.parse_transcript(moves))

    @classmethod
    @checked
    def from_discs(cls, black: int, white: int, turn: Color = BLACK) -> Self:
        """Build a position from two bitboards, in which bit 0 is a1 and bit 63 is h8."""
        if turn not in _COLORS:
            raise BadInput(f"turn must be BLACK or WHITE, got {described(turn)}")
        board = cls.__new__(cls)
        board._set_up(int(black), int(white), Color(turn))
        return board

    def _set_up(self, black: int, white: int, turn: Color) -> None:
        notation.check_discs(black, white)
        own, other = (black, white) if turn is BLACK else (white, black)
        self._first_turn = turn
        self._moves: list[Move] = []
        # Each state is the mover's discs, the opponent's, and the mover's legal squares.
        self._states = [advance(other, own, PASS.square)]

    # Playing

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves allowed now, a1 first: only the pass when it is forced, none at the end."""
        own, other, legal = self._states[-1]
        if legal:
            return squares(legal)
        return (PASS,) if advance(own, other, PASS.square)[2] else ()

    def push(self, move: str) -> None:
        """Play a move, or raise `IllegalMove` and change nothing."""
        try:
            move = MOVES_BY_NAME[move]
        except (KeyError, TypeError):
            move = Move(move)
        own, other, legal = self._states[-1]
        square = move.square
        if not legal >> square & 1 and move not in self.legal_moves:
            raise IllegalMove(self._refusal(move))
        self._states.append(advance(own, other, square))
        self._moves.append(move)

    @checked
    def extend(self, moves: Iterable[str]) -> None:
        """Play moves whose forced passes may be left out. An illegal one changes nothing."""
        if isinstance(moves, str):
            moves = notation.parse_transcript(moves)
        before = len(self._moves)
        for number, move in enumerate(moves, 1):
            try:
                if not self._states[-1][2] and self.legal_moves and Move(move) is not PASS:
                    self.push(PASS)
                self.push(move)
            except IllegalMove as error:
                del self._moves[before:], self._states[before + 1 :]
                raise IllegalMove(f"move {number}: {error}") from None

    def pop(self) -> Move:
        """Take back the last move, which may be a pass, and return it."""
        if not self._moves:
            raise BadInput("there is no move to take back")
        self._states.pop()
        return self._moves.pop()

    def outcome(self) -> Outcome | None:
        """Return how the game ended, or None while either side can move."""
        if self._states[-1][2] or self.legal_moves:
            return None
        score = rules.margin(self.black, self.white)
        return Outcome(BLACK if score > 0 else WHITE if score < 0 else None, score, self.discs)

    def require_moves(self) -> tuple[Move, ...]:
        """Return the legal moves for a player to choose from, and refuse a finished game."""
        if moves := self.legal_moves:
            return moves
        raise BadInput(f"the game is over: {self.outcome()}")

    def _refusal(self, move: Move) -> str:
        side = self.turn.name.title()
        if not self.legal_moves:
            return f"{move} cannot be played: the game is over"
        if move is PASS:
            return f"{side} may not pass while it has a move"
        if self[move] is not None:
            return f"{move} is already taken"
        if self.legal_moves == (PASS,):
            return f"{move} cannot be played: {side} has no move and must pass"
        return f"{move} outflanks nothing for {side}"

    # Looking

    @property
    def turn(self) -> Color:
        return _COLORS[(self._first_turn + len(self._moves)) & 1]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far, passes included."""
        return tuple(self._moves)

    @property
    def bitboards(self) -> tuple[int, int]:
        """The discs of the side to move and of its opponent, as the kernels take them."""
        return self._states[-1][:2]

    @property
    def black(self) -> int:
        return self._states[-1][self.turn]

    @property
    def white(self) -> int:
        return self._states[-1][1 - self.turn]

    @property
    def discs(self) -> tuple[int, int]:
        """How many discs Black and White have."""
        return self.black.bit_count(), self.white.bit_count()

    @property
    def empties(self) -> int:
        own, other, _ = self._states[-1]
        return 64 - (own | other).bit_count()

    @property
    def moves_to_go(self) -> int:
        """How many more moves the side to move should allow for, on a clock."""
        return self.empties // 2 + 1

    def __getitem__(self, square: str) -> Color | None:
        """Return the colour on a square, such as `board["d4"]`."""
        at = Move(square).square
        if at == PASS.square:
            raise BadInput("a pass is not a square")
        return BLACK if self.black >> at & 1 else WHITE if self.white >> at & 1 else None

    def position(self) -> str:
        """Return the board string: 64 cells, a space, and the side to move."""
        return notation.format_board(self.black, self.white, self.turn)

    def transcript(self) -> str:
        """Return the moves in lower case without passes, after `<board>;` if it was set up."""
        moves = "".join(move for move in self._moves if move is not PASS)
        usual = self._states[0][:2] == (rules.START_OWN, rules.START_OTHER)
        return moves if usual and self._first_turn is BLACK else f"{self.at(0).position()};{moves}"

    # Copying

    @checked
    def at(self, ply: int) -> Self:
        """Return a copy of the game as it stood after `ply` moves, passes counted."""
        if not 0 <= ply <= len(self._moves):
            raise BadInput(f"the game has {len(self._moves)} moves, so none numbered {ply}")
        return self._cut(ply)

    def _cut(self, ply: int) -> Self:
        board = type(self).__new__(type(self))
        board._first_turn = self._first_turn
        board._moves, board._states = self._moves[:ply], self._states[: ply + 1]
        return board

    def copy(self) -> Self:
        return self._cut(len(self._moves))

    __copy__ = copy

    def view(self, side: Color) -> Self:
        """Return what a side may know, which in Othello is everything."""
        return self.copy()

    def transformed(self, symmetry: int) -> Self:
        """Return the whole game mirrored or turned, as `rules.transform` numbers the ways."""
        if symmetry not in range(8):
            raise BadInput(f"a symmetry is numbered 0 to 7, got {symmetry}")
        start = self.at(0)
        black, white = (rules.transform(discs, symmetry) for discs in (start.black, start.white))
        board = self.from_discs(black, white, start.turn)
        for move in self._moves:
            image = (
                PASS if move is PASS else squares(rules.transform(1 << move.square, symmetry))[0]
            )
            board.push(image)
        return board

    def __eq__(self, other: object) -> bool:
        """Boards are equal when their discs and side to move are, however they got there."""
        if not isinstance(other, Board):
            return NotImplemented
        return self.turn is other.turn and self._states[-1] == other._states[-1]

    def __repr__(self) -> str:
        passed = " pass" if self._moves and self._moves[-1] is PASS else ""
        return f"Board({self.transcript() + passed!r})"

    def __str__(self) -> str:
        status = self.outcome() or f"{self.turn.name.title()} to move"
        return f"{drawing.text(self.black, self.white, self._states[-1][2])}\n{status}"

    def _repr_svg_(self) -> str:
        return drawing.svg(self.black, self.white, self._states[-1][2])
