"""Which repetition rules and draw limits a game is played under, and the ways that it ends."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Any, Self
from urllib.parse import quote, unquote

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, excerpt
from outflank.core.record import Reason, Result
from outflank.stratego import rules
from outflank.stratego.pieces import SIDES, Side

LONGEST_LIMIT = 1_000_000
TITLES = "Red", "Blue"

_LIMITS = "two_square", "max_moves", "max_quiet"


@checked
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

    @classmethod
    @lru_cache
    def parse(cls, text: str) -> "Rules":
        """Undo `str`: a rule set's name, and how these rules differ from it.

        >>> str(Rules.parse("ucc max_moves=off max_quiet=50"))
        'ucc max_moves=off max_quiet=50'
        """
        name, *settings = text.split() or [""]
        changes: dict[str, Any] = {}
        for setting in settings:
            key, _, value = setting.partition("=")
            if key == "name":
                changes[key] = unquote(value)
            elif key == "chasing" and value in ("on", "off"):
                changes[key] = value == "on"
            elif key in _LIMITS and (value == "off" or (value.isdecimal() and len(value) < 10)):
                changes[key] = None if value == "off" else int(value)
            else:
                raise BadInput(f"{excerpt(setting)} is not a rule, such as max_moves=2000")
        return replace(cls.named(name), **changes)

    def __str__(self) -> str:
        usual = RULE_SETS.get(self.name, RULE_SETS["isf"])
        changes = (
            f"{key}={'on' if value is True else quote(str(value or 'off'))}"
            for key, value in asdict(self).items()
            if value != getattr(usual, key)
        )
        return " ".join((usual.name, *changes))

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
    """Why a game ended, as a state holds it. Each has the name of its `Reason`."""

    FLAG_TAKEN = rules.FLAG_TAKEN
    BOTH_STUCK = rules.BOTH_STUCK
    NO_PIECES = rules.NO_PIECES
    NO_MOVES = rules.NO_MOVES
    TOO_QUIET = rules.TOO_QUIET
    TOO_LONG = rules.TOO_LONG
    RESIGNED = rules.RESIGNED
    AGREED = rules.AGREED
    TIME, ABANDONED, FORFEIT, UNKNOWN = range(rules.AGREED + 1, rules.AGREED + 5)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended."""

    winner: Side | None
    """None for a draw."""
    ending: Ending

    @classmethod
    def of(cls, result: Result) -> Self:
        """Undo `result`."""
        winner = None if result.winner is None else SIDES[result.winner]
        return cls(winner, Ending[result.reason.name])

    @property
    def result(self) -> Result:
        """The same, as a record keeps it."""
        return Result(None if self.winner is None else int(self.winner), Reason[self.ending.name])

    @property
    def reason(self) -> str:
        """The ending as a phrase to show a player."""
        return self.result.cause(TITLES)

    def __str__(self) -> str:
        return self.result.words(TITLES)
