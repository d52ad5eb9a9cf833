"""Measure a position: what each side has by each metric, and on which squares."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from outflank.core.arguments import checked
from outflank.othello.board import Board
from outflank.othello.classic import metrics as kernels
from outflank.othello.classic.stability import stable_discs, stable_placements
from outflank.othello.notation import BLACK, MOVES, PASS, WHITE, Color, Move, squares
from outflank.othello.rules import advance

LIABILITIES = frozenset({"forfeit", "frontier", "exposure"})
"""The metrics by which less is better."""


@dataclass(frozen=True, slots=True)
class Share:
    """What one side has by one metric."""

    amount: int
    squares: tuple[Move, ...] = ()


@dataclass(frozen=True, slots=True)
class Metrics:
    """Every metric of one position."""

    turn: Color
    shares: tuple[dict[str, Share], dict[str, Share]]
    """Black's and White's, by the metric's name."""
    square_values: dict[Move, int]
    """What each disc's square is worth to its owner, and each empty one to the side to move."""
    stable_if_placed: tuple[tuple[Move, ...], tuple[Move, ...]]
    """The empty squares where a black disc, and a white one, would be stable."""

    @property
    def scores(self) -> dict[str, int]:
        """Each metric for the side to move: higher is better, and the other side's is opposite."""
        ours, theirs = self.shares[self.turn], self.shares[self.turn.opponent]
        leads = {name: ours[name].amount - theirs[name].amount for name in ours}
        return {name: -lead if name in LIABILITIES else lead for name, lead in leads.items()}

    @property
    def stable(self) -> tuple[Move, ...]:
        """The discs of both colours that are proved never to flip, a1 first."""
        both = (move for side in self.shares for move in side["stability"].squares)
        return tuple(sorted(both, key=lambda move: move.square))

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints and the page receives."""
        sides = {
            str(color): {
                "amounts": {name: share.amount for name, share in self.shares[color].items()},
                "squares": {name: share.squares for name, share in self.shares[color].items()},
                "stable_if_placed": self.stable_if_placed[color],
            }
            for color in (BLACK, WHITE)
        }
        summary = {"turn": str(self.turn), "metrics": self.scores, "stable": self.stable}
        return summary | sides | {"square_values": self.square_values}


@checked
def measure(board: Board) -> Metrics:
    """Work out every metric of a position."""
    black, white = board.black, board.white
    stable = stable_discs(black, white)
    values = np.empty(64, np.int64)
    kernels.list_square_values(*board.bitboards, values)
    placements = stable_placements(black, white), stable_placements(white, black)
    return Metrics(
        board.turn,
        (_shares(black, white, stable), _shares(white, black, stable)),
        dict(zip(MOVES, values.tolist(), strict=False)),
        (squares(placements[BLACK]), squares(placements[WHITE])),
    )


def _shares(own: int, other: int, stable: int) -> dict[str, Share]:
    def counted(found: int) -> Share:
        return Share(found.bit_count(), squares(found))

    moves = advance(other, own, PASS.square)[2]
    lateness = max(0, kernels.ENDGAME_EMPTIES - (64 - (own | other).bit_count()))
    return {
        "discs": counted(own),
        "position": Share(kernels.square_values(own, own, other)),
        "mobility": counted(moves),
        "forfeit": Share(int(not moves)),
        "stability": counted(own & stable),
        "wedges": counted(kernels.wedges(other)),
        "frontier": counted(kernels.frontier(own, other, stable)),
        "exposure": counted(kernels.exposed(own, other)),
        "endgame": Share(lateness * own.bit_count()),
    }
