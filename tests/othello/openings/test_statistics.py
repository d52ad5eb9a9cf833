from dataclasses import replace

import pytest

from outflank import BadInput
from outflank.othello import Board, explorer
from outflank.othello.explorer.statistics import FEWEST_GAMES, PLIES, Statistics
from outflank.othello.formats import Record
from tests.othello.games import BLACK_MUST_PASS, random_board


def summary(found):
    return found.total, {frozenset(it.moves): replace(it, moves=()) for it in found.moves}


def test_the_totals_are_those_of_a_scan_of_the_games_wherever_enough_were_played(tmp_path):
    boards = [random_board(seed, 0) for seed in range(150)] + [Board(f"{BLACK_MUST_PASS}c5")] * 3
    games = [
        Record.from_board(it, score=None if it.outcome() else 2 * n - 300)
        for n, it in enumerate(boards)
    ]
    Statistics.count(games).save(tmp_path / "statistics.npz")
    statistics, packed = Statistics.load(tmp_path / "statistics.npz"), explorer.Collection.of(games)
    for game in [*boards[:20], boards[-1]]:
        for board in map(game.at, range(min(len(game.moves), PLIES, 10))):
            scanned, found = explorer.explore(board, [packed]), statistics.explore(board)
            if scanned.total.games >= FEWEST_GAMES:
                assert summary(found) == summary(scanned)
            else:
                assert (found.total.games, found.moves) == (0, [])


def test_too_few_games_are_refused():
    for games in ([], [Record.of(random_board(1, 0))]):
        with pytest.raises(BadInput, match="no position occurs"):
            Statistics.count(games)


def test_the_shipped_totals_leave_out_the_latest_year(data):
    files = sorted((data / "othello/wthor").glob("WTH_*.wtb"))[:-1]
    (first,) = explorer.tournament_play(Board()).moves
    assert first.moves[0] == "f5"
    assert first.games == sum((file.stat().st_size - 16) // 68 for file in files)
