"""Which repetition rules and draw limits a game is played under, and the ways that it ends."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from outflank.core.errors import BadInput, excerpt
from outflank.stratego import rules
from outflank.stratego.pieces import Side

LONGEST_LIMIT = 1_000_000


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule set. `Rules.named` gives the usual ones, and None turns a rule off."""

    name: str = "isf"
    two_square: int | None = 3
    """How many times running a piece may cross one border."""
    chasing: bool = True
    max_moves: int | None = 4000
    """A game is drawn after more moves than this."""
    max_quiet: int | None = 200
    """A game is drawn after more moves than this in a row without a battle."""

    def __post_init__(self) -> None:
        if self.two_square not in (3, 5, None):
            raise BadInput(f"the two-square limit is 3, 5 or None, got {self.two_square}")
        for limit in (self.max_moves, self.max_quiet):
            if limit is not None and not 1 <= limit <= LONGEST_LIMIT:
                raise BadInput(f"a draw limit is 1 to {LONGEST_LIMIT:,} moves, got {limit}")

    @classmethod
    def named(cls, name: "str | Rules") -> "Rules":
        """Return the rule set `isf`, `gravon` or `ucc`, with the default draw limits."""
        if isinstance(name, Rules):
            return name
        if (found := RULE_SETS.get(str(name).lower())) is None:
            raise BadInput(f"unknown rules {excerpt(name)}: choose from {', '.join(RULE_SETS)}")
        return found

    def without_limits(self) -> "Rules":
        """Return the same rules with no draw by length, as reading a file needs."""
        return replace(self, max_moves=None, max_quiet=None)

    def apply(self, state: rules.State) -> None:
        """Write these rules into a kernel state."""
        state.two_square, state.chasing = self.two_square or 0, self.chasing
        state.max_moves, state.max_quiet = self.max_moves or 0, self.max_quiet or 0


RULE_SETS: Mapping[str, Rules] = {
    "isf": Rules(),
    "gravon": Rules("gravon", two_square=5),
    "ucc": Rules("ucc", two_square=None, chasing=False),
}


class Ending(IntEnum):
    """Why a game ended."""

    FLAG_TAKEN = rules.FLAG_TAKEN
    BOTH_STUCK = rules.BOTH_STUCK
    NO_PIECES = rules.NO_PIECES
    NO_MOVES = rules.NO_MOVES
    TOO_QUIET = rules.TOO_QUIET
    TOO_LONG = rules.TOO_LONG
    RESIGNED = rules.RESIGNED
    AGREED = rules.AGREED


_REASONS = {
    Ending.FLAG_TAKEN: "{loser}'s Flag was captured",
    Ending.BOTH_STUCK: "neither side can move",
    Ending.NO_PIECES: "{loser} has no movable piece left",
    Ending.NO_MOVES: "{loser} has no legal move",
    Ending.TOO_QUIET: "too many moves passed without a battle",
    Ending.TOO_LONG: "the game reached its limit of moves",
    Ending.RESIGNED: "{loser} resigned",
    Ending.AGREED: "both sides agreed",
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended."""

    winner: Side | None
    """None for a draw."""
    ending: Ending

    @property
    def reason(self) -> str:
        """The ending as a phrase to show a player."""
        loser = "" if self.winner is None else self.winner.opponent.name.title()
        return _REASONS[self.ending].format(loser=loser)

    def __str__(self) -> str:
        result = "Draw" if self.winner is None else f"{self.winner.name.title()} wins"
        return f"{result}: {self.reason}"
