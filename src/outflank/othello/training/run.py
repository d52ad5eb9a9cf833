"""A training run: rounds of self-play, fitting, and a match against the round before.

Each batch of games and each round is saved when it is done, so a run resumes from its folder. The
result depends on the seed and the number of games, and not on how the work was shared or broken up.
"""

from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from outflank.core.concurrency.jobs import run_jobs
from outflank.core.files.arrays import read_array
from outflank.core.files.output import replacing
from outflank.core.training.folder import Layout
from outflank.core.training.run import Progress, Report, Run, damaged
from outflank.native.random import new_generator
from outflank.othello.champion import weights as weight_files
from outflank.othello.champion.book import Book
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.weights import Weights
from outflank.othello.training import fitting
from outflank.othello.training.book_building import grow
from outflank.othello.training.calibration import calibrate
from outflank.othello.training.match import play_match
from outflank.othello.training.selfplay import MOST_SAMPLES_A_GAME, Sample, Samples, play_games

_BATCH_GAMES = 2000
_GAMES_A_CALL = 10  # few, so that Ctrl-C does not wait
_EPOCHS = 3
_MOST_STEPS_A_GAME = 750


class Stage(NamedTuple):
    """How a round's games are played and labelled."""

    share: float
    """Of a full round's games."""
    depth: int
    solve_from: int
    td_lambda: float


# A network that knows little learns most from many quick games and their results. Later, deeper
# searches give the better labels. The last stage repeats.
_STAGES = (
    Stage(0.25, 1, 8, 1.0),
    Stage(0.5, 1, 10, 1.0),
    Stage(1, 2, 10, 0.97),
    Stage(1, 2, 10, 0.93),
    Stage(1, 2, 12, 0.9),
    Stage(1, 3, 12, 0.85),
    Stage(4, 2, 12, 0.7),
    Stage(4, 2, 12, 0.7),
    Stage(4, 2, 12, 0.7),
    Stage(4, 3, 13, 0.7),
    Stage(4, 3, 13, 0.7),
    Stage(2, 4, 15, 0.7),
)


@dataclass(frozen=True)
class OthelloReport(Report):
    """What a round achieved."""

    positions: int
    """How many it was fitted to."""
    error: float
    """The root-mean-square error on them, in discs."""
    score: float
    """Against the round before, from 0 to 1."""

    def __str__(self) -> str:
        return (
            f"Round {self.round}: error {self.error:.2f} discs on {self.positions:,} positions, "
            f"scores {self.score:.0%} against the round before"
        )


@dataclass(kw_only=True)
class OthelloRun(Run):
    """A run that ends by building a book with its last network."""

    layout = Layout(
        "run.txt", ("network.npz", "book.npz"), ("round-[0-9]*-*.np[yz]", "round-*-report.json")
    )
    report_type = OthelloReport

    seed: int
    games: int
    """In a full round."""
    book_size: int

    def settings(self) -> str:
        return f"--seed {self.seed} --games {self.games}"

    def finish(self, number: int, progress: Progress) -> None:
        """Build a book with a round's network, and write both under the names that they ship as."""
        self._drop_model(number - 1)
        network, draft = self.network(number), self.file(number, "book.npz")
        book = Book.load(draft) if draft.exists() else Book()
        for _ in grow(book, network, self.book_size, jobs=self.jobs, scheduler=self.scheduler):
            book.save(draft)
            progress("Building the book", len(book), self.book_size)
        weight_files.save(network, self.folder / "network.npz")
        book.save(self.folder / "book.npz")

    def network(self, number: int) -> Weights:
        """Return the network that a round produced. Round 0's knows nothing."""
        if number == 0:
            return fitting.quantise(self._model(0))
        return weight_files.load(self.file(number, "network.npz"))

    def play_round(self, number: int, progress: Progress) -> Report:
        self._drop_model(number - 2)
        previous = self.network(number - 1)
        self._play(number, previous, progress)

        # The older half of the rounds was played and labelled by much weaker networks.
        batches = [
            path for past in range(number // 2 + 1, number + 1) for path in self._batches(past)
        ]
        samples = np.concatenate(
            [read_array(it, damaged(it)) for it in batches], dtype=Sample.dtype
        )
        model, seed = self._model(number - 1), self._seed(number)
        errors, steps = [], min(_EPOCHS * len(samples), _MOST_STEPS_A_GAME * self.games)
        for error in fitting.fit(model, samples, steps, seed):
            errors.append(error)
            progress(f"Round {number}: fitting", len(errors), fitting.SLICES)

        progress(f"Round {number}: measuring", 0, 1)
        network, trials = fitting.quantise(model), max(20, min(self.games // 100, 400))
        calibrate(network, np.random.default_rng(seed).choice(samples, trials))
        weight_files.save(network, self.file(number, "network.npz"))
        weight_files.save(model, self.file(number, "model.npz"))
        error = round(float(np.mean(errors[-20:])), 3)
        return OthelloReport(
            number, len(samples), error, play_match(network, previous, trials, seed)
        )

    def _play(self, number: int, network: Weights, progress: Progress) -> None:
        batches = self._batches(number)
        tasks = {
            (self._seed(number, index), games): path
            for index, (path, games) in enumerate(batches.items(), 1)
            if not path.exists()
        }
        work = partial(_play_batch, network, _stage(number))
        with closing(run_jobs(work, tasks, jobs=self.jobs, scheduler=self.scheduler)) as results:
            for done, (task, samples) in enumerate(results, len(batches) - len(tasks) + 1):
                with replacing(tasks[task]) as file:
                    np.save(file, samples)
                progress(f"Round {number}: playing", done, len(batches))

    def _batches(self, number: int) -> dict[Path, int]:
        """Return the file and the number of games of each of a round's batches."""
        games = max(1, round(self.games * _stage(number).share))
        return {
            self.file(number, f"games-{first}.npy"): min(_BATCH_GAMES, games - first)
            for first in range(0, games, _BATCH_GAMES)
        }

    def _model(self, number: int) -> Weights:
        if number == 0:
            return fitting.new_model(np.random.default_rng(self.seed))
        if (path := self.file(number, "model.npy")).exists():  # format 1: the bare struct
            fields = read_array(path, damaged(path))
            arrays = {name: fields[name][0] for name in fields.dtype.names or ()}
            return weight_files.from_arrays(arrays, fitting.Model)
        return weight_files.load(self.file(number, "model.npz"), fitting.Model)

    def _drop_model(self, number: int) -> None:
        """Free the room of a model that no round will go on from."""
        for name in ("model.npz", "model.npy"):
            self.file(number, name).unlink(missing_ok=True)

    def _seed(self, number: int, batch: int = 0) -> int:
        return int(np.random.SeedSequence([self.seed, number, batch]).generate_state(1)[0])


def _stage(number: int) -> Stage:
    return _STAGES[min(number, len(_STAGES)) - 1]


def _play_batch(network: Weights, stage: Stage, task: tuple[int, int]) -> Samples:
    seed, games = task
    engine, generator = Engine(network), new_generator(seed)
    worker = engine.ready_worker(MEGABYTE)
    samples, count = Sample.array(games * MOST_SAMPLES_A_GAME), 0
    for played in range(0, games, _GAMES_A_CALL):
        now = min(_GAMES_A_CALL, games - played)
        count += play_games(
            worker,
            generator,
            now,
            stage.depth,
            stage.solve_from,
            stage.td_lambda,
            samples[count:],
        )
    return samples[:count]
