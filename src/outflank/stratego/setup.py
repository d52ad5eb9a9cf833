"""Armies and the ways to set one up."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from operator import sub
from typing import ClassVar

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, excerpt
from outflank.core.pasted import plain
from outflank.stratego.pieces import LETTERS, RANKS, RED, SQUARES, Rank, Side, Square
from outflank.stratego.placement import generator, mirrored_line, sound_line

ARMIES: Mapping[str, tuple[int, ...]] = {
    "classic": (1, 1, 8, 5, 4, 4, 4, 3, 2, 1, 1, 6),
    "barrage": (1, 1, 2, 1, 0, 0, 0, 0, 0, 1, 1, 1),
    "duel": (1, 1, 2, 2, 0, 0, 0, 0, 0, 1, 1, 2),
}
"""How many pieces of each rank an army has, in the order of `Rank`."""

_NAMES = {counts: name for name, counts in ARMIES.items()}
_CODES = bytes.maketrans(f"{LETTERS}.".encode(), bytes([*RANKS, 255]))

TEN = "⑩"
"""How `squares_in` writes a 10, so that each square is one character."""
_NUMBERINGS = str.maketrans(f"{TEN}1", "MS"), str.maketrans(f"123456789{TEN}", "M98765432S")
"""With the Marshal as 10, and as 1."""
_TITLES = {rank.name: str(rank) for rank in RANKS}
_TITLE = re.compile(rf"\b(?:{'|'.join(_TITLES)})\b")
_SQUARES = re.compile(r"[2-9FSMB.]*")
_FIELD = re.compile(r"[,;\t]")
_SEPARATOR = re.compile(r"[\s,;:/|+*='\"\\()\[\]{}]")


def squares_in(line: str) -> str:
    """Return a character for each square on a line of an army, whatever separates them.

    >>> squares_in("f, b, 10,,,,, Spy, 2, 1")
    'FB⑩....S21'
    """
    if _SQUARES.fullmatch(line):
        return line
    line = _TITLE.sub(lambda title: _TITLES[title[0]], plain(line).upper())
    fields = _FIELD.split(re.sub(r"(?<=\d)\.0\b", "", line))
    gap = "." if len(fields) in (10, 40) else ""  # as a spreadsheet leaves an empty square
    squares = _SEPARATOR.sub("", " ".join(it.strip() or gap for it in fields).replace("10", TEN))
    pieces = re.sub("[-_.]", "", squares)
    if len(pieces) % 10 == 0 and len(squares) <= 2 * len(pieces) and len(squares) % 40:
        return pieces
    return re.sub("[-_]", "" if "." in squares else ".", squares)


def army_counts(army: str) -> tuple[int, ...]:
    """Return how many pieces of each rank the named army has."""
    if army not in ARMIES:
        raise BadInput(f"unknown army {excerpt(army)}: choose from {', '.join(ARMIES)}")
    return ARMIES[army]


def home_square(side: Side, index: int) -> Square:
    """Return the square on which character `index` of a setup line stands."""
    return SQUARES[index if side == RED else 99 - index]


@checked
@dataclass(frozen=True, slots=True)
class Setup:
    """Four rows of ten, back row first, each left to right as its owner sits.

    `parse` takes a classic, Barrage or Duel army. The constructor takes any part of the
    classic army that includes the Flag, for studies and handicaps.

    >>> setup = Setup.parse("FB........ 3......... .S9.....M. 2........2")
    >>> setup.army, str(setup.swapped(0, 1))[:4]
    ('barrage', 'BF..')
    """

    example: ClassVar[str] = "Setup.parse(line)"

    line: str

    def __post_init__(self) -> None:
        for index, letter in enumerate(self.line):
            if letter not in LETTERS + ".":
                raise BadInput(
                    f"character {index + 1} of the setup is {letter!r}: "
                    "use M, 9 to 2, S, B, F, or . for an empty square"
                )
        if len(self.line) != 40:
            raise BadInput(f"a setup has 40 squares, got {len(self.line)}")
        counts = self.counts
        if not counts[Rank.FLAG] or any(map(int.__gt__, counts, ARMIES["classic"])):
            raise BadInput(_miscount(counts))

    @classmethod
    @checked
    def parse(cls, text: str) -> "Setup":
        """Read an army in either numbering and either case, with anything between its squares."""
        return cls.of_squares("".join(map(squares_in, text.splitlines())))

    @classmethod
    def of_squares(cls, squares: str, *, custom: bool = False) -> "Setup":
        """Read what `squares_in` gives, in the numbering that is nearer to an army.

        With `custom`, it may be any part of the classic army.
        """
        line = squares.translate(_NUMBERINGS[0])
        if "1" in squares and _nearest(_counts(line))[0]:
            older = squares.translate(_NUMBERINGS[1])
            line = min(line, older, key=lambda it: _nearest(_counts(it))[0])
        setup = cls(line)
        if not custom and setup.army == "custom":
            raise BadInput(_miscount(setup.counts))
        return setup

    @classmethod
    @checked
    def generate(cls, seed: int | None = None, army: str = "classic") -> "Setup":
        """Make a sound formation: Flag behind Bombs, Scouts forward, every lane open."""
        return cls(sound_line(generator(seed), army_counts(army)))

    @property
    def counts(self) -> tuple[int, ...]:
        """How many pieces of each rank it has, in the order of `Rank`."""
        return _counts(self.line)

    @property
    def army(self) -> str:
        """`classic`, `barrage`, `duel` or `custom`."""
        return _NAMES.get(self.counts, "custom")

    @property
    def looks_mistyped(self) -> bool:
        """Whether it is a custom army that is only a piece or two off a usual one."""
        return self.army == "custom" and _nearest(self.counts)[0] <= 2

    def pieces(self, side: Side) -> Iterator[tuple[Square, Rank]]:
        """Yield each piece with the square that it starts on for `side`."""
        side = Side.parse(side)
        for index, letter in enumerate(self.line):
            if letter != ".":
                yield home_square(side, index), RANKS[LETTERS.index(letter)]

    @property
    def codes(self) -> bytes:
        """The 40 ranks as the kernels take them: signed bytes, with -1 for a gap."""
        return self.line.encode().translate(_CODES)

    @checked
    def swapped(self, first: int, second: int) -> "Setup":
        """Return the setup with two of its 40 places exchanged."""
        if not (0 <= first < 40 and 0 <= second < 40):
            raise BadInput(f"places in a setup are 0 to 39, got {first} and {second}")
        letters = list(self.line)
        letters[first], letters[second] = letters[second], letters[first]
        return Setup("".join(letters))

    def mirrored(self) -> "Setup":
        """Return the setup with left and right exchanged."""
        return Setup(mirrored_line(self.line))

    def __str__(self) -> str:
        return self.line


def _counts(line: str) -> tuple[int, ...]:
    return tuple(map(line.count, LETTERS))


def _nearest(counts: tuple[int, ...]) -> tuple[int, str]:
    """Return by how many pieces `counts` is off the nearest army, and that army's name."""
    return min((sum(map(abs, map(sub, counts, army))), name) for name, army in ARMIES.items())


def _miscount(counts: tuple[int, ...]) -> str:
    """Say how `counts` differs from the nearest army."""
    name = _nearest(counts)[1]
    wrong = [
        f"{rank.title} {counts[rank]} instead of {wanted}"
        for rank, wanted in zip(RANKS, ARMIES[name], strict=True)
        if counts[rank] != wanted
    ]
    return f"the setup is not a {name} army: {', '.join(wrong)}"
