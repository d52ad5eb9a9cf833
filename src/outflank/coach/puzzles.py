"""Puzzles that I have not tried, and my running score at them."""

from typing import NamedTuple

from outflank.coach.exercise import Exercise
from outflank.coach.games.adapter import adapter
from outflank.core.game import game_spec
from outflank.core.search import Control
from outflank.store import Library
from outflank.store.progress import Card

_TRIED = "puzzles"
"""A deck whose cards have no schedule, since none comes back."""


class Score(NamedTuple):
    solved: int = 0
    tried: int = 0
    streak: int = 0
    """How many in a row have been solved."""

    def then(self, later: "Score") -> "Score":
        """Return the score after some more puzzles."""
        streak = later.streak + self.streak * (later.streak == later.tried)
        return Score(self.solved + later.solved, self.tried + later.tried, streak)


RIGHT, WRONG = Score(1, 1, 1), Score(0, 1, 0)


def new_puzzle(
    library: Library, game: str, kind: int | str | None = None, control: Control | None = None
) -> Exercise | None:
    """Set one of so many empty squares, or of a theme. Return None if that is cancelled."""
    return adapter(game).new_puzzle(kind, library.progress.cards(game, _TRIED), control)


def note_tried(library: Library, game: str, puzzle: Exercise) -> None:
    """Keep a puzzle from being set again while there are others."""
    library.progress.change_card(game, _TRIED, puzzle.key, lambda _: Card(None, {}))


def score(library: Library, game: str) -> Score:
    """Return it."""
    return Score(*library.progress.setting(_setting(game)) or ())


def add_to_score(library: Library, game: str, more: Score) -> Score:
    """Count some puzzles, and return the new score."""
    return library.progress.change_setting(_setting(game), lambda it: Score(*it or ()).then(more))


def reset_score(library: Library, game: str) -> None:
    """Start from nothing."""
    library.progress.change_setting(_setting(game), lambda _: Score())


def _setting(game: str) -> str:
    return f"{game_spec(game).name} puzzle score"
