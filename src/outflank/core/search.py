"""The vocabulary of a search: when it stops, how it is watched, and what it returns."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass, replace
from numbers import Integral, Real
from typing import Any, ClassVar, Generic, TypeVar

from outflank.core.arguments import checked
from outflank.core.errors import BadInput

Move = TypeVar("Move")

MAX_SECONDS = 7 * 24 * 3600
MAX_DEPTH = 128
MAX_NODES = 10**15
_SHORTEST_SECONDS = 0.001
_CLOCK_USED = 0.9  # the rest covers stopping, answering and the other program's delays

REPORTING = ContextVar("reporting", default=False)
"""Whether this thread is inside a `Control`'s listener."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Limit:
    """When a search stops: at the first bound it reaches. With none, a player uses its own."""

    example: ClassVar[str] = "Limit(time=0.1)"

    time: float | None = None
    """Seconds."""
    depth: int | None = None
    """Plies."""
    nodes: int | None = None
    """Positions. With one thread and a fixed seed, gives the same move every run."""
    clock: float | None = None
    """Seconds left for the rest of the game, which the player shares out among its moves."""
    increment: float | None = None
    """Seconds added to `clock` after each move."""

    def __post_init__(self) -> None:
        if self.increment == 0:
            object.__setattr__(self, "increment", None)
        if self.increment is not None and self.clock is None:
            raise BadInput("an increment needs a clock")
        for name, value, kind, most in (
            ("time", self.time, Real, MAX_SECONDS),
            ("depth", self.depth, Integral, MAX_DEPTH),
            ("nodes", self.nodes, Integral, MAX_NODES),
            ("clock", self.clock, Real, MAX_SECONDS),
            ("increment", self.increment, Real, MAX_SECONDS),
        ):
            if value is None:
                continue
            if not isinstance(value, kind):
                wanted = "a number" if kind is Real else "a whole number"
                raise BadInput(f"{name} must be {wanted}, got {value!r}")
            if not value > 0:
                raise BadInput(f"{name} must be positive, got {value}")
            if value > most:
                raise BadInput(f"{name} must be at most {most:,}, got {value}")
            # NumPy's numbers become Python's, which JSON can write.
            object.__setattr__(self, name, float(value) if kind is Real else int(value))

    def __bool__(self) -> bool:
        """Tell whether any bound is set."""
        return bool(self.time or self.depth or self.nodes or self.clock)

    def __repr__(self) -> str:
        return f"Limit({', '.join(f'{name}={it}' for name, it in self.as_json().items())})"

    def as_json(self) -> dict[str, float | None]:
        """Return the bounds by name, with the clock only if there is one."""
        return {
            name: value
            for name, value in asdict(self).items()
            if self.clock or name not in ("clock", "increment")
        }

    def with_clock(self, seconds: float) -> "Limit":
        """Return this limit with so much left on the clock, even if that has already run out."""
        return replace(self, clock=min(max(seconds, _SHORTEST_SECONDS), MAX_SECONDS))

    def share(self, moves_to_go: float) -> "Limit":
        """Tighten `time` to an even share of the clock, if that must last for so many moves."""
        if self.clock is None:
            return self
        even = self.clock / moves_to_go + min(self.increment or 0, self.clock / 2)
        seconds = max(_CLOCK_USED * min(even, self.clock), _SHORTEST_SECONDS)
        return replace(self, time=min(seconds, self.time or seconds))


NO_LIMIT = Limit()


@dataclass(frozen=True, slots=True)
class Choice(Generic[Move]):
    """A move, and what the search that chose it found."""

    move: Move
    score: float | None = None
    """For the side to move, in the player's own unit. None from a player that has no opinion."""
    nodes: int = 0
    depth: int = 0
    pv: tuple[Move, ...] = ()
    """The line that the player expects, starting with `move`."""
    exact: bool = False
    """Whether `score` is the proven result of perfect play."""
    seconds: float = 0.0
    win: float | None = None
    """The mover's expected score from its own view: 0 to 1, with a draw as half. Or None."""

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints and the page receives."""
        return {
            "move": str(self.move),
            "score": self.score,
            "win": self.win,
            "exact": self.exact,
            "depth": self.depth,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "pv": [str(move) for move in self.pv],
        }


class Control:
    """A handle on running searches: hear their progress, and cancel them from any thread.

    A cancelled search returns promptly with the best that it has, which may be little.
    """

    example: ClassVar[str] = "Control(on_report)"

    @checked
    def __init__(self, on_report: Callable[[Choice[Any]], object] | None = None) -> None:
        self.cancelled = False
        self._on_report = on_report
        self._stoppers: list[Callable[[], object]] = []
        self._lock = threading.Lock()

    def report(self, choice: Choice[Any]) -> None:
        """Pass on an interim result. It replaces earlier ones for the same move."""
        if self._on_report is not None:
            token = REPORTING.set(True)
            try:
                self._on_report(choice)
            finally:
                REPORTING.reset(token)

    def cancel(self) -> None:
        """Stop the searches that are running under this control, and any that start later."""
        with self._lock:
            self.cancelled = True
            for stop in self._stoppers:
                stop()

    @contextmanager
    def on_cancel(self, stop: Callable[[], object]) -> Iterator[None]:
        """Have `stop` called if the control is, or gets, cancelled inside the block."""
        with self._lock:
            self._stoppers.append(stop)
            if self.cancelled:
                stop()
        try:
            yield
        finally:
            with self._lock:
                self._stoppers.remove(stop)
