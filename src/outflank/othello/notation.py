"""How colours, moves, transcripts and boards are written."""

import re
from enum import IntEnum
from typing import Self

from outflank.core.errors import BadInput, IllegalMove, excerpt
from outflank.core.pasted import GLYPH, RESULT, plain
from outflank.othello.rules import PASS_SQUARE

MAX_TEXT = 10_000
"""Characters in one transcript or board. A whole game with move numbers takes about 300."""

_PASS_WORDS = ("pass", "pa", "ps", "--")
_BLACK_CELLS, _WHITE_CELLS, _EMPTY_CELLS = "Xx*Bb1", "OoWw0", "-._"
_CELLS = _BLACK_CELLS + _WHITE_CELLS + _EMPTY_CELLS
_DIGITS_TO_CELLS = str.maketrans("012", "-XO")
_CENTRE = 0x0000_0018_1800_0000
_PUNCTUATION = r"[\s,./:|>_=~+'\"\\\[\]]"
_MOVE = r"[a-h][1-8]|(?:pass|pa|ps)(?![a-z]{2})|(?<!-)--(?!-)"
_MOVER = r"(?:black|white|[bwxo●○黒白])[\s:\[]*+(?=[a-h][1-8])"
_NUMBER = r"\d++\s*+[.):]++"

WORDS = re.compile(
    rf"(?P<result>{RESULT})|(?P<move>{_MOVE})|(?P<glyph>{GLYPH})"
    rf"|{_PUNCTUATION}|{_NUMBER}|(?<![^\s\[(])\d++(?![^\s,\]-])|\*\*++|-++"
    rf"|{_MOVER}|(?P<bad>\S++)",
    re.IGNORECASE,
)
"""Finds the words among moves. Move numbers and punctuation are in no group."""
RUN = re.compile(
    rf"(?<![-a-z\d_])(?:{_NUMBER}\s*+)?[a-h][1-8]"
    rf"(?:(?:[-\s,;./|>+!?]|:(?!\s)|{_NUMBER})*+(?:[a-h][1-8]|pass|pa|ps))+(?![a-z\d_])",
    re.IGNORECASE,
)
"""Finds two or more moves in a row."""
FIRST_MOVE = re.compile(rf"[-+\s\d.():*\"'\[]*+(?:{_MOVER})?[a-h][1-8]", re.IGNORECASE)
SIDE = r"black|white|[xo*bw]"

_BOARD = re.compile(
    r"[\s\"']*+(?:(?:BO)?\[\s*+)?(?:8\s++)?(?P<cells>(?:[-._*xobw01][\s/|,]*+){64})"
    rf"(?:(?P<side>{SIDE}|[01])(?![1-8\[])(?: to (?:move|play))?)?[\s\]\"']*+"
    r"(?:[;:]|$|(?=[-+\s\d.)]*+[a-h][1-8]|pa|[bw]\[))",
    re.IGNORECASE,
)
_FEN = re.compile(r"\s*+((?:[pP1-8]++/){7}[pP1-8]++)(?: ++([bwBW])(?: - - \d++ \d++)?)?(?![^\s;])")
_FEN_CELLS = str.maketrans({"p": "X", "P": "O"} | {str(n): "-" * n for n in range(1, 9)})


class Color(IntEnum):
    """A side. Black moves first."""

    BLACK = 0
    WHITE = 1

    @property
    def opponent(self) -> "Color":
        return WHITE if self is BLACK else BLACK

    def __str__(self) -> str:
        return self.name.lower()


BLACK, WHITE = Color
TITLES = "Black", "White"


class Move(str):
    """A square to play on, or the pass. It is its own name, so `Move("F5") == "f5"`."""

    square: int
    """0 for a1, 7 for h1, 63 for h8, and 64 for the pass."""

    def __new__(cls, text: str) -> "Move":
        move = MOVES_BY_NAME.get(text.strip().lower()) if isinstance(text, str) else None
        if move is None:
            raise IllegalMove(f"{excerpt(text)} is not a move: write a square, a1 to h8, or pass")
        return move

    @classmethod
    def _define(cls, square: int, name: str) -> Self:
        move = str.__new__(cls, name)
        move.square = square
        return move

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)


PASS = Move._define(PASS_SQUARE, "pass")
MOVES = (*(Move._define(at, f"{'abcdefgh'[at % 8]}{at // 8 + 1}") for at in range(64)), PASS)
"""Every move, indexed by its square."""
MOVES_BY_NAME = {str(move): move for move in MOVES} | dict.fromkeys(_PASS_WORDS, PASS)


class _MovesInTwoRows(dict[int, tuple[Move, ...]]):
    """The moves for each pattern of 16 bits, listed when first seen."""

    def __init__(self, first_square: int) -> None:
        self.moves = MOVES[first_square : first_square + 16]

    def __missing__(self, bits: int) -> tuple[Move, ...]:
        self[bits] = tuple(move for at, move in enumerate(self.moves) if bits >> at & 1)
        return self[bits]


