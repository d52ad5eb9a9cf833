"""A whole training run, in steps that are each saved, so that it resumes where it stopped."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import TypeVar

from outflank.core.errors import BadInput
from outflank.core.files.output import replacing
from outflank.core.jobs import run_jobs
from outflank.stratego import formats
from outflank.stratego.engine.weights import Weights
from outflank.stratego.training import evidence, league, tuning
from outflank.stratego.training.customs import Customs

Task = TypeVar("Task", league.Fixture, tuning.Trial)
Result = TypeVar("Result")

BATCH = 50
"""Games or trials between two saves."""


@dataclass(frozen=True)
class Course:
    """What a run does. The same course gives the same weights, on any number of processes."""

    cycles: int = 1
    """Each plays a league, fits the belief to it, and then tunes."""
    games: int = 500
    """In each league."""
    trials: int = 300
    """In each tuning; a trial is two games."""
    nodes: int = 500
    """For each move."""
    seed: int = 0

    @property
    def steps(self) -> int:
        return self.cycles * (len(_batches(self.games)) + 1 + len(_batches(self.trials)))


@dataclass
class Run:
    """A course being followed in a folder, whose `weights.npz` is always the latest result."""

    course: Course
    folder: Path
    customs: Customs = field(default_factory=Customs.load)
    jobs: int = 1
    scheduler: str | None = None

    def steps(self) -> Iterator[str]:
        """Take each step that is not yet saved, and yield a description after every one."""
        self._claim_folder()
        weights = Weights.untrained()
        for cycle in range(1, self.course.cycles + 1):
            for batch in _batches(self.course.games):
                self._play_league(f"league-{cycle}-{batch.start:06}.txt", weights, len(batch))
                yield f"Cycle {cycle}: league game {batch.stop:,}"
            weights = self._saved(f"belief-{cycle}.npz", self._fit, weights, cycle)
            yield f"Cycle {cycle}: belief fitted"
            for batch in _batches(self.course.trials):
                name = f"terms-{cycle}-{batch.start:06}.npz"
                weights = self._saved(name, self._tune, weights, cycle, batch)
                yield f"Cycle {cycle}: trial {batch.stop:,}"

    def _claim_folder(self) -> None:
        wanted = asdict(self.course) | {"customs": int(self.customs.counts.sum())}
        path = self.folder / "course.json"
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.folder / "customs.npz") as file:
                self.customs.save(file)
            with replacing(path) as file:
                file.write(json.dumps(wanted).encode())
        elif (found := path.read_text(encoding="utf-8")) != json.dumps(wanted):
            raise BadInput(f"{self.folder} holds a run with other settings: {found}")

    def _saved(self, name: str, step: Callable[..., Weights], *arguments: object) -> Weights:
        """Return a step's result, taking the step only if it has not been saved."""
        if not (path := self.folder / name).exists():
            weights = step(*arguments)
            for target in (self.folder / "weights.npz", path):
                with replacing(target) as file:
                    weights.save(file)
        return Weights.load(path)

    def _in_order(self, work: Callable[[Task], Result], tasks: list[Task]) -> list[Result]:
        done = run_jobs(work, tasks, jobs=self.jobs, scheduler=self.scheduler)
        return [result for _, result in sorted(done, key=lambda pair: pair[0].seed)]

    def _play_league(self, name: str, weights: Weights, count: int) -> None:
        if (path := self.folder / name).exists():
            return
        rng = Random(f"{self.course.seed} {name}")
        armies = iter(lambda: league.draw_army(rng, self.customs), None)
        fixtures = [
            league.Fixture(weights, setups, rng.getrandbits(63), self.course.nodes // 3 + 1)
            for setups in islice(zip(armies, armies, strict=True), count)
        ]
        games = self._in_order(league.play_fixture, fixtures)
        formats.write(map(formats.Record.from_game, games), path, "line")

    def _fit(self, weights: Weights, cycle: int) -> Weights:
        files = sorted(self.folder.glob("league-*.txt"))
        games = [record.game() for path in files for record in formats.read(path)]
        fitted = evidence.fit(games, weights.evidence, self.course.seed + cycle)
        return replace(weights, evidence=fitted)

    def _tune(self, weights: Weights, cycle: int, batch: range) -> Weights:
        rng = Random(f"{self.course.seed} {cycle} {batch.start}")
        trials = [tuning.Trial(weights, rng.getrandbits(63), self.course.nodes) for _ in batch]
        progress = (cycle - 1 + batch.start / self.course.trials) / self.course.cycles
        return tuning.improve(weights, self._in_order(tuning.run_trial, trials), 1.5 - progress)


def _batches(count: int) -> list[range]:
    return [range(start, min(start + BATCH, count)) for start in range(0, count, BATCH)]
