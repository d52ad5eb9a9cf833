"""The opening book: a score for every move of some positions, with symmetric ones merged."""

import random
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from outflank.core.errors import BadInput
from outflank.core.files.arrays import reading_arrays, version_of, write_arrays
from outflank.core.search import Choice
from outflank.othello import rules
from outflank.othello.board import Board
from outflank.othello.notation import Move

SHIPPED = Path(__file__).with_name("book.npz")
FORMAT = 1
DEPTH = 16
"""Of the searches behind the scores at the book's leaves."""
_TOLERANCE = 1.0
"""Discs. Any move this close to the best may be played, and the closer the more often."""

Key = tuple[int, int]
"""The mover's discs and the opponent's, in the least of their eight symmetries."""


def key_after(own: int, other: int, square: int) -> Key:
    """Return the key of the position that a move, or a pass, leads to."""
    return rules.canonical(*rules.advance(own, other, square)[:2])[:2]


class Book(dict[Key, dict[Key, float]]):
    """For each position, the positions that its moves lead to, with the mover's score in discs."""

    def pick(self, board: Board, rng: random.Random) -> Choice[Move] | None:
        """Choose among the near-best moves, or return None outside the book."""
        if (children := self.get(rules.canonical(*board.bitboards)[:2])) is None:
            return None
        moves = board.require_moves()
        scores = [children[key_after(*board.bitboards, move.square)] for move in moves]
        chances = [max(0, score - max(scores) + _TOLERANCE) for score in scores]
        move, score = rng.choices(list(zip(moves, scores, strict=True)), chances)[0]
        return Choice(move, score, depth=DEPTH, pv=(move,))

    def save(self, path: Path) -> None:
        edges = [(*key, *child) for key, children in self.items() for child in children]
        scores = [score for children in self.values() for score in children.values()]
        arrays = {"edges": np.array(edges, np.uint64), "scores": np.array(scores)}
        write_arrays(path, FORMAT, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        book = cls()
        with reading_arrays(path, BadInput(f"{path} does not hold an opening book")) as stored:
            version_of(stored, FORMAT)
            edges, scores = stored["edges"].tolist(), stored["scores"].tolist()
            for (own, other, next_own, next_other), score in zip(edges, scores, strict=True):
                book.setdefault((own, other), {})[next_own, next_other] = score
        return book


@cache
def shipped_book() -> Book:
    return Book.load(SHIPPED)
