"""Grow the opening book along what people play, and along the best lines.

Each move has a chance of being played. The likeliest positions just outside the book are searched
and added, and their scores are backed up to the start.
"""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.core.concurrency.jobs import run_jobs
from outflank.core.training.folder import Layout, claimed
from outflank.native.types import F64s
from outflank.othello.board import Board
from outflank.othello.champion import weights
from outflank.othello.champion.book import Book, Row, distinct_moves
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.eval.network import DISC
from outflank.othello.champion.search.probcut import EXACT
from outflank.othello.champion.search.pvs import aspiration_search
from outflank.othello.champion.weights import Weights
from outflank.othello.champion.worker import Worker
from outflank.othello.explorer import statistics
from outflank.othello.openings.table import Key, key_of, sortable
from outflank.othello.rules import PASS_SQUARE

DEPTH = 16
"""Of a small book, in which few lines are long enough to add depth of their own."""
_LAYOUT = Layout("book.txt", ("book.npz", "network.npz"), ())
_POSITIONS_A_JOB = 250
_FULL_DEPTH_MARGIN, _MARGIN_A_PLY = 3, 1.5
"""Discs. A move that is further behind the best is searched less deeply."""

_RECENT_WEIGHT = 4
"""How many more games a recent one counts as."""
_DISCOUNT = 3.0
"""Games taken from each move that people played, and shared among all by their scores."""
_PEOPLES_LOSS, _BEST_LINES_LOSS = 3.0, 0.7
"""The discs lost that make a move less likely by a factor of e."""
_BEST_LINES_SHARE = 0.15


def build(folder: Path, network: Weights, size: int, depth: int, **workers: Any) -> Iterator[Book]:
    """`grow` a book in a folder, from which it resumes, beside the network that scores it."""
    inputs = zlib.crc32(statistics.SHIPPED.read_bytes(), zlib.crc32(network.tobytes()))
    path = folder / "book.npz"
    with claimed(folder, _LAYOUT, f"--depth {depth}, network and statistics {inputs:08x}"):
        weights.save(network, folder / "network.npz")
        start = Book.load(path) if path.exists() else Book()
        for book in grow(start, network, size, depth=depth, **workers):
            book.save(path)
            yield book


