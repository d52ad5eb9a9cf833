"""What the store holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Seat:
    """Who plays one side."""

    name: str
    player: str | None = None
    """A player spec, or None for a person."""
    time: float | None = None
    """Seconds a move, in place of the player's own depth or effort."""


@dataclass(frozen=True)
class Result:
    """How a game ended."""

    winner: int | None
    """The winner's seat, or None for a draw."""
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedGame:
    """A game in full, its secrets included."""

    game: str
    start: str
    """The starting position, in a form that the game's table reads."""
    seats: tuple[Seat, ...]
    """The side that normally moves first, then the other."""
    seed: int
    moves: tuple[str, ...] = ()
    ply: int = 0
    """How many moves are on the board. The rest were undone, and can be redone."""
    result: Result | None = None
    """After all of `moves`."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """What else an imported game's file said of it."""
    id: int = 0
    revision: int = 0
    """Rises with every save, so that a change made to an older copy is refused."""


@dataclass(frozen=True, slots=True)
class Listing:
    """A line in the list of games. It holds nothing that is hidden from a player."""

    id: int
    game: str
    seats: tuple[Seat, ...]
    ply: int
    result: Result | None
    updated: float
    """Seconds since 1970."""


@dataclass(frozen=True, slots=True)
class SavedSetup:
    """A starting formation that a person has named."""

    id: int
    name: str
    army: str
    line: str
