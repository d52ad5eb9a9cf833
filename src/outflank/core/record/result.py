"""How a game ended, and the one place where that is put into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    """Why a game ended. The values are stored, so they never change."""

    UNKNOWN = ""
    BOTH_STUCK = "neither can move"
    """Every game of Othello that is played out ends so."""
    FLAG_TAKEN = "flag captured"
    NO_PIECES = "no movable piece"
    NO_MOVES = "no legal move"
    TOO_QUIET = "no battles"
    TOO_LONG = "move limit"
    RESIGNED = "resignation"
    TIME = "time forfeit"
    ABANDONED = "abandoned"
    FORFEIT = "forfeit"
    """By an illegal move, a crash or a referee's decision."""
    AGREED = "agreement"

    @property
    def on_the_board(self) -> bool:
        """Whether the moves alone show it."""
        return self in _ON_THE_BOARD


_ON_THE_BOARD = Reason.BOTH_STUCK, Reason.FLAG_TAKEN, Reason.NO_PIECES, Reason.NO_MOVES

_PHRASES = {
    Reason.UNKNOWN: "",
    Reason.BOTH_STUCK: "neither side can move",
    Reason.FLAG_TAKEN: "{loser}'s Flag was captured",
    Reason.NO_PIECES: "{loser} has no movable piece left",
    Reason.NO_MOVES: "{loser} has no legal move",
    Reason.TOO_QUIET: "too many moves passed without a battle",
    Reason.TOO_LONG: "the game reached its limit of moves",
    Reason.RESIGNED: "{loser} resigned",
    Reason.TIME: "{loser} ran out of time",
    Reason.ABANDONED: "{loser} left the game",
    Reason.FORFEIT: "{loser} forfeited",
    Reason.AGREED: "both sides agreed",
}


@dataclass(frozen=True, slots=True)
class Result:
    """A winner, a reason and, only where it is known, a score.

    >>> Result(1, Reason.RESIGNED).words(("Black", "White"))
    'White wins: Black resigned'
    >>> Result(1, Reason.BOTH_STUCK, (24, 40)).words(("Black", "White"))
    'White wins 40–24'
    """

    winner: int | None
    """0 for Black or Red, 1 for White or Blue, and None for a draw."""
    reason: Reason = Reason.UNKNOWN
    score: tuple[int, int] | None = None
    """Black's discs and White's, with the empty squares going to the winner."""

    def cause(self, sides: Sequence[str]) -> str:
        """Give the reason as a phrase, or nothing if it is unknown. `sides` are their titles."""
        loser = "each side" if self.winner is None else sides[1 - self.winner]
        return _PHRASES[self.reason].format(loser=loser)

    def words(self, sides: Sequence[str]) -> str:
        """Say it all, as the screen, the sheet, the list and the terminal do."""
        text = "Draw" if self.winner is None else f"{sides[self.winner]} wins"
        if self.score:
            text += f"{',' * (self.winner is None)} {max(self.score)}–{min(self.score)}"
            if self.reason is Reason.BOTH_STUCK:
                return text
        return f"{text}: {self.cause(sides)}" if self.reason else text

    def contradicts(self, other: "Result") -> bool:
        """Tell whether two results cannot be of one game."""
        return (
            self.winner != other.winner
            or bool(self.score and other.score and self.score != other.score)
            or bool(self.reason and other.reason and self.reason is not other.reason)
        )

    def merged(self, other: "Result | None") -> "Result":
        """Fill in a missing reason or score from another account, unless it contradicts this."""
        if other is None or self.contradicts(other):
            return self
        return Result(self.winner, self.reason or other.reason, self.score or other.score)
