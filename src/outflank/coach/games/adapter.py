"""One kind of game, as the coach sees it."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from outflank.coach.exercise import Exercise
from outflank.core.game import game_spec
from outflank.core.record import GameRecord
from outflank.core.review import Verdict
from outflank.core.search import Control

PHASES = "Opening", "Midgame", "Endgame"


class Level(NamedTuple):
    """A bot that can be suggested."""

    spec: str
    title: str


class Adapter(ABC):
    """The module named after a game has one, as `ADAPTER`.

    A `game` here is a `Board` or a `Game`, and a `view` is what its side to move may know.
    """

    levels: ClassVar[tuple[Level, ...]]
    """The weakest first."""
    first_level: ClassVar[int]
    """The index of the one for a newcomer."""
    unit: ClassVar[str]
    """What a loss is shown in, once it is multiplied by `scale`."""
    scale: ClassVar[int]
    openings_title: ClassVar[str]

    def amount(self, loss: float) -> str:
        """Put a loss into words."""
        return f"{round(loss * self.scale, 1):g} {self.unit}"

    @abstractmethod
    def level_of(self, spec: str) -> int | None:
        """Return the index of the level that a bot is, if it is one."""

    # Positions

    @abstractmethod
    def key(self, view: Any) -> str:
        """Name a position, the same under any symmetry."""

    @abstractmethod
    def move_key(self, view: Any, move: Any) -> str:
        """Name a move, the same under any symmetry."""

    @abstractmethod
    def legal(self, view: Any, move: str) -> Any:
        """Return the move that a text spells, or raise `IllegalMove`."""

    @abstractmethod
    def after(self, game: Any, move: Any) -> Any:
        """Return a copy of a game, with a move of its record played."""

    # Reports

    def can_review(self, record: GameRecord[Any, Any]) -> bool:
        """Tell whether enough is known of a finished game."""
        return True

    @abstractmethod
    def is_set_up(self, record: GameRecord[Any, Any]) -> bool:
        """Tell whether a game starts from some other position than the usual."""

    @abstractmethod
    def phases(self, game: Any) -> list[int]:
        """Return the index in `PHASES` of each of a game's moves."""

    @abstractmethod
    def opening(self, record: GameRecord[Any, Any], side: int) -> str:
        """Name the way in which a side began."""

    @abstractmethod
    def habit(self, view: Any, verdict: Verdict[Any]) -> str | None:
        """Name what most plainly sets a mistake apart from the better move, if anything does."""

    # Exercises

    @abstractmethod
    def scores(self, view: Any, move: Any, control: Control | None) -> dict[Any, float]:
        """Score at least the best move and this one, in the unit of a review."""

    @abstractmethod
    def is_as_good(self, score: float, best: float) -> bool:
        """Tell whether a drill should take a move in place of the best."""

    @abstractmethod
    def puzzle(self, position: str, control: Control | None = None) -> Exercise:
        """Return the puzzle that a position is, or raise `BadInput`."""

    @abstractmethod
    def new_puzzle(
        self, kind: int | str | None, tried: Container[str], control: Control | None
    ) -> Exercise | None:
        """Return a puzzle of a size or theme, if possible with a key that is not in `tried`."""

    @abstractmethod
    def missed_wins(
        self, record: GameRecord[Any, Any], plies: Sequence[int], control: Control | None
    ) -> Iterator[Exercise]:
        """Yield the puzzles that some of a game's moves failed, the latest first."""


def adapter(game: str) -> Adapter:
    """Return the adapter for a game's name."""
    return importlib.import_module(f"{__package__}.{game_spec(game).name}").ADAPTER
