"""Any position that a game may start from, with its moved, shown and unknown ranks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from outflank.core.errors import BadInput, excerpt
from outflank.stratego import rules
from outflank.stratego.pieces import LAKES, LETTERS, RANKS, RED, SIDES, SQUARES, Rank, Side, Square
from outflank.stratego.position import Position
from outflank.stratego.setup import ARMIES, Setup, home_square

Ranks = tuple[tuple[Rank, ...], tuple[Rank, ...]]
"""Some of Red's and some of Blue's, each in order."""

_CELL = re.compile(r"[.~]|([rb])([2-9FSMB?])(\*?)(!?)|(.)")
_LIST = re.compile(r"(captured|unknown)=(?:r([2-9FSMB]*))?(?:b([2-9FSMB]*))?")


class Placed(NamedTuple):
    """A piece on its square."""

    square: Square
    side: Side
    rank: Rank | None
    moved: bool = False
    shown: bool = False

    def __str__(self) -> str:
        rank = "?" if self.rank is None else str(self.rank)
        return f"{'rb'[self.side]}{rank}{'*' * self.moved}{'!' * self.shown}"

    @property
    def at_home(self) -> bool:
        """Whether it stands in its side's own four rows."""
        return self.square < 40 if self.side is RED else self.square >= 60


@dataclass(frozen=True)
class Diagram:
    """Ten rows from rank 10 down, the side to move, and the ranks that are lost or unknown.

    A piece is `r` or `b`, its rank or `?`, then `*` if it has moved and `!` if its rank is shown.

    >>> rows = "b?b?......../" + "........../" * 7 + "...rM*!....../rF........."
    >>> position = Diagram.parse(f"{rows} blue captured=r2bB unknown=bF3")
    >>> position.turn.name, str(position.pieces[1]), position.unknown[1]
    ('BLUE', 'rM*!', (<Rank.FLAG: 0>, <Rank.MINER: 3>))
    """

    pieces: tuple[Placed, ...]
    """In the order of their squares."""
    turn: Side = RED
    captured: Ranks = (), ()
    unknown: Ranks = (), ()
    """The ranks that the pieces without one have between them."""

    def __post_init__(self) -> None:
        for piece in self.pieces:
            fixed = piece.rank is not None and not piece.rank.movable
            if piece.square in LAKES:
                raise BadInput(f"{piece.square} is a lake, but {piece} stands there")
            if fixed and (piece.moved or not piece.at_home):
                raise BadInput(f"{piece} on {piece.square}: Bombs and the Flag never move")
            if piece.shown and piece.rank is None:
                raise BadInput(f"{piece} on {piece.square} is shown, so its rank is known")
        for side in SIDES:
            self._check_army(side)

    def _check_army(self, side: Side) -> None:
        name, unknown = side.name.title(), self.unknown[side]
        hidden = [it for it in self.pieces if it.side is side and it.rank is None]
        if len(hidden) != len(unknown):
            raise BadInput(f"{name} has {len(hidden)} unknown pieces: list their ranks as unknown=")
        if sum(it.moved for it in hidden) > sum(rank.movable for rank in unknown):
            raise BadInput(f"more of {name}'s unknown pieces have moved than are able to")
        if Rank.FLAG not in (left := self._remaining(side)):
            raise BadInput(f"{name} has no Flag")
        for rank, count in (left + Counter(self.captured[side])).items():
            if count > (most := ARMIES["classic"][rank]):
                raise BadInput(f"{name} has {count} of the rank {rank.title}, and an army {most}")

    def _remaining(self, side: Side) -> Counter[Rank]:
        known = (it.rank for it in self.pieces if it.side is side and it.rank is not None)
        return Counter((*known, *self.unknown[side]))

    @classmethod
    def of(cls, position: Position) -> Self:
        """Return where the pieces of a game or a view stand now."""
        pieces = tuple(Placed(square, *piece[:4]) for square, piece in position.pieces.items())
        unknown = (_less(position.remaining(side), pieces, side) for side in SIDES)
        captured = _ranks(map(position.captured, SIDES))
        return cls(pieces, position.turn, captured, _ranks(unknown))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Undo `str`. Without `unknown=`, an army is taken to be the usual one of its size."""
        board, *words = text.split() or [""]
        pieces = tuple(sorted(_pieces(board)))
        turn, lists = RED, {"captured": _ranks(((), ()))}
        for word in words:
            if found := _LIST.fullmatch(word):
                letters = found[2] or "", found[3] or ""
                lists[found[1]] = _ranks(
                    (RANKS[LETTERS.index(it)] for it in each) for each in letters
                )
            else:
                turn = Side.parse(word)
        usual = (_missing(pieces, side, lists["captured"][side]) for side in SIDES)
        return cls(pieces, turn, lists["captured"], lists.get("unknown") or _ranks(usual))

    def __str__(self) -> str:
        cells = ["~" if square in LAKES else "." for square in SQUARES]
        for piece in self.pieces:
            cells[piece.square] = str(piece)
        words = [
            "/".join("".join(cells[at : at + 10]) for at in range(90, -1, -10)),
            str(self.turn),
        ]
        for name, ranks in (("captured", self.captured), ("unknown", self.unknown)):
            sides = (f"{'rb'[it]}{''.join(map(str, ranks[it]))}" for it in SIDES if ranks[it])
            words += [f"{name}={''.join(sides)}"] if any(ranks) else []
        return " ".join(words)

    def hiding(self, squares: set[Square]) -> Self:
        """Return the position without the ranks on those squares."""
        gone = [it for it in self.pieces if it.square in squares and it.rank is not None]
        more = (
            [it.rank for it in gone if it.side is side and it.rank is not None] for side in SIDES
        )
        return replace(
            self,
            pieces=tuple(it._replace(rank=None) if it in gone else it for it in self.pieces),
            unknown=_ranks((*old, *new) for old, new in zip(self.unknown, more, strict=True)),
        )

    def army(self, side: Side) -> Setup:
        """Return a side's pieces as a setup, each in the place that gives it its number."""
        if self.unknown[side]:
            raise BadInput(f"some of {side.name.title()}'s own ranks are unknown")
        letters = {number: str(piece.rank) for number, piece in self.numbered().items()}
        return Setup("".join(letters.get(40 * side + place, ".") for place in range(40)))

    def setups(self) -> tuple[Setup, Setup] | None:
        """Return both armies, if that is all there is to this position."""
        touched = any(it.moved or it.shown for it in self.pieces) or self.turn is not RED
        if touched or any(self.captured) or any(self.unknown):
            return None
        red, blue = map(self.army, SIDES)
        return (red, blue) if red.army == blue.army or "custom" in (red.army, blue.army) else None

    def numbered(self) -> dict[int, Placed]:
        """Number the pieces as the kernels do. Only their squares decide, never a rank."""
        numbers: dict[int, Placed] = {}
        for side in SIDES:
            own = {it.square: it for it in self.pieces if it.side is side}
            homes = {40 * side + place: home_square(side, place) for place in range(40)}
            numbers |= {number: own[home] for number, home in homes.items() if home in own}
            free = [number for number in homes if number not in numbers]
            numbers |= zip(free, (it for it in own.values() if not it.at_home), strict=False)
        return numbers

    def set_up(self, state: Any) -> Any:
        """Fill a state that has only its rules, and return its log."""
        for name in ("board", "square", "rank"):
            state[name][:] = rules.NOBODY
        entries = []
        for number, (square, _, rank, moved, shown) in self.numbered().items():
            state["board"][square], state["square"][number] = number, square
            state["rank"][number] = rules.UNKNOWN if rank is None else rank
            state["moved"][number], state["shown"][number] = moved, shown
            seen = rank + 1 if shown and rank is not None else 0
            entries.append(129 * square | number << 14 | seen << 21 | moved << 25)
        entries += entries[-1:] * ((len(entries) + self.turn) % 2)  # the count gives the turn
        for side in SIDES:
            state["left"][side] = [self._remaining(side)[rank] for rank in RANKS]
        state["ply"], state["winner"], state["hidden"] = len(entries), rules.NOBODY, rules.NOBODY
        if state["max_moves"]:
            state["max_moves"] += len(entries)
        if any(self.unknown):
            state["chasing"] = 0  # that rule tells positions apart by their ranks
        log = np.array(entries + [0] * 64, np.int32)
        rules.judge(state, log)
        return log


