"""A position with a right move in it: a puzzle or a drill, of either game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from outflank.core.errors import IllegalMove
from outflank.core.search import Control

_QUOTED_MOVES = 12


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What became of an attempt. Until it is over, only `played` is filled in."""

    right: bool | None
    """None while there are more moves to make."""
    text: str = ""
    best: tuple[str, ...] = ()
    """The first moves that are right."""
    line: tuple[str, ...] = ()
    """How play should go."""
    scores: Mapping[str, float] = field(default_factory=dict)
    played: Sequence[Any] = ()
    """In a puzzle of several moves, the position after each move made and each reply."""
    solution: Sequence[Any] = ()
    """And after each move of `line`."""


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """Nothing that it shows depends on its answer."""

    position: Any
    """A `Board`, or the `View` of the side to move."""
    key: str
    """The same wherever and however this position is reached."""
    task: str
    text: str
    written: str = ""
    """Of a puzzle: its position, as the game's `as_puzzle` reads it."""
    source: int | None = None
    """The game or study that it comes from."""
    path: tuple[Any, ...] = field(default=(), repr=False)
    """The moves that lead to it there."""

    def answer(self, moves: str | Sequence[str] = (), control: Control | None = None) -> Answer:
        """Judge the moves made so far, or raise `IllegalMove`. With none, give up."""
        return self._judge(moves.split() if isinstance(moves, str) else list(moves), control)

    @abstractmethod
    def _judge(self, moves: list[str], control: Control | None) -> Answer: ...


def only(moves: list[str]) -> str | None:
    """Return the move of an attempt at an exercise that takes one."""
    if len(moves) > 1:
        raise IllegalMove(f"this takes one move, got {len(moves)}")
    return moves[0] if moves else None


def after(moves: Sequence[Any]) -> str:
    """Say where in a game a position is."""
    recent = " ".join(map(str, moves[-_QUOTED_MOVES:]))
    return f"after {'… ' * (len(moves) > _QUOTED_MOVES)}{recent}" if moves else "at the start"
