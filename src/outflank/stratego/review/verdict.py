"""What a review says of one move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from outflank.core import review as any_game
from outflank.stratego.pieces import Move, Side


@dataclass(frozen=True, slots=True)
class Verdict(any_game.Verdict[Move]):
    """One move, beside the best one. Scores are the mover's chance of winning, by its own view.

    A draw counts as half. Only `luck` and `bluff` depend on a rank that was hidden from the mover.
    """

    EVEN = 0.5
    MISTAKE = 0.05

    reason: str = ""
    """What was wrong with a mistake."""
    luck: float = 0.0
    """What the hidden rank of the piece that it attacked then added to `win`, or took from it."""
    bluff: str = ""
    """How a hidden piece misled the mover, if one did."""

    @property
    def win(self) -> float:
        """The chance of winning that the mover could expect of its move."""
        return self.score

    def as_json(self) -> dict[str, Any]:
        return any_game.Verdict.as_json(self) | {"win": self.win}

    @staticmethod
    def _read_side(name: str) -> Side:
        return Side.parse(name)

    @staticmethod
    def _read_move(text: str) -> Move:
        return Move.parse(text)


def luck(verdicts: Iterable[Verdict]) -> tuple[float, float]:
    """Return what hidden ranks gave Red's attacks in all, and Blue's."""
    totals = [0.0, 0.0]
    for verdict in verdicts:
        totals[verdict.side] += verdict.luck
    return round(totals[0], 3), round(totals[1], 3)
