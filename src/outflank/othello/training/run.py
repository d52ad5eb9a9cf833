"""A training run: rounds of self-play, fitting, and a match that decides which network goes on.

Each batch of games and each round is saved when it is done, so a run resumes from its folder. The
result depends on its settings, and not on how the work was shared or broken up.
"""

import zlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from outflank.core.concurrency.jobs import run_jobs
from outflank.core.errors import BadInput
from outflank.core.files.arrays import read_array
from outflank.core.files.output import replacing
from outflank.core.training.folder import Layout
from outflank.core.training.run import Progress, Report, Run, damaged
from outflank.othello.champion import weights as weight_files
from outflank.othello.champion.book import Book
from outflank.othello.champion.weights import Weights
from outflank.othello.training import fitting
from outflank.othello.training.book_building import grow
from outflank.othello.training.calibration import calibrate
from outflank.othello.training.selfplay import Labelling, Sample, Samples, play_batch
from outflank.othello.training.starts import Starts, draw_starts, read_starts
from outflank.othello.training.validation import evaluation_error, play_match

_BATCH_GAMES = 2000
_PASSES = 3
"""How often a position is fitted to, over all the rounds that use it."""
_ROUNDS_FITTED = 4
"""In a run that starts from a trained network."""
_LATE = 9
"""Empties. With so few a search solves, and seldom evaluates."""


class Stage(NamedTuple):
    """How a round's games are played and labelled."""

    share: float
    """Of a full round's games."""
    labelling: Labelling
    thinning: int = 1
    """One in this many of the positions that are `_LATE` is fitted to."""


class Batch(NamedTuple):
    """Some games that are played as one job, and saved in one file."""

    path: Path
    games: int
    seed: int


# A network that knows little learns most from many quick games and their results. Later, deeper
# searches give the better labels. The last stage repeats.
_STAGES = (
    Stage(0.25, Labelling(1, 8, 1.0)),
    Stage(0.5, Labelling(1, 10, 1.0)),
    Stage(1, Labelling(2, 10, 0.97)),
    Stage(1, Labelling(2, 10, 0.93)),
    Stage(1, Labelling(2, 12, 0.9)),
    Stage(1, Labelling(3, 12, 0.85)),
    Stage(4, Labelling(2, 12, 0.7)),
    Stage(4, Labelling(2, 12, 0.7)),
    Stage(4, Labelling(2, 12, 0.7)),
    Stage(4, Labelling(3, 13, 0.7)),
    Stage(4, Labelling(3, 13, 0.7)),
    Stage(2, Labelling(4, 15, 0.7)),
)
_GOING_ON = Stage(1, Labelling(4, 12, 0.7), thinning=8)
"""Every round of a run that starts from a trained network."""