def grow(
    book: Book,
    network: Weights,
    size: int,
    *,
    depth: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Book]:
    """Yield ever larger books, up to `size` positions. Each of them leads to the same last."""
    search, graph = partial(_score_all, network, depth or DEPTH), Graph(book)
    while len(book) < size:
        count = min(size - len(book), 1 + len(book) // 4, 100 + size // 25)
        wanted = graph.likeliest_outside(count) if len(book) else [key_of(Board())]
        firsts = range(0, len(wanted), _POSITIONS_A_JOB)
        batches = (wanted[first : first + _POSITIONS_A_JOB] for first in firsts)
        many = len(firsts) > 1  # or starting processes takes longer than the work
        found = run_jobs(search, batches, jobs=jobs if many else 1, scheduler=scheduler)
        graph = Graph(Book.joined([book, *(part for _, part in found)]))
        yield (book := graph.back_up())


class Graph:
    """A book's positions, numbered, with the moves as links between them."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.links = book.find(book.children)
        """For each row, the position that it leads to, or -1 outside the book."""

    @cached_property
    def _layers(self) -> list[NDArray[np.intp]]:
        """The rows, in groups that each lead only to later ones."""
        discs = np.bitwise_count(self.book.keys).sum(axis=1, dtype=np.uint8)
        layer = 2 * discs + (self.book.squares != PASS_SQUARE)
        order = np.argsort(layer, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(layer[order])) + 1)

    def back_up(self) -> Book:
        """Give each move that stays in the book the score of the best answer, one ply deeper."""
        scores, depths = self.book.hundredths.copy(), self.book.depths.copy()
        best = np.full(len(self.book), np.iinfo(np.int64).min)  # a score times 256, plus its depth
        for rows in reversed(self._layers):
            linked = rows[self.links[rows] >= 0]
            score, depth = np.divmod(best[self.links[linked]], 256)
            scores[linked], depths[linked] = -score, depth + 1
            packed = 256 * scores[rows].astype(np.int64) + depths[rows]
            np.maximum.at(best, self.book.positions[rows], packed)
        self.book = replace(self.book, hundredths=scores, depths=depths)
        return self.book

    def likeliest_outside(self, count: int) -> list[Key]:
        """Return the positions just outside the book that games are likeliest to reach."""
        by_people = self._reach(self._peoples_chances())
        by_best_lines = self._reach(self._chances_by_loss(_BEST_LINES_LOSS))
        reach = np.where(self.links < 0, by_people + _BEST_LINES_SHARE * by_best_lines, 0)
        # Several moves may lead to one position, so more are looked at than are wanted.
        rows = np.argsort(-reach, kind="stable")[: min(10 * count, np.count_nonzero(reach))]
        children = self.book.children[rows]
        _, first, position = np.unique(sortable(children), return_index=True, return_inverse=True)
        order = np.argsort(-np.bincount(position, reach[rows]), kind="stable")
        keys = map(tuple, children[first[order]].tolist())
        return sorted(islice(filter(distinct_moves, keys), count))

    def _reach(self, chances: F64s) -> F64s:
        """Return the share of games in which each move is played, given its chance there."""
        positions, moves = np.zeros(len(self.book)), np.zeros(len(chances))
        positions[self.book.positions[self._layers[0]]] = 1
        for rows in self._layers:
            moves[rows] = positions[self.book.positions[rows]] * chances[rows]
            linked = rows[self.links[rows] >= 0]
            np.add.at(positions, self.links[linked], moves[linked])
        return moves

    def _chances_by_loss(self, scale: float) -> F64s:
        return self._shares(np.exp(self.book.hundredths / (100 * scale)))

    def _peoples_chances(self) -> F64s:
        """Smooth people's counts by absolute discounting, so that a new move has a chance too."""
        played = statistics.shipped_statistics()
        rows = played.find_moves(self.book)
        games = np.where(rows >= 0, (played.games + _RECENT_WEIGHT * played.recent)[rows], 0)
        taken = np.minimum(games, _DISCOUNT)
        shared = _DISCOUNT + self._totals(taken)
        return self._shares(games - taken + shared * self._chances_by_loss(_PEOPLES_LOSS))

    def _totals(self, values: F64s) -> F64s:
        """Return, for each row, the sum over the rows of its position."""
        return np.add.reduceat(values, self.book.firsts)[self.book.positions]

    def _shares(self, values: F64s) -> F64s:
        return values / self._totals(values)


def _score_all(network: Weights, depth: int, keys: list[Key]) -> Book:
    engine = Engine(network)
    worker = engine.ready_worker(4 * MEGABYTE)
    worker.selectivity = EXACT
    return Book.of_rows(row for key in keys for row in _score(worker, key, depth))


def _score(worker: Worker, key: Key, least_depth: int) -> Iterator[Row]:
    """Score every move of a position by iterative deepening, which leaves the bad ones behind."""
    # A search flatters the side that moves last in it, so all end with the same side to move.
    deepest = least_depth + (least_depth + (key[0] | key[1]).bit_count()) % 2
    worker.age = (worker.age + 1) % 256
    moves = distinct_moves(key)
    scores, depths = dict.fromkeys(moves, 0), dict.fromkeys(moves, 0)
    for depth in range(2 - deepest % 2, deepest + 1, 2):
        margin = DISC * (_FULL_DEPTH_MARGIN + _MARGIN_A_PLY * (deepest - depth))
        for child in sorted(moves, key=scores.__getitem__, reverse=True):
            if not depths[child] or scores[child] >= max(scores.values()) - margin:
                rest = min(depth - 1, 64 - (child[0] | child[1]).bit_count())
                scores[child] = -aspiration_search(worker, *child, rest, -scores[child])
                depths[child] = depth
    return ((key, moves[it], round(scores[it] / DISC, 1), depths[it]) for it in moves)
