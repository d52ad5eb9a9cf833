"""How human the champion's levels are, on the latest WTHOR year, from which nothing is learned.

`--peer released=PATH` names the `outflank` command of another version, to compare with and to play.
"""

import random
import shlex
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from outflank.bench import Figure, Settings
from outflank.bench.openings import held_out_games
from outflank.core.search import Limit

if TYPE_CHECKING:
    from outflank.othello import Board, Move
    from outflank.othello.roster import OthelloPlayer

_HUMAN_LEVELS = 1, 3, 5
_OPENINGS, _PLIES = 500, 8
_MIDGAME = range(15, 42)
_JUDGE, _ERROR = Limit(depth=12), 4
_TRIES = 5
_PAIRS = {1: 100, 2: 100, 3: 100, 4: 100, 5: 100, 6: 100, 7: 100, 8: 60, 9: 40}

_Error = tuple["Board", "Move", set["Move"]]
"""A position, the move by which a person erred there, and every move that would be an error."""


def run(settings: Settings) -> Iterator[Figure]:
    from outflank import othello

    def released(level: int) -> "OthelloPlayer":
        engine = f"{shlex.quote(path or '')} engine gtp --player champion:level={level} --seed 2"
        return stack.enter_context(othello.player("gtp", cmd=engine))

    games, path = [it.board() for it in held_out_games(settings)], settings.peers.get("released")
    measures = {
        f"a known position after {_PLIES} moves": partial(_known_openings, games),
        "the same error as the person's": partial(_same_errors, list(_errors(games))),
    }
    for level in _PAIRS:
        with ExitStack() as stack:
            ours, theirs = othello.player("champion", level=level, seed=1), path and released(level)
            if games and level in _HUMAN_LEVELS:
                for name, measure in measures.items():
                    yield Figure(f"Level {level}: {name}", measure(ours), "%")
                    if theirs:
                        yield Figure(f"Released level {level}: {name}", measure(theirs), "%")
            if theirs:
                yield from _strength(level, ours, theirs)


def _known_openings(games: list["Board"], player: "OthelloPlayer") -> float:
    """Return how often a game against itself reaches a position that the games do."""
    from outflank.othello import Board
    from outflank.othello.openings.table import key_of

    known = {key_of(game.at(_PLIES)) for game in games if len(game.moves) >= _PLIES}
    reached = (_played(Board(), [player, player], _PLIES) for _ in range(_OPENINGS))
    return 100 * fmean(key_of(board) in known for board in reached)


def _errors(games: list["Board"]) -> Iterator[_Error]:
    """Look at one midgame move of each game, and yield those that were errors."""
    from outflank import othello

    judge, rng = othello.player("champion:threads=1,book=false"), random.Random(0)
    for game in games:
        if (ply := rng.choice(_MIDGAME)) < len(game.moves):
            scores = {it.move: it.score or 0 for it in judge.rank(game.at(ply), _JUDGE)}
            bad = {move for move, it in scores.items() if max(scores.values()) - it >= _ERROR}
            if game.moves[ply] in bad:
                yield game.at(ply), game.moves[ply], bad


def _same_errors(errors: list[_Error], player: "OthelloPlayer") -> float:
    """Return how often an error, where a person erred too, is the same move."""
    tries = ((player.choose(board).move, played, bad) for board, played, bad in errors * _TRIES)
    return 100 * fmean(move == played for move, played, bad in tries if move in bad)


def _strength(level: int, ours: "OthelloPlayer", theirs: "OthelloPlayer") -> Iterator[Figure]:
    """Play pairs of games: in turn from the four discs, and from a balanced opening."""
    from outflank.arena.elo import elo_interval, elo_of
    from outflank.othello import Board
    from outflank.othello.openings import random_opening

    pairs = [0] * 5
    for number in range(_PAIRS[level]):
        start = random_opening(number) if number % 2 else Board()
        first, second = (_played(start, it).discs for it in ([ours, theirs], [theirs, ours]))
        pairs[sum((a > b) + (a >= b) for a, b in (first, second[::-1]))] += 1
    score = fmean([0, 0.25, 0.5, 0.75, 1], pairs)
    name = "Level {}: over the released level, 95% from {:+.0f} to {:+.0f}"
    yield Figure(name.format(level, *elo_interval(pairs)), elo_of(score), "Elo")


def _played(start: "Board", players: list["OthelloPlayer"], plies: int | None = None) -> "Board":
    board = start.copy()
    while board.legal_moves and len(board.moves) != plies:
        board.push(players[board.turn].choose(board).move)
    return board
