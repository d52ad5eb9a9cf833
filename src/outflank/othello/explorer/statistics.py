"""How often each opening move was played, and with what result: totals, from which no game can
be read back. Those of tournament play ship."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Self

import numpy as np

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.core.files.arrays import reading_arrays, version_of, write_arrays
from outflank.native.kernels import kernel
from outflank.native.types import I32s, U8s, U64s, int64
from outflank.othello.board import Board
from outflank.othello.explorer.collection import Collection
from outflank.othello.explorer.lookup import Findings, Tally
from outflank.othello.explorer.scan import NO_MOVE, ROW
from outflank.othello.formats import Record
from outflank.othello.notation import Move
from outflank.othello.openings.table import MoveTable, canonical_move, sortable
from outflank.othello.rules import EMPTY, PASS_SQUARE, advance, legal_moves

SHIPPED = Path(__file__).with_name("statistics.npz")
FORMAT = 1
PLIES = 30
FEWEST_GAMES = 3
"""A position that fewer reached is left out."""
RECENT_YEARS = 10


@dataclass(frozen=True, eq=False)
class Statistics(MoveTable):
    """Results are for the side that made the move."""

    wins: I32s
    draws: I32s
    losses: I32s
    margins: I32s
    """Their sum, in discs."""
    recent: I32s
    """How many of the games are from the last `RECENT_YEARS`."""

    @classmethod
    def count(cls, records: Iterable[Record]) -> Self:
        """Count the games that have a score, and of which no move was given."""
        counted = [it for it in records if it.score is not None and not it.given]
        games, years = Collection.of(counted), np.array([it.year or 0 for it in counted])
        keys, squares = list_moves(games, PLIES)
        played = keys.any(axis=2)
        margins = (games.scores[:, None] * (-1) ** np.arange(PLIES))[played]
        recent = np.repeat(years > years.max(initial=0) - RECENT_YEARS, played.sum(axis=1))
        keys, squares = keys[played], squares[played]

        _, position, reached = np.unique(sortable(keys), return_inverse=True, return_counts=True)
        moves = position * (PASS_SQUARE + 1) + squares
        _, first, row = np.unique(moves, return_index=True, return_inverse=True)
        kept = reached[position[first]] >= FEWEST_GAMES
        if not kept.any():
            raise BadInput(f"no position occurs in {FEWEST_GAMES} games that have a score")
        summed = margins > 0, margins == 0, margins < 0, margins, recent
        totals = (np.bincount(row, it)[kept].astype(np.int32) for it in summed)
        return cls(keys[first[kept]], squares[first[kept]], *totals)

    @property
    def games(self) -> I32s:
        return self.wins + self.draws + self.losses

    @checked
    def explore(self, board: Board) -> Findings:
        """Return what was played from a position. There are no examples."""
        moves = self._moves_by_row(board)
        # Players write every opening from f5.
        tallies = [self._tally(sorted(moves[row], key="f5".__ne__), [row]) for row in moves]
        return Findings(self._tally([], list(moves)), sorted(tallies, key=lambda it: -it.games), [])

    def recent_games(self, board: Board) -> dict[Move, float]:
        """Count each move's recent games. Moves that a symmetry makes the same share theirs."""
        rows = self._moves_by_row(board).items()
        return {move: int(self.recent[row]) / len(same) for row, same in rows for move in same}

    def _moves_by_row(self, board: Board) -> dict[int, list[Move]]:
        moves: dict[int, list[Move]] = {}
        for move, row in self.rows_by_move(board).items():
            moves.setdefault(row, []).append(move)
        return moves

    def _tally(self, moves: list[Move], rows: list[int]) -> Tally:
        columns = self.wins, self.draws, self.losses, self.margins
        wins, draws, losses, margins = (int(column[rows].sum()) for column in columns)
        games = wins + draws + losses
        return Tally(tuple(moves), games, wins, draws, losses, margins / games if games else None)

    def save(self, path: Path) -> None:
        write_arrays(path, FORMAT, self.as_arrays())

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading_arrays(path, BadInput(f"{path} does not hold opening statistics")) as stored:
            version_of(stored, FORMAT)
            return cls.from_arrays(stored)


@cache
def shipped_statistics() -> Statistics:
    return Statistics.load(SHIPPED)


def tournament_play(board: Board) -> Findings:
    """Find what was played from an opening position in the games of the WTHOR archive."""
    return shipped_statistics().explore(board)


def list_moves(games: Collection, plies: int) -> tuple[U64s, U8s]:
    """Return each game's first positions and moves, passes too, as a `MoveTable` names them.

    The key is zero once a game has ended.
    """
    keys = np.zeros((len(games), plies, 2), np.uint64)
    squares = np.zeros((len(games), plies), np.uint8)
    _list_moves(games.starts, games.squares, keys, squares)
    return keys, squares


@kernel
def _list_moves(
    starts: Annotated[U64s, "games", 2],
    written: Annotated[U8s, "games", ROW],
    keys: Annotated[U64s, "games", "plies", 2],
    squares: Annotated[U8s, "games", "plies"],
) -> None:
    for game in range(len(starts)):
        own, other, placed = starts[game, 0], starts[game, 1], 0
        for ply in range(squares.shape[1]):
            square = int64(written[game, placed])
            if square == NO_MOVE:
                break
            if legal_moves(own, other) == EMPTY:
                square = PASS_SQUARE
            else:
                placed += 1
            keys[game, ply, 0], keys[game, ply, 1], squares[game, ply] = canonical_move(
                own, other, square
            )
            own, other, _ = advance(own, other, square)