@dataclass(frozen=True)
class OthelloReport(Report):
    """What a round achieved."""

    positions: int
    """How many it was fitted to."""
    error: float
    """The root-mean-square error on them, in discs."""
    score: float
    """Against the best network so far, from 0 to 1."""
    held_out_error: float | None = None
    """The error on games that it was not fitted to. Version 0.1 did not measure it."""
    kept: bool = True
    """Whether its network took the place of the best so far."""

    def __str__(self) -> str:
        held_out = "" if self.held_out_error is None else f" and {self.held_out_error:.2f} held out"
        return (
            f"Round {self.round}: error {self.error:.2f} discs on {self.positions:,} positions"
            f"{held_out}, scores {self.score:.0%} against the best so far: "
            + ("kept" if self.kept else "not kept")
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
    origin: Path | None = None
    """The network to go on from. Without one, the run starts from nothing."""
    starts: Sequence[Path] = ()
    """Files of games, from whose positions most of the self-play starts."""
    depth: int | None = None
    solve_from: int | None = None
    """Like `depth`, it replaces that of every stage."""

    def __post_init__(self) -> None:
        for number in range(1, self.rounds + 1):
            depth, solve_from, _ = self._stage(number).labelling
            if depth > solve_from:
                raise BadInput(
                    f"round {number} would search {depth} plies deep but solve only from "
                    f"{solve_from} empties: --solve-from must be at least --depth"
                )

    def settings(self) -> str:
        """Return the options, with a checksum in place of files, which may move."""
        options = {
            "seed": self.seed,
            "games": self.games,
            "depth": self.depth,
            "solve-from": self.solve_from,
            "from": f"{zlib.crc32(self.network(0).tobytes()):08x}" if self.origin else None,
            "starts": f"{zlib.crc32(self._starts.tobytes()):08x}" if self.starts else None,
        }
        return " ".join(f"--{name} {it}" for name, it in options.items() if it is not None)

    def finish(self, number: int, progress: Progress) -> None:
        """Build a book with a round's network, and write both under the names that they ship as."""
        self._drop_model(number - 1)
        network, draft = self.network(number), self.file(number, "book.npz")
        book = begun = Book.load(draft) if draft.exists() else Book()
        for book in grow(begun, network, self.book_size, jobs=self.jobs, scheduler=self.scheduler):
            book.save(draft)
            progress("Building the book", len(book), self.book_size)
        weight_files.save(network, self.folder / "network.npz")
        book.save(self.folder / "book.npz")

    def network(self, number: int) -> Weights:
        """Return the best network up to a round. Round 0's is the one that the run starts from."""
        if number > 0:
            return weight_files.load(self.file(number, "network.npz"))
        return weight_files.load(self.origin) if self.origin else fitting.quantise(self._model(0))

    def play_round(self, number: int, progress: Progress) -> Report:
        self._drop_model(number - 2)
        best = self.network(number - 1)
        self._play(number, best, progress)

        samples, added = self._samples(number)
        model, seed = self._model(number - 1), self._seed(number)
        errors = []
        for error in fitting.fit(model, samples, _PASSES * added, seed):
            errors.append(error)
            progress(f"Round {number}: fitting", len(errors), fitting.SLICES)

        progress(f"Round {number}: measuring", 0, 1)
        network, trials = fitting.quantise(model), max(20, min(self.games // 100, 2000))
        calibrate(network, np.random.default_rng(seed).choice(samples, trials))
        score = play_match(network, best, trials, seed)
        held_out = _read(self._held_out(number), self._stage(number).thinning)
        kept = score > 0.5
        # The model goes on even if it lost: otherwise the next round would learn it all again.
        weight_files.save(network if kept else best, self.file(number, "network.npz"))
        weight_files.save(model, self.file(number, "model.npz"))
        return OthelloReport(
            round=number,
            positions=len(samples),
            error=round(float(np.mean(errors[-20:])), 3),
            score=score,
            held_out_error=round(evaluation_error(network, held_out), 3),
            kept=kept,
        )

    @cached_property
    def _starts(self) -> Starts:
        return read_starts(self.starts)

    def _stage(self, number: int) -> Stage:
        stage = _GOING_ON if self.origin else _STAGES[min(number, len(_STAGES)) - 1]
        usual = stage.labelling
        depth, solve_from = self.depth or usual.depth, self.solve_from or usual.solve_from
        return stage._replace(labelling=usual._replace(depth=depth, solve_from=solve_from))

    def _samples(self, number: int) -> tuple[Samples, int]:
        """Return the positions that a round fits to, and how many of them it added itself."""
        # From nothing, the older half of the rounds was played and labelled by weak networks.
        oldest = max(1, number - _ROUNDS_FITTED + 1) if self.origin else number // 2 + 1
        batches = [batch for past in range(oldest, number + 1) for batch in self._batches(past)]
        thinning = self._stage(number).thinning
        parts = [_read(batch, thinning) for batch in batches]
        added = sum(map(len, parts[-len(self._batches(number)) :]))
        return np.concatenate(parts, dtype=Sample.dtype), added

    def _play(self, number: int, network: Weights, progress: Progress) -> None:
        batches = [*self._batches(number), self._held_out(number)]
        missing = [batch for batch in batches if not batch.path.exists()]
        tasks = ((it, draw_starts(self._starts, it.games, it.seed)) for it in missing)
        work = partial(_play_task, network, self._stage(number).labelling)
        with closing(run_jobs(work, tasks, jobs=self.jobs, scheduler=self.scheduler)) as results:
            for done, ((batch, _), samples) in enumerate(results, len(batches) - len(missing) + 1):
                with replacing(batch.path) as file:
                    np.save(file, samples)
                progress(f"Round {number}: playing", done, len(batches))

    def _batches(self, number: int) -> list[Batch]:
        """Return the games of a round that are fitted to."""
        games = max(1, round(self.games * self._stage(number).share))
        return [
            Batch(
                self.file(number, f"games-{first}.npy"),
                min(_BATCH_GAMES, games - first),
                self._seed(number, index),
            )
            for index, first in enumerate(range(0, games, _BATCH_GAMES), 1)
        ]

    def _held_out(self, number: int) -> Batch:
        """Return the games of a round that no round is fitted to."""
        games, index = min(1 + self.games // 20, _BATCH_GAMES), len(self._batches(number)) + 1
        return Batch(self.file(number, "held-out.npy"), games, self._seed(number, index))

    def _model(self, number: int) -> Weights:
        if number == 0 and self.origin:
            return fitting.dequantise(self.network(0))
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


def _play_task(network: Weights, labelling: Labelling, task: tuple[Batch, Starts]) -> Samples:
    batch, starts = task
    return play_batch(network, labelling, starts, batch.seed)


def _read(batch: Batch, thinning: int) -> Samples:
    samples = read_array(batch.path, damaged(batch.path))
    wanted = np.bitwise_count(~(samples["own"] | samples["other"])) > _LATE
    wanted[::thinning] = True
    return samples[wanted]