_ROWS_1_2, _ROWS_3_4, _ROWS_5_6, _ROWS_7_8 = map(_MovesInTwoRows, range(0, 64, 16))


def squares(bits: int) -> tuple[Move, ...]:
    """List the squares of a bitboard, a1 first."""
    return (
        _ROWS_1_2[bits & 0xFFFF]
        + _ROWS_3_4[bits >> 16 & 0xFFFF]
        + _ROWS_5_6[bits >> 32 & 0xFFFF]
        + _ROWS_7_8[bits >> 48]
    )


def parse_transcript(text: str) -> list[Move]:
    """Read moves, in either case, with or without punctuation, move numbers and a result."""
    check_length(text)
    moves: list[Move] = []
    for word in WORDS.finditer(plain(text).replace(";", " ")):
        if word.lastgroup == "move":
            moves.append(MOVES_BY_NAME[word[0].lower()])
        elif word.lastgroup == "bad":
            raise BadInput(f"move {len(moves) + 1}: {complaint(word[0])}")
    return moves


def complaint(word: str) -> str:
    """Say what is wrong with a word that stands where a move should."""
    return f"{excerpt(word, 12)} is not a square"


def split_board(text: str) -> tuple[str, str]:
    """Return the board that a text starts with, if any, and the rest. It may be a mistyped one."""
    if found := _BOARD.match(text):
        cells = re.sub(r"[/|,]", "", found["cells"])
        return cells + (found["side"] or "")[:1], text[found.end() :]
    if (fen := _FEN.match(text)) and (board := board_of_fen(fen[0])):
        return board, text[fen.end() :].removeprefix(";")
    if not FIRST_MOVE.match(text) and looks_like_board(text):
        cells, _, moves = text.partition(";")
        return cells, moves
    return "", text


def board_of_fen(fen: str) -> str:
    """Return the board string for Edax's FEN, or nothing if it is not eight rows of eight."""
    cells, side, *_ = *fen.split(), "b", "b"
    rows = cells.translate(_FEN_CELLS).split("/")
    return "".join(reversed(rows)) + side if [len(row) for row in rows] == [8] * 8 else ""


def looks_like_board(text: str) -> bool:
    """Tell a board, even a mistyped one, from a transcript."""
    cells = "".join(text.partition(";")[0].split())
    return (
        len(cells) >= 16
        and bool(cells.strip("-._*") or len(cells) in (64, 65))
        and 4 * sum(map(cells.count, _CELLS)) > 3 * len(cells)
    )


def parse_board(text: str) -> tuple[int, int, Color]:
    """Read 64 cells and an optional side to move, as Black's discs, White's, and that side."""
    check_length(text)
    cells = "".join(plain(text).split())
    for place, cell in enumerate(cells, 1):
        if cell not in _CELLS:
            raise BadInput(
                f"board character {place} is {excerpt(cell)}: use X for Black, O for White, "
                "and - for empty"
            )
    if len(cells) not in (64, 65):
        raise BadInput(f"a board has 64 cells and then the side to move, got {len(cells)} in all")
    if "1" in cells:  # where there are ones, they are White and the zeros are Black
        cells = cells.translate(str.maketrans("01", "XO"))
    side = cells[64:] or "X"
    if side in _EMPTY_CELLS:
        raise BadInput(f"the side to move is {excerpt(side)}: use X for Black or O for White")
    black, white = (
        sum(1 << at for at, cell in enumerate(cells[:64]) if cell in marks)
        for marks in (_BLACK_CELLS, _WHITE_CELLS)
    )
    return black, white, BLACK if side in _BLACK_CELLS else WHITE


def format_board(black: int, white: int, turn: Color) -> str:
    """Write 64 cells, a space, and the side to move."""
    # Read as hexadecimal, a bitboard's binary digits become one digit a square, with room for a 2.
    digits = int(f"{black:b}", 16) + 2 * int(f"{white:b}", 16)
    cells = f"{digits:064x}"[::-1].translate(_DIGITS_TO_CELLS)
    return f"{cells} {'XO'[turn]}"


def check_discs(black: int, white: int) -> None:
    """Refuse bitboards that are no position."""
    if (black | white) >> 64 or black & white:
        raise BadInput("each of the 64 squares holds at most one disc")
    if missing := squares(_CENTRE & ~(black | white)):
        raise BadInput(f"the four centre squares always hold discs, but {missing[0]} is empty")


def check_length(text: str) -> None:
    """Refuse a text that is too long to be one game."""
    if len(text) > MAX_TEXT:
        raise BadInput(f"a game or board has at most {MAX_TEXT:,} characters, got {len(text):,}")
