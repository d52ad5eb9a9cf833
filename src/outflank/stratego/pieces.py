"""The vocabulary of Stratego: sides, ranks, squares and moves."""

import re
from collections.abc import Hashable
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple, Self

from outflank.core.errors import BadInput, IllegalMove, excerpt
from outflank.stratego import rules

LETTERS = "FS23456789MB"
"""The letter of each rank, in the order of `Rank`."""


class Side(IntEnum):
    """Red sets up on ranks 1 to 4 and moves first."""

    RED = 0
    BLUE = 1

    @property
    def opponent(self) -> "Side":
        return SIDES[1 - self]

    @classmethod
    def parse(cls, side: object) -> "Side":
        """Return the side that `side` is, numbers or names."""
        for member in SIDES:
            if side == member or (isinstance(side, str) and side.lower() == str(member)):
                return member
        raise BadInput(f"a side is red or blue, got {excerpt(side)}")

    def __str__(self) -> str:
        return self.name.lower()


RED, BLUE = SIDES = (Side.RED, Side.BLUE)


class Rank(IntEnum):
    """A kind of piece. From the Spy to the Marshal, its value is its strength."""

    FLAG = 0
    SPY = 1
    SCOUT = 2
    MINER = 3
    SERGEANT = 4
    LIEUTENANT = 5
    CAPTAIN = 6
    MAJOR = 7
    COLONEL = 8
    GENERAL = 9
    MARSHAL = 10
    BOMB = 11

    @property
    def title(self) -> str:
        return self.name.title()

    @property
    def movable(self) -> bool:
        return Rank.FLAG < self < Rank.BOMB

    def __str__(self) -> str:
        return LETTERS[self]


RANKS = tuple(Rank)


class Square(int):
    """A square: a1 is 0, j1 is 9 and j10 is 99."""

    __slots__ = ()

    @classmethod
    def parse(cls, square: str | int) -> "Square":
        """Return the square that `square` names or numbers."""
        key = square.strip().lower() if isinstance(square, str) else square
        found = _SQUARES_BY_KEY.get(key) if isinstance(key, Hashable) else None
        if found is None:
            raise BadInput(f"a square is a1 to j10, got {excerpt(square)}")
        return found

    def __str__(self) -> str:
        return f"{'abcdefghij'[self % 10]}{self // 10 + 1}"

    __repr__ = __str__


SQUARES = tuple(map(Square, range(100)))
LAKES = frozenset(SQUARES[index] for index in rules.LAKES)
_SQUARES_BY_KEY: dict[object, Square] = {key: at for at in SQUARES for key in (at, str(at))}
_MOVE = re.compile(r"\s*([a-j](?:10|[1-9]))\s*[-x–]?\s*([a-j](?:10|[1-9]))\s*")


class Move(NamedTuple):
    """A step, a Scout's run or an attack.

    >>> move = Move.parse("A4 a5")
    >>> str(move), move.target
    ('a4-a5', a5)
    """

    source: Square
    target: Square

    @classmethod
    def parse(cls, move: "str | Self") -> "Move":
        """Return the move that `move` is or spells."""
        if isinstance(move, str):
            if found := _MOVE.fullmatch(move.lower()):
                return Move(_SQUARES_BY_KEY[found[1]], _SQUARES_BY_KEY[found[2]])
        elif isinstance(move, tuple) and len(move) == 2:
            source, target = map(_SQUARES_BY_KEY.get, move)
            if source is not None and target is not None:
                return Move(source, target)
        raise IllegalMove(f"a move is written like a4-a5, got {excerpt(move)}")

    @property
    def code(self) -> int:
        """The move as the kernels number it."""
        return 128 * self.source + self.target

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    def __repr__(self) -> str:
        return f"Move('{self}')"


class Moves(tuple[Move, ...]):
    """Moves, among which one may be looked for by its spelling: `"a4-a5" in game.legal_moves`."""

    __slots__ = ()

    def __contains__(self, move: Any) -> bool:
        try:
            return super().__contains__(Move.parse(move))
        except IllegalMove:
            return False


@cache
def decode(code: int) -> Move:
    """Return the move with this `Move.code`."""
    return Move(SQUARES[code >> 7], SQUARES[code & 127])


class Piece(NamedTuple):
    """What stands on a square, as far as the onlooker knows."""

    side: Side
    rank: Rank | None
    """None while it is hidden from the onlooker."""
    moved: bool
    revealed: bool
    """Whether a battle or a long move has shown its rank to both sides."""
    origin: Square
    """Where it was set up, which identifies it and tells nothing of its rank."""


class Battle(NamedTuple):
    """The two ranks that an attack showed."""

    attacker: Rank
    defender: Rank

    @property
    def attacker_survives(self) -> bool:
        return rules.fight(int(self.attacker), int(self.defender)) == rules.ATTACKER_WINS

    @property
    def defender_survives(self) -> bool:
        return rules.fight(int(self.attacker), int(self.defender)) == rules.DEFENDER_WINS


class Turn(NamedTuple):
    """A move that was played, as both sides saw it."""

    side: Side
    move: Move
    battle: Battle | None
