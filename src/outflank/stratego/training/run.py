"""A training run: in each round, replicas learn side by side and are then averaged."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from outflank.core.concurrency.jobs import run_jobs
from outflank.core.files.arrays import reading_arrays, write_arrays
from outflank.core.training.folder import Layout
from outflank.core.training.run import Progress, Report, Run, damaged
from outflank.native.types import F32s
from outflank.stratego.engine.weights import FORMAT, SHIPPED, upgraded
from outflank.stratego.setup import Setup
from outflank.stratego.training.gradients import Metrics
from outflank.stratego.training.league import is_for_games
from outflank.stratego.training.mixture_fitting import fit_mixture
from outflank.stratego.training.replica import Job, Replica, train_replica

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
    """Armies that people made, for the league to play with as well as its own."""

    def settings(self) -> str:
        sizes = {"rounds": self.rounds, "games": self.games, "students": self.replicas}
        armies = zlib.crc32("".join(map(str, self.human)).encode())
        return json.dumps(sizes | {"seed": self.seed, "setups": armies})

    def rounds_done(self) -> int:
        return self._checkpoint()[1]

    def play_round(self, number: int, progress: Progress) -> Report:
        progress("Training", number - 1, self.rounds)
        replica, metrics = self._play(self._checkpoint()[0], number)
        replace(replica.weights, mixture=self._mixture).save(self.folder / SHIPPED.name)
        checkpoint = replica.as_arrays() | {"round": np.array(number)}
        write_arrays(self.folder / _CHECKPOINT, FORMAT, checkpoint)
        score = metrics.points / metrics.contests if metrics.contests else None
        log_loss = metrics.log_loss / metrics.reads if metrics.reads else None
        return StrategoReport(number, metrics.games, metrics.moves / metrics.games, score, log_loss)

    def _play(self, replica: Replica, number: int) -> tuple[Replica, Metrics]:
        done, (human, mixture) = (number - 1) / self.rounds, self._for_league
        replica = replace(replica, weights=replace(replica.weights, mixture=mixture))
        tasks = [
            Job(replica, human, self.games, done, (self.seed, number, copy))
            for copy in range(self.replicas)
        ]
        jobs = min(self.jobs, self.replicas)
        finished = run_jobs(train_replica, tasks, jobs=jobs, scheduler=self.scheduler)
        results = [result for _, result in sorted(finished, key=lambda pair: pair[0].seed)]
        replicas, metrics = zip(*results, strict=True)
        return Replica.mean(replicas), reduce(Metrics.plus, metrics)

    @cached_property
    def _for_league(self) -> tuple[list[Setup], F32s]:
        """The league's human armies, and a setup mixture of the rest.

        A belief that met only the armies that its mixture was fitted to would trust it too far.
        """
        others = [setup for setup in self.human if not is_for_games(setup)]
        return list(filter(is_for_games, self.human)), fit_mixture(others, self.seed)

    @cached_property
    def _mixture(self) -> F32s:
        """The mixture of all the armies, for the result."""
        return fit_mixture(self.human, self.seed)

    def _checkpoint(self) -> tuple[Replica, int]:
        """Return the replica that the latest round left, and that round's number."""
        if not (path := self.folder / _CHECKPOINT).exists():
            return Replica.new(self.seed), 0
        with reading_arrays(path, damaged(path)) as stored:
            return Replica.from_arrays(upgraded(stored)), int(stored["round"])
