"""A player's Othello openings as a tree, turned so that each game starts with f5."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from outflank.coach.games.othello import ADAPTER
from outflank.coach.played import Played
from outflank.coach.reports import Mistake, Recurring, Tally, grouped, repeated
from outflank.othello import Board, Move, openings
from outflank.othello.champion.book import shipped_book
from outflank.othello.notation import MOVES, PASS, squares
from outflank.othello.review import Verdict
from outflank.othello.rules import transform

_DEEPEST = 24
_RARE = 0.04
"""A line of fewer than this share of the games is left out."""
_USUAL = 0.85
"""A line goes on, rather than branching, while this share of its games stay in it."""

_Game = tuple[tuple[Move, ...], Played]


@dataclass(frozen=True)
class Line:
    """Some moves from the start, and the games that began with them. `tally.name` is theirs."""

    moves: tuple[Move, ...]
    shared: int
    """How many of them are those of the line that it branches from."""
    depth: int
    """How many lines it lies inside."""
    tally: Tally


def lines_of(games: Sequence[Played]) -> tuple[Line, ...]:
    """Return the usual lines, the most played first, each followed by its branches."""
    turned = _turned(games)
    return tuple(_branches(turned, 0, 0, max(2, _RARE * len(turned))))


def book_mistakes(games: Sequence[Played]) -> tuple[Recurring, ...]:
    """Return the moves that the book scores as mistakes, and that were played more than once."""
    found = list[tuple[Board, Mistake]]()
    waiting = [(Board(), _turned(games))]
    while waiting:
        board, reached = waiting.pop()
        ply, scores = len(board.moves), shipped_book().scores(board)
        for move, some in _by_move(reached, ply).items() if scores else ():
            best = max(scores, key=scores.__getitem__)
            loss = round(scores[best] - scores.get(Move(move), scores[best]), 2)
            if len(some) > 1:
                waiting.append((ADAPTER.after(board, move), some))
            if loss >= Verdict.MISTAKE:
                made = (it.id for _, it in some if ply in it.plies)
                found += [(board, Mistake(it, ply, ply + 1, move, best, loss)) for it in made]
    return repeated(ADAPTER, found)


def _branches(games: list[_Game], shared: int, depth: int, fewest: float) -> Iterator[Line]:
    for branch in _by_move(games, shared).values():
        if len(branch) < fewest:
            return
        length, least = shared + 1, max(fewest, _USUAL * len(branch))
        while len(usual := next(iter(_by_move(branch, length).values()), [])) >= least:
            length, branch = length + 1, usual
        moves = branch[0][0][:length]
        name = openings.name_of(Board("".join(moves))) or ""
        yield Line(moves, shared, depth, Tally.of(name, [played for _, played in branch]))
        yield from _branches(branch, length, depth + 1, fewest)


def _by_move(games: list[_Game], ply: int) -> dict[str, list[_Game]]:
    """Sort games by one of their moves, the most played first."""
    groups = grouped((game for game in games if len(game[0]) > ply), lambda game: game[0][ply])
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _turned(games: Sequence[Played]) -> list[_Game]:
    """Pair each game from the usual start with its first moves, up to any pass."""
    found = []
    for game in (it for it in games if not (it.record.given or ADAPTER.is_set_up(it.record))):
        moves = (*game.record.moves[:_DEEPEST], PASS)
        found.append((tuple(map(_to_f5(moves[0]).__getitem__, moves[: moves.index(PASS)])), game))
    return found


@cache
def _to_f5(first: Move) -> dict[Move, Move]:
    """Map the squares by the symmetry of the start that takes a first move to f5."""
    symmetry = next(it for it in range(8) if Board(first).transformed(it) == Board("f5"))
    return {move: squares(transform(1 << move.square, symmetry))[0] for move in MOVES[:64]}
