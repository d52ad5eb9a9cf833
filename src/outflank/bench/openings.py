"""The opening book and the names, on the latest WTHOR year, from which nothing is learned."""

import random
from collections.abc import Iterator
from statistics import fmean, median
from typing import TYPE_CHECKING

from outflank.bench import Figure, Settings, best_time

if TYPE_CHECKING:
    from outflank.othello.formats import Record

_GAMES, _PLIES = 1000, 12


def held_out_games(settings: Settings) -> list["Record"]:
    """Return the games of the archive's latest year, or none if there is no archive."""
    from outflank.othello import formats

    years = sorted((settings.data / "othello/wthor").glob("WTH_*.wtb"))
    return list(formats.read(years[-1])) if years else []


def run(settings: Settings) -> Iterator[Figure]:
    from outflank.othello import Board, explorer, openings
    from outflank.othello.champion.book import SHIPPED, Book, shipped_book

    book, rng, tiger = shipped_book(), random.Random(0), openings.line_of("Tiger")
    yield Figure("The book", len(book), "positions")
    yield Figure("Load the book", 1000 * best_time(lambda: Book.load(SHIPPED)), "ms")
    yield Figure("Look a position up", 1e6 * best_time(lambda: book.scores(tiger)), "µs")
    yield Figure("Its totals", 1e6 * best_time(lambda: explorer.tournament_play(tiger)), "µs")

    lines = [Board("f5") for _ in range(_GAMES)]
    for board in lines:
        while choice := book.pick(board, rng):
            board.push(choice.move)
    name = f"Level 10 against itself, in {_GAMES:,} games"
    yield Figure(f"{name}: f5 d6", 100 * fmean(it.moves[1] == "d6" for it in lines), "%")
    yield Figure(f"{name}: first {_PLIES} moves", len({it.moves[:_PLIES] for it in lines}), "lines")

    if games := held_out_games(settings):
        exits = [book.left_at(game) for game in games]
        moves = [ply + 1 for ply in exits if ply is not None]
        yield Figure("The first move out of the book, median", median(moves), "move")
        yield Figure("The first move out of the book, mean", fmean(moves), "move")
        seconds = best_time(lambda: list(map(openings.name_of, games)))
        yield Figure("Name a game's opening", 1e6 * seconds / len(games), "µs")
