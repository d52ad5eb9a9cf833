"""What the arena, the store and the terminal need of any game, and the registry of games."""

import importlib
from collections.abc import Sequence
from typing import Any, Protocol, Self

from outflank.core.errors import BadInput, excerpt
from outflank.core.roster import Roster

GAMES = ("othello", "stratego")
"""Each is a package with the same module names inside: `roster`, `match`, `formats` and so on."""


class Outcome(Protocol):
    """How a game ended."""

    @property
    def winner(self) -> int | None:
        """The side that won, or None for a draw."""


class Game(Protocol):
    """A game in progress. Sides are enums whose values are 0, who moves first, and 1."""

    @property
    def turn(self) -> int: ...

    @property
    def legal_moves(self) -> Sequence[Any]: ...

    @property
    def moves(self) -> Sequence[Any]:
        """The moves played so far. `str(move)` is a form that `push` reads."""

    def push(self, move: Any) -> object:
        """Play a move, or raise `IllegalMove` and change nothing."""

    def pop(self) -> Any:
        """Take back the last move and return it."""

    def outcome(self) -> Outcome | None: ...

    def view(self, side: Any) -> Any:
        """Return what `side` may know, which is what its player is handed."""

    def copy(self) -> Self: ...


def game_module(game: str, module: str) -> Any:
    """Import one of a game's modules, given the game's name as a user typed it."""
    if game.lower() not in GAMES:
        raise BadInput(f"unknown game {excerpt(game)}: choose from {', '.join(GAMES)}")
    return importlib.import_module(f"outflank.{game.lower()}.{module}")


def roster(game: str) -> Roster[Any]:
    """Return the players of a game."""
    return game_module(game, "roster").ROSTER
