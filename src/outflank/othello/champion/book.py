"""The opening book: a score for every move of its positions."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.core.files.arrays import Arrays, reading_arrays, version_of, write_arrays
from outflank.core.search import Choice
from outflank.native.types import I16s, U8s
from outflank.othello import rules
from outflank.othello.board import Board
from outflank.othello.formats import Record
from outflank.othello.notation import Move
from outflank.othello.openings.table import Key, Keys, MoveTable

SHIPPED = Path(__file__).with_name("book.npz")
FORMAT = 2
PLAYED_DEPTH = 16
"""A shallower score is there to be read: a player's own search does better."""
SLACK = 2.0
"""The most discs that a player gives up in a whole game, for the sake of variety."""

Row = tuple[Key, int, float, int]
"""A position, a move's square, its score in discs, and the depth of its search."""


@dataclass(frozen=True, eq=False)
class Book(MoveTable):
    """Scores are final disc differences for the side to move, backed up from the book's leaves."""

    keys: Keys = field(default_factory=lambda: np.zeros((0, 2), np.uint64))
    squares: U8s = field(default_factory=lambda: np.zeros(0, np.uint8))
    hundredths: I16s = field(default_factory=lambda: np.zeros(0, np.int16))
    depths: U8s = field(default_factory=lambda: np.zeros(0, np.uint8))

    @classmethod
    def of_rows(cls, rows: Iterable[Row]) -> Self:
        keys, squares, scores, depths = zip(*rows, strict=True)
        return cls.of(
            keys=np.array(keys, np.uint64),
            squares=np.array(squares, np.uint8),
            hundredths=np.rint(100 * np.array(scores)).astype(np.int16),
            depths=np.array(depths, np.uint8),
        )

    @checked
    def scores(self, board: Board) -> dict[Move, float]:
        """Return the score of every legal move, best first, or nothing outside the book."""
        return {choice.move: choice.score or 0.0 for choice in self.rank(board)}

    @checked
    def rank(self, board: Board) -> list[Choice[Move]]:
        """`scores`, each with its depth: that of a search, plus the moves that lead to it."""
        choices = [
            Choice(move, int(self.hundredths[row]) / 100, depth=int(self.depths[row]), pv=(move,))
            for move, row in self.rows_by_move(board).items()
        ]
        return sorted(choices, key=lambda choice: -(choice.score or 0))

    @checked
    def left_at(self, game: Board | Record) -> int | None:
        """Return the index of the first move that leads out of the book, if a game has one."""
        board = game if isinstance(game, Board) else game.board()
        outside = (ply for ply in range(len(board.moves) + 1) if board.at(ply) not in self)
        return ply - 1 if (ply := next(outside, 0)) else None

    def pick(self, board: Board, rng: random.Random) -> Choice[Move] | None:
        """Choose a near-best move, the nearer the likelier. None means that a search is better."""
        ranked = self.rank(board)
        if not ranked or ranked[0].depth < PLAYED_DEPTH:
            return None
        slack, best = max(0, SLACK - self._given_up(board)), ranked[0].score or 0
        losses = {it: best - (it.score or 0) for it in ranked if it.depth >= PLAYED_DEPTH}
        chances = [math.exp(-loss) * (loss <= slack) for loss in losses.values()]
        return rng.choices(list(losses), chances)[0]

    def _given_up(self, board: Board) -> float:
        """Return the discs that the side to move has lost by its moves in the book so far."""
        plies = range(len(board.moves) - 2, -1, -2)
        played = ((self.scores(board.at(ply)), board.moves[ply]) for ply in plies)
        return sum(max(scores.values()) - scores[move] for scores, move in played if scores)

    def save(self, path: Path) -> None:
        write_arrays(path, FORMAT, self.as_arrays())

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading_arrays(path, BadInput(f"{path} does not hold an opening book")) as stored:
            if version_of(stored, FORMAT) == 1:
                return cls.of_rows(_format_1_rows(stored))
            return cls.from_arrays(stored)


def distinct_moves(key: Key) -> dict[Key, int]:
    """Return the positions that a position's moves lead to, each with the square of its row."""
    squares = (move.square for move in reversed(Board.from_discs(*key).legal_moves))
    return {rules.canonical(*rules.advance(*key, at)[:2])[:2]: at for at in squares}


def _format_1_rows(stored: Arrays) -> Iterable[Row]:
    """Convert a file that names each move by the position after it. All were searched 16 deep."""
    for edge, score in zip(stored["edges"].tolist(), stored["scores"].tolist(), strict=True):
        own, other, next_own, next_other = edge
        yield (own, other), distinct_moves((own, other))[next_own, next_other], score, 16


@cache
def shipped_book() -> Book:
    """Return the champion's book."""
    return Book.load(SHIPPED)
