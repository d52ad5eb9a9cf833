"""My running score at a game's puzzles."""

from typing import NamedTuple

from outflank.core.game import game_spec
from outflank.store import Library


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
