"""What every player is: a dataclass whose fields are its options, with a method that chooses."""

import dataclasses
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from types import NoneType
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, get_args, get_type_hints

from outflank.core.arguments import KIND_NAMES
from outflank.core.concurrency.monitor import Monitor
from outflank.core.digests import digest, file_digest
from outflank.core.errors import BadInput, excerpt
from outflank.core.search import NO_LIMIT, Choice, Control, Limit


class Unfinished(Protocol):
    """What a player needs of any position in order to keep to a clock."""

    @property
    def moves_to_go(self) -> int:
        """How many more moves the side to move should allow for."""


Position = TypeVar("Position", bound=Unfinished)
Move = TypeVar("Move")
_Value = TypeVar("_Value")

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_ACCEPTED: dict[type, Any] = {bool: bool, int: Integral, float: Real, str: str | PathLike}


def option(
    default: _Value, help: str, *, low: float | None = None, high: float | None = None
) -> _Value:
    """Declare a player's field as an option that specs may set, within `low` to `high`."""
    return field(default=default, metadata={"help": help, "low": low, "high": high})


@dataclass(frozen=True, slots=True)
class Option:
    """One option of a player, as the command line and the page describe it."""

    name: str
    kind: type
    """bool, int, float or str."""
    default: Any
    help: str
    low: float | None
    high: float | None

    def parse(self, text: str) -> Any:
        """Read the option's value from a spec."""
        try:
            return _TRUTH[text.lower()] if self.kind is bool else self.kind(text)
        except (KeyError, ValueError):
            wanted = KIND_NAMES[self.kind]
            raise BadInput(f"{self.name} must be {wanted}, got {excerpt(text)}") from None

    def checked(self, value: Any) -> Any:
        """Return a value as the option's own type, and refuse one outside its range."""
        if value is None:
            return None
        if not isinstance(value, _ACCEPTED[self.kind]):
            raise BadInput(f"{self.name} must be {KIND_NAMES[self.kind]}, got {excerpt(value)}")
        if self.low is not None and not value >= self.low:
            raise BadInput(f"{self.name} must be at least {self.low:,}, got {value}")
        if self.high is not None and not value <= self.high:
            raise BadInput(f"{self.name} must be at most {self.high:,}, got {value}")
        return self.kind(value)


@dataclass(kw_only=True, eq=False)
class Player(Monitor, ABC, Generic[Position, Move]):
    """An opponent. Threads that share one take turns, and a copy goes on with the same luck.

    A subclass is a dataclass too, and the first line of its docstring describes it to users.
    """

    example: ClassVar[str] = 'player("random")'
    name: ClassVar[str]
    """Its name in specs."""
    title: ClassVar[str]
    """Its name for people."""
    outside: ClassVar[bool] = False
    """Whether it runs a program or reads a file, which no web request may ask for."""
    fixed_level: ClassVar[bool] = False
    """Whether it keeps its own depth and mistakes, so that a limit only stops it sooner."""
    slow_to_compile: ClassVar[bool] = False
    """Whether a first run should get the other players ready before this one."""

    seed: int | None = option(None, "Fixes its random choices", low=0, high=2**64 - 1)

    def __init_subclass__(cls, **keywords: Any) -> None:
        for name in vars(cls).keys() & {"choose", "rank"}:
            setattr(cls, name, _on_the_clock(vars(cls)[name]))
        super().__init_subclass__(**keywords)

    def __post_init__(self) -> None:
        for each in self.options():
            setattr(self, each.name, each.checked(getattr(self, each.name)))
        self.rng = random.Random(self.seed)

    def __setattr__(self, name: str, value: object) -> None:
        """Let a changed option take effect, by dropping what was set up without it."""
        with self._lock:
            super().__setattr__(name, value)
            if name in self.__dataclass_fields__:
                for stale in self._cached():
                    del vars(self)[stale]

    @abstractmethod
    def choose(
        self, position: Position, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        """Pick a legal move. Raises `BadInput` when the game is over."""

    def rank(
        self, position: Position, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> list[Choice[Move]]:
        """Score as many of the legal moves as this player can, best first."""
        return [self.choose(position, limit, control)]

    def budget(self, position: Position, limit: Limit) -> Limit:
        """Set `time` to the most that this move may take of a clock.

        `choose` and `rank` get their limit through here, so a player need only keep to `time`.
        """
        return limit.share(position.moves_to_go)

    def own_limit(self) -> Limit:
        """Return what stops its search when no limit is given."""
        return NO_LIMIT

    def is_timed(self, limit: Limit) -> bool:
        """Tell whether a clock would stop its search, so that its moves might not repeat."""
        return bool(limit.clock or (limit or self.own_limit()).time)

    def files(self) -> Iterable[Path]:
        """List the files that decide its moves, other than outflank's own code."""
        return ()

    def fingerprint(self) -> str:
        """Return text that changes when its files do, wherever they lie."""
        return digest(sorted(file_digest(file) for file in self.files() if file.is_file()))

    def warm_up(self) -> None:
        """Compile or load what `choose` needs, so that the first move is as quick as the rest."""

    def close(self) -> None:
        """Release what the player holds, such as an outside program."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @classmethod
    def summary(cls) -> str:
        """Describe the player in a line."""
        return (cls.__doc__ or "").strip().partition("\n")[0]

    @classmethod
    def options(cls) -> list[Option]:
        """List the options that a spec may set."""
        hints = get_type_hints(cls)
        return [
            Option(each.name, _plain_type(hints[each.name]), each.default, **each.metadata)
            for each in dataclasses.fields(cls)
            if "help" in each.metadata
        ]


def _on_the_clock(search: Callable[..., _Value]) -> Callable[..., _Value]:
    @wraps(search)
    def budgeted(
        self: Player[Any, Any], position: Any, limit: Limit = NO_LIMIT, *rest: Any, **named: Any
    ) -> _Value:
        limit = self.budget(position, limit) if limit.clock else limit
        return search(self, position, limit, *rest, **named)

    return budgeted


def _plain_type(hint: Any) -> type:
    """Return `int` for `int` and for `int | None`."""
    return next(kind for kind in get_args(hint) or [hint] if kind is not NoneType)
