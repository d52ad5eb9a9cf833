"""What a review is in any game: a verdict on each move, beside the best one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from enum import IntEnum
from heapq import nlargest
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

Move = TypeVar("Move")


class Quality(IntEnum):
    """How hard a review looks. The values are stored, so they never change."""

    QUICK = 1
    """For a first look, and for reports on many games."""
    FULL = 2


@dataclass(frozen=True, slots=True)
class Verdict(ABC, Generic[Move]):
    """One move, beside the best one. Scores are for the mover, in its game's unit."""

    EVEN: ClassVar[float]
    """The score of a game that neither side is winning."""
    MISTAKE: ClassVar[float]
    """The least loss that is worth pointing out."""

    ply: int
    """How many moves came before it, passes included: `game.at(ply)` is where it was played."""
    number: int
    """Its place in the move list, from 1."""
    side: Any
    move: Move
    score: float
    best: Move
    best_score: float
    line: tuple[Move, ...]
    """How play should go, starting with `best`."""

    @property
    def loss(self) -> float:
        """What the move gave away."""
        return round(self.best_score - self.score, 3)

    @property
    def is_mistake(self) -> bool:
        return self.loss >= self.MISTAKE

    @property
    def changes_hands(self) -> bool:
        """Whether it is a mistake that let a lead slip, or turned a level game into a lost one."""
        return self.is_mistake and self.score <= self.EVEN <= self.best_score

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints, the page receives and the store keeps."""
        return {each.name: getattr(self, each.name) for each in fields(self)} | {
            "side": str(self.side),
            "move": str(self.move),
            "best": str(self.best),
            "line": list(map(str, self.line)),
            "loss": self.loss,
            "mistake": self.is_mistake,
            "changes_hands": self.changes_hands,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Undo `as_json`."""
        values = {each.name: data[each.name] for each in fields(cls)}
        values |= {
            "side": cls._read_side(data["side"]),
            "move": cls._read_move(data["move"]),
            "best": cls._read_move(data["best"]),
            "line": tuple(map(cls._read_move, data["line"])),
        }
        return cls(**values)

    @staticmethod
    @abstractmethod
    def _read_side(name: str) -> Any: ...

    @staticmethod
    @abstractmethod
    def _read_move(text: str) -> Move: ...


_Verdict = TypeVar("_Verdict", bound=Verdict[Any])


class Review(NamedTuple):
    """The verdicts on a game's main line, in the order of play. Passes and given moves get none."""

    quality: Quality
    verdicts: tuple[Any, ...]
    """Of the game's own kind of `Verdict`."""


def lost(verdicts: Iterable[Verdict[Any]]) -> tuple[float, float]:
    """Return what each side gave away in all: Black and White, or Red and Blue."""
    totals = [0.0, 0.0]
    for verdict in verdicts:
        totals[verdict.side] += verdict.loss
    return round(totals[0], 3), round(totals[1], 3)


def worst(verdicts: Iterable[_Verdict], count: int = 5) -> list[_Verdict]:
    """Return the costliest mistakes, the worst first."""
    mistakes = (verdict for verdict in verdicts if verdict.is_mistake)
    return nlargest(count, mistakes, key=lambda verdict: (verdict.loss, -verdict.ply))
