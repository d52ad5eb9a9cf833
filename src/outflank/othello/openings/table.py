"""A row of figures for some moves of many positions, as the book and the statistics keep them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Annotated, Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from outflank.core.files.arrays import Arrays
from outflank.native.intrinsics import lowest_bit
from outflank.native.kernels import brief_kernel, kernel
from outflank.native.types import U64, I64s, U8s, U64s, int64
from outflank.othello.board import Board
from outflank.othello.notation import Move
from outflank.othello.rules import PASS_SQUARE, advance, bit, canonical, transform

Key: TypeAlias = tuple[int, int]
"""The mover's discs and the opponent's, in the least of their eight symmetries."""
Keys: TypeAlias = Annotated[U64s, "positions", "sides"]


def key_of(board: Board) -> Key:
    return canonical(*board.bitboards)[:2]


@brief_kernel
def canonical_move(own: U64, other: U64, square: int) -> tuple[U64, U64, int]:
    """Return a position's key, and the least of the squares that a move has in that image."""
    key_own, key_other, _ = canonical(own, other)
    least = int64(PASS_SQUARE)
    for way in range(8 * (square != PASS_SQUARE)):
        if transform(own, way) == key_own and transform(other, way) == key_other:
            least = min(least, lowest_bit(transform(bit(square), way)))
    return key_own, key_other, least


@dataclass(frozen=True, eq=False)
class MoveTable:
    """Columns with a row for each move, sorted by position. A subclass adds its own.

    Mirror images are one position, and moves that its symmetry makes the same are one move.
    """

    keys: Keys
    squares: U8s

    @classmethod
    def of(cls, **columns: NDArray[Any]) -> Self:
        """Make a table of rows that are in any order."""
        order = np.lexsort((columns["squares"], sortable(columns["keys"])))
        return cls(**{name: column[order] for name, column in columns.items()})

    @classmethod
    def joined(cls, tables: Sequence[Self]) -> Self:
        """Make one table of several that have no position in common."""
        names = (it.name for it in fields(cls))
        return cls.of(**{it: np.concatenate([getattr(t, it) for t in tables]) for it in names})

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """Undo `as_arrays`."""
        keys = np.repeat(arrays["keys"].T, arrays["moves"], axis=0)
        columns = {it.name: arrays[it.name].reshape(len(keys)) for it in fields(cls)[1:]}
        return cls(np.ascontiguousarray(keys, np.uint64), **columns)

    def as_arrays(self) -> Arrays:
        """Return the columns as a file keeps them, with each position once."""
        moves = np.diff(self.firsts, append=len(self.keys)).astype(np.uint8)
        columns = {it.name: getattr(self, it.name) for it in fields(self)}
        return columns | {"keys": self.keys[self.firsts].T.copy(), "moves": moves}

    def __len__(self) -> int:
        """Count the positions."""
        return len(self.firsts)

    def __contains__(self, board: Board) -> bool:
        return bool(self.rows(key_of(board)))

    def rows(self, key: Key) -> range:
        """Return the rows of a position, if it has any."""
        own, other = key
        column, wanted = self._own, np.uint64(own)
        start, stop = column.searchsorted(wanted), column.searchsorted(wanted, "right")
        others = self.keys[start:stop, 1].tolist()
        first = start + others.index(other) if other in others else start
        return range(first, first + others.count(other))

    def rows_by_move(self, board: Board) -> dict[Move, int]:
        """Return the row of each legal move that has one."""
        rows = {int(self.squares[row]): row for row in self.rows(key_of(board))}
        moves = board.legal_moves if rows else ()
        squares = {move: canonical_move(*board.bitboards, move.square)[2] for move in moves}
        return {move: rows[square] for move, square in squares.items() if square in rows}

    def find(self, keys: Keys) -> I64s:
        """Return the number of each of many positions, or -1 for one that is not here."""
        found = np.empty(len(keys), np.int64)
        _find_all(self.keys[self.firsts], keys, found)
        return found

    def find_moves(self, other: "MoveTable") -> I64s:
        """Return the row here of each of another table's rows, or -1."""
        ours = self.positions << 8 | self.squares
        theirs = self.find(other.keys[other.firsts])[other.positions] << 8 | other.squares
        rows = ours.searchsorted(theirs).clip(max=len(ours) - 1)
        return np.where(ours[rows] == theirs, rows, -1)

    @cached_property
    def firsts(self) -> NDArray[np.intp]:
        """The first row of each position."""
        changes = np.ones(len(self.keys), bool)
        changes[1:] = (self.keys[1:] != self.keys[:-1]).any(axis=1)
        return np.flatnonzero(changes)

    @cached_property
    def positions(self) -> I64s:
        """The number of each row's position."""
        return np.repeat(np.arange(len(self)), np.diff(self.firsts, append=len(self.keys)))

    @cached_property
    def children(self) -> Keys:
        """The position that each row's move leads to."""
        children = np.empty_like(self.keys)
        _play_all(self.keys, self.squares, children)
        return children

    @cached_property
    def _own(self) -> U64s:
        return self.keys[:, 0].copy()


def sortable(keys: Keys) -> NDArray[np.bytes_]:
    """Return each key as one value, for NumPy to sort and search. They sort as the pairs do."""
    return keys.astype(">u8").view("S16").ravel()


@kernel
def _find_all(known: Keys, wanted: Keys, found: I64s) -> None:
    for index in range(len(wanted)):
        key, low, high = (wanted[index, 0], wanted[index, 1]), 0, len(known)
        while low < high:
            middle = (low + high) // 2
            if (known[middle, 0], known[middle, 1]) < key:
                low = middle + 1
            else:
                high = middle
        found[index] = low if low < len(known) and (known[low, 0], known[low, 1]) == key else -1


@kernel
def _play_all(keys: Keys, squares: U8s, children: Keys) -> None:
    for row in range(len(squares)):
        own, other, _ = advance(keys[row, 0], keys[row, 1], int64(squares[row]))
        children[row, 0], children[row, 1], _ = canonical(own, other)
