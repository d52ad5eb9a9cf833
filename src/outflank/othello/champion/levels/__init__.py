"""The weaker levels, which open as people do, and err as people do: with a move that looks right.

A level searches well beyond its strength, so that its errors come from `move_model` and not from
the search. Its strength then hardly depends on the network.
"""

import random
from typing import NamedTuple

from outflank.core.search import Choice
from outflank.othello.board import Board
from outflank.othello.champion.levels.move_model import shipped_model
from outflank.othello.explorer.statistics import shipped_statistics
from outflank.othello.notation import Move

FULL_STRENGTH = 10
_ERROR = 3
"""The discs that a move must lose to count wholly as an error."""
_NOISE = 0.4
_OPENING_ENDS = 52
"""Empties. To follow tournament play for longer would make the low levels stronger."""
_FEWEST_GAMES = 5
_SHARPNESS = 1.2
"""The power to which counts of games are raised, which favours the main lines a little."""


class Handicap(NamedTuple):
    """How a level plays. `care` and `slip` are in the logits of the model of people's moves."""

    depth: int
    care: float
    """What each disc that a move loses takes from its appeal."""
    slip: float
    """What being an error adds to it."""

    def pick(self, board: Board, ranked: list[Choice[Move]], rng: random.Random) -> Choice[Move]:
        """Play what appeals most."""
        logits, best = shipped_model().logits(board), ranked[0].score or 0

        def appeal(choice: Choice[Move]) -> float:
            loss = best - (choice.score or 0)
            bias = self.slip * min(loss / _ERROR, 1) ** 2 - self.care * loss
            return rng.gauss(logits[choice.move] + bias, _NOISE)

        return max(ranked, key=appeal)


def usual_move(board: Board, ranked: list[Choice[Move]], rng: random.Random) -> Choice[Move] | None:
    """Play a move as often as people have lately, or return None after the opening."""
    games = shipped_statistics().recent_games(board) if board.empties > _OPENING_ENDS else {}
    known = [it for it in ranked if games.get(it.move, 0) >= _FEWEST_GAMES]
    chances = [games[it.move] ** _SHARPNESS for it in known]
    return rng.choices(known, chances)[0] if known else None


HANDICAPS = {
    1: Handicap(depth=4, care=0.03, slip=3.8),
    2: Handicap(depth=4, care=0.08, slip=2.5),
    3: Handicap(depth=4, care=0.15, slip=2.2),
    4: Handicap(depth=6, care=0.2, slip=1.9),
    5: Handicap(depth=6, care=0.25, slip=1.2),
    6: Handicap(depth=6, care=0.15, slip=0),
    7: Handicap(depth=8, care=0.3, slip=0),
    8: Handicap(depth=10, care=0.6, slip=0),
    9: Handicap(depth=12, care=1.5, slip=0),
}
"""By level. `outflank bench levels` checks that each is as strong as it was in version 0.1."""
