"""A training run: in each round, replicas learn side by side and are then averaged."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from pathlib import Path

import numpy as np

from outflank.core.concurrency.jobs import run_jobs
from outflank.core.digests import file_digest
from outflank.core.files.arrays import reading_arrays, write_arrays
from outflank.core.training.folder import Layout
from outflank.core.training.run import Progress, Report, Run, damaged
from outflank.native.types import F32s
from outflank.stratego.engine.weights import FORMAT, SHIPPED, Weights, upgraded
from outflank.stratego.setup import Setup
from outflank.stratego.training.gradients import Metrics
from outflank.stratego.training.mixture_fitting import fit_mixture
from outflank.stratego.training.replica import Job, Replica, train_replica
from outflank.stratego.training.setups import habits_of, is_for_games

_CHECKPOINT = "student.npz"


@dataclass(frozen=True)
class StrategoReport(Report):
    """How a round went."""

    games: int
    moves: float
    """In an average game."""
    score: float | None
    """The learner's, against the league's other players."""
    log_loss: float | None
    """Of its belief, in nats."""

    def __str__(self) -> str:
        parts = [f"Round {self.round}: {self.games:,} games of {self.moves:.0f} moves"]
        if self.score is not None:
            parts.append(f"scores {self.score:.0%} against the league")
        if self.log_loss is not None:
            parts.append(f"log loss {self.log_loss:.3f}")
        return ", ".join(parts)


@dataclass(kw_only=True)
class StrategoRun(Run):
    """A run whose `weights.npz` is always the result of its latest round."""

    layout = Layout("course.json", (SHIPPED.name,), (_CHECKPOINT, "round-*-report.json"))
    report_type = StrategoReport

    seed: int
    games: int
    """For each replica in each round."""
    replicas: int
    human: Sequence[Setup] = ()
    """Armies that people made, to learn habits from and for the league to play with."""
    start: Path | None = None
    """A file of weights to go on from, in place of the handcrafted ones."""
    rate: float = 1.0
    """What the size of every step is multiplied by."""

    def settings(self) -> str:
        armies = zlib.crc32("".join(map(str, self.human)).encode())
        settings: dict[str, object] = {"rounds": self.rounds, "games": self.games}
        settings |= {"students": self.replicas, "seed": self.seed, "setups": armies}
        if self.start and self._start:  # a file that holds no weights is refused here
            settings["from"] = file_digest(self.start)[:16]
        if self.rate != 1:
            settings["rate"] = self.rate
        return json.dumps(settings)

    def rounds_done(self) -> int:
        return self._checkpoint()[1]

    def play_round(self, number: int, progress: Progress) -> Report:
        progress("Training", number - 1, self.rounds)
        replica, metrics = self._play(self._checkpoint()[0], number)
        result = replace(replica.weights, mixture=self._mixture, habits=self._habits)
        result.save(self.folder / SHIPPED.name)
        checkpoint = replica.as_arrays() | {"round": np.array(number)}
        write_arrays(self.folder / _CHECKPOINT, FORMAT, checkpoint)
        score = metrics.points / metrics.contests if metrics.contests else None
        log_loss = metrics.log_loss / metrics.reads if metrics.reads else None
        return StrategoReport(number, metrics.games, metrics.moves / metrics.games, score, log_loss)

    def _play(self, replica: Replica, number: int) -> tuple[Replica, Metrics]:
        done, human = (number - 1) / self.rounds, list(filter(is_for_games, self.human))
        weights = replace(replica.weights, mixture=self._league_mixture, habits=self._habits)
        replica = replace(replica, weights=weights)
        tasks = [
            Job(replica, human, self.games, done, (self.seed, number, copy), self.rate)
            for copy in range(self.replicas)
        ]
        jobs = min(self.jobs, self.replicas)
        finished = run_jobs(train_replica, tasks, jobs=jobs, scheduler=self.scheduler)
        results = [result for _, result in sorted(finished, key=lambda pair: pair[0].seed)]
        replicas, metrics = zip(*results, strict=True)
        return Replica.mean(replicas), reduce(Metrics.plus, metrics)

    @cached_property
    def _start(self) -> Weights | None:
        return Weights.load(self.start) if self.start else None

    @cached_property
    def _habits(self) -> F32s:
        return habits_of(self.human, self._start.habits if self._start else None, self.seed)

    @cached_property
    def _league_mixture(self) -> F32s:
        """A setup mixture of the armies that the league does not play with.

        A belief that met only the armies that its mixture was fitted to would trust it too far.
        """
        return self._mixture_of([setup for setup in self.human if not is_for_games(setup)])

    @cached_property
    def _mixture(self) -> F32s:
        """The mixture of all the armies, for the result."""
        return self._mixture_of([setup for setup in self.human if setup.army == "classic"])

    def _mixture_of(self, setups: Sequence[Setup]) -> F32s:
        return self._start.mixture if self._start and not setups else fit_mixture(setups, self.seed)

    def _checkpoint(self) -> tuple[Replica, int]:
        """Return the replica that the latest round left, and that round's number."""
        if not (path := self.folder / _CHECKPOINT).exists():
            return Replica.of(self._start) if self._start else Replica.new(self.seed), 0
        with reading_arrays(path, damaged(path)) as stored:
            return Replica.from_arrays(upgraded(stored)), int(stored["round"])
