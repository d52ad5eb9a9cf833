"""Asking collections about a position."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from outflank.core.arguments import checked, described
from outflank.core.errors import BadInput
from outflank.othello.board import Board
from outflank.othello.explorer.collection import Collection
from outflank.othello.explorer.scan import EXAMPLES, LOSSES, MARGIN, SCORED, WINS, Query, scan
from outflank.othello.notation import PASS, Move, squares
from outflank.othello.rules import transform


@dataclass(frozen=True, slots=True)
class Tally:
    """How some games ended, for the side to move in the position that was asked about."""

    moves: tuple[Move, ...]
    """The move that they played next, then any that a symmetry of the position makes the same."""
    games: int
    """Those with no result count here alone."""
    wins: int
    draws: int
    losses: int
    margin: float | None
    """The mean, in discs, of those whose score is known."""

    @classmethod
    def _of(cls, moves: Iterable[Move], counts: NDArray[np.int64]) -> Self:
        wins, draws, losses, undecided, scored, margins = counts.tolist()
        margin = margins / scored if scored else None
        return cls(tuple(moves), wins + draws + losses + undecided, wins, draws, losses, margin)

    @property
    def score(self) -> float | None:
        """From 0 for losing every game to 1 for winning every one. A draw counts a half."""
        decided = self.wins + self.draws + self.losses
        return (self.wins + self.draws / 2) / decided if decided else None

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints and the page receives."""
        names = "moves", "games", "wins", "draws", "losses", "score", "margin"
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, slots=True)
class Findings:
    """All that some collections say of one position."""

    total: Tally
    """Every game that reached it, even if it went no further."""
    moves: list[Tally]
    """The most played first."""
    examples: list[int]
    """The ids of the last few of those games."""


@checked
def explore(board: Board, collections: Iterable[Collection]) -> Findings:
    """Find the games that reached a position, by any order of moves and in any mirror image."""
    must_pass = board.legal_moves == (PASS,)
    query = _query(*board.bitboards[:: -1 if must_pass else 1])
    found: list[int] = []
    for games in collections:
        if not isinstance(games, Collection):
            raise BadInput(f"give a list of Collection.of(records), got {described(games)} in it")
        count = scan(
            games.starts, games.squares, games.checkpoints, games.scores, games.chosen, query
        )
        found += sorted(games.ids[query.examples[:count]].tolist())

    total = query.tallies.sum(axis=(0, 1))
    if must_pass:
        total[[WINS, LOSSES, MARGIN]] = total[LOSSES], total[WINS], -total[MARGIN]
    moves = [Tally._of([PASS], total)] if must_pass else _by_move(board.legal_moves, query)
    return Findings(
        Tally._of((), total),
        sorted((tally for tally in moves if tally.games), key=lambda tally: -tally.games),
        found[::-1][:EXAMPLES],
    )


def _query(own: int, other: int) -> Query:
    query = Query.new()
    for image in range(8):
        query.own[image], query.other[image] = transform(own, image), transform(other, image)
        query.holders[[at.square for at in squares(transform(own | other, image))]] |= 1 << image
    return query


def _by_move(legal: Iterable[Move], query: Query) -> list[Tally]:
    """Gather each move's counts from its images, and join the moves that are the same."""
    images = {
        move: [squares(transform(1 << move.square, n))[0] for n in range(8)] for move in legal
    }
    counts = {
        move: query.tallies[range(8), [image.square for image in images[move]]].sum(axis=0)
        for move in images
    }
    unchanged = np.flatnonzero((query.own == query.own[0]) & (query.other == query.other[0]))
    groups = dict.fromkeys(tuple(sorted({images[move][n] for n in unchanged})) for move in images)
    return [
        Tally._of(
            sorted(group, key=lambda move: -counts[move][:SCORED].sum()),
            np.sum([counts[move] for move in group], axis=0),
        )
        for group in groups
    ]
