"""Grow the opening book toward the positions that good players are likeliest to reach.

A line costs the discs that its moves give up, and a little for each move. The cheapest positions
just outside the book are searched and added, and their scores are backed up to the start.
"""

import heapq
from collections.abc import Iterator
from functools import partial

from outflank.core.concurrency.jobs import run_jobs
from outflank.core.search import Limit
from outflank.othello import rules
from outflank.othello.board import Board
from outflank.othello.champion.book import DEPTH, Book, Key, key_after
from outflank.othello.champion.engine import Engine
from outflank.othello.champion.weights import Weights

_COST_OF_A_MOVE = 0.5


def grow(
    book: Book, network: Weights, size: int, *, jobs: int = 1, scheduler: str | None = None
) -> Iterator[None]:
    """Add positions until the book has `size`, yielding whenever it is fit to be saved."""
    while len(book) < size:
        wanted = _cheapest_outside(book, min(size - len(book), 1 + len(book) // 8))
        found = dict(run_jobs(partial(_score, network), wanted, jobs=jobs, scheduler=scheduler))
        book.update((key, found[key]) for key in wanted)
        back_up(book)
        yield


def back_up(book: Book) -> None:
    """Give each move that stays in the book the score of the best answer to it."""

    def latest_first(key: Key) -> tuple[int, bool]:
        must_pass = not rules.advance(key[1], key[0], rules.PASS_SQUARE)[2]
        return -(key[0] | key[1]).bit_count(), must_pass

    for key in sorted(book, key=latest_first):
        for child in book[key].keys() & book.keys():
            book[key][child] = 0.0 - max(book[child].values())


def _cheapest_outside(book: Book, count: int) -> list[Key]:
    waiting: list[tuple[float, Key]] = [(0.0, rules.canonical(*Board().bitboards)[:2])]
    reached: set[Key] = set()
    outside: list[Key] = []
    while waiting and len(outside) < count:
        cost, key = heapq.heappop(waiting)
        if key in reached:
            continue
        reached.add(key)
        if key in book:
            best = max(book[key].values())
            for child, score in book[key].items():
                heapq.heappush(waiting, (cost + _COST_OF_A_MOVE + best - score, child))
        elif Board.from_discs(*key).legal_moves:
            outside.append(key)
    return outside


def _score(network: Weights, key: Key) -> dict[Key, float]:
    ranked = Engine(network).rank(Board.from_discs(*key), Limit(depth=DEPTH))
    return {key_after(*key, choice.move.square): choice.score or 0.0 for choice in ranked}
