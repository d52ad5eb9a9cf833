"""Benchmarks, a module for each suite.

A suite's module has a docstring and `run(settings: Settings) -> Iterator[Figure]`, and imports
its engines inside that function.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter

__all__ = ["Figure", "Settings", "best_time"]


@dataclass(frozen=True, slots=True)
class Settings:
    """Where a suite finds what does not ship with outflank. It leaves out what is absent."""

    peers: Mapping[str, str] = field(default_factory=dict)
    """The path or spec of each outside program, from `--peer NAME=VALUE`."""
    data: Path = Path(os.environ.get("OUTFLANK_TEST_DATA", "../shared/data"))
    """Public games and positions."""
    minutes: float = 1.0
    """How long a suite that measures endurance goes on."""


@dataclass(frozen=True, slots=True)
class Figure:
    """One measurement, and a peer's from the same run where there is one."""

    name: str
    value: float
    unit: str
    peer: str | None = None
    peer_value: float | None = None

    @property
    def ratio(self) -> float | None:
        """How many times better than the peer: more of a rate, or less of anything else."""
        if not self.peer_value or not self.value:
            return None
        ratio = self.value / self.peer_value
        return ratio if self.unit.endswith("/s") else 1 / ratio


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """Return the seconds of the quickest of a few runs."""

    def once() -> float:
        start = perf_counter()
        work()
        return perf_counter() - start

    return min(once() for _ in range(repeats))