def _pieces(board: str) -> Iterator[Placed]:
    rows = [list(_CELL.finditer(row)) for row in board.split("/", 10)]
    if stray := next((cell[5] for row in rows for cell in row if cell[5]), None):
        raise BadInput(f"{excerpt(stray)} in the position is not a piece, such as r9 or b?")
    if [len(row) for row in rows] != [10] * 10:
        raise BadInput("a position is ten rows of ten squares, with / between them")
    cells = (cell for row in reversed(rows) for cell in row)
    for square, cell in zip(SQUARES, cells, strict=True):
        if cell[1]:
            rank = None if cell[2] == "?" else RANKS[LETTERS.index(cell[2])]
            piece = Placed(square, SIDES[cell[1] == "b"], rank, bool(cell[3]), bool(cell[4]))
            yield piece if piece.at_home else piece._replace(moved=True)


def _missing(pieces: Iterable[Placed], side: Side, captured: tuple[Rank, ...]) -> Iterable[Rank]:
    """Return what a side's unknown pieces must be, if it has a usual army."""
    ranks = [*(piece.rank for piece in pieces if piece.side is side), *captured]
    counts = next((army for army in ARMIES.values() if sum(army) == len(ranks)), ())
    left = Counter(dict(zip(RANKS, counts, strict=False))) - Counter(captured)
    return _less(left, pieces, side) if None in ranks else ()


def _less(counts: Mapping[Rank, int], pieces: Iterable[Placed], side: Side) -> Iterable[Rank]:
    """Return the ranks that are left once a side's known pieces are taken away."""
    known = (it.rank for it in pieces if it.side is side and it.rank is not None)
    return (Counter(counts) - Counter(known)).elements()


def _ranks(sides: Iterable[Iterable[Any]]) -> Ranks:
    red, blue = (tuple(sorted(ranks)) for ranks in sides)
    return red, blue
