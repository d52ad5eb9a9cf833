"""A whole training run, in rounds that are each saved, so that it resumes where it stopped."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, reduce
from pathlib import Path

import numpy as np

from outflank.core.concurrency.jobs import run_jobs
from outflank.core.errors import BadInput
from outflank.core.files.arrays import reading_arrays
from outflank.core.files.output import replacing
from outflank.stratego.engine.weights import Numbers
from outflank.stratego.setup import Setup
from outflank.stratego.training.league import is_for_games
from outflank.stratego.training.review import Marks
from outflank.stratego.training.schooling import found_schools
from outflank.stratego.training.student import RATES, Lesson, Student, study


@dataclass(frozen=True)
class Course:
    """What a run does. The same course gives the same weights, on any number of processes."""

    rounds: int
    games: int
    """For each student in each round."""
    students: int
    """Copies that learn side by side, and are averaged after each round."""
    seed: int


@dataclass(frozen=True, slots=True)
class Report:
    """How a round went."""

    round: int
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


@dataclass
class Run:
    """A course being followed in a folder, whose `weights.npz` is always the latest result."""

    course: Course
    folder: Path
    human: Sequence[Setup] = ()
    """Armies that people made, for the league to play with as well as its own."""
    jobs: int = 1
    scheduler: str | None = None

    def rounds(self) -> Iterator[Report]:
        """Play each round that is not yet saved."""
        self._claim_folder()
        student, done = self._resume()
        for number in range(done + 1, self.course.rounds + 1):
            student, marks = self._play(student, number)
            self._save(student, number)
            score = marks.points / marks.contests if marks.contests else None
            log_loss = marks.log_loss / marks.reads if marks.reads else None
            yield Report(number, marks.games, marks.moves / marks.games, score, log_loss)

    def _play(self, student: Student, number: int) -> tuple[Student, Marks]:
        course = self.course
        progress, (human, schools) = (number - 1) / course.rounds, self._curriculum
        lessons = [
            Lesson(student, schools, human, course.games, progress, (course.seed, number, copy))
            for copy in range(course.students)
        ]
        jobs = min(self.jobs, course.students)
        done = run_jobs(study, lessons, jobs=jobs, scheduler=self.scheduler)
        results = [result for _, result in sorted(done, key=lambda pair: pair[0].seed)]
        students, marks = zip(*results, strict=True)
        return Student.mean(students), reduce(Marks.plus, marks)

    @cached_property
    def _curriculum(self) -> tuple[list[Setup], Numbers]:
        """The league's human armies, and schools of the rest.

        A belief that met only the armies that its schools were made from would trust them too far.
        """
        others = [setup for setup in self.human if not is_for_games(setup)]
        return list(filter(is_for_games, self.human)), found_schools(others, self.course.seed)

    @cached_property
    def _schools(self) -> Numbers:
        """The schools of all the armies, for the result."""
        return found_schools(self.human, self.course.seed)

    def _claim_folder(self) -> None:
        armies = zlib.crc32("".join(map(str, self.human)).encode())
        wanted = json.dumps(asdict(self.course) | {"setups": armies})
        path = self.folder / "course.json"
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(wanted.encode())
        elif (found := path.read_text(encoding="utf-8")) != wanted:
            raise BadInput(f"{self.folder} holds a run with other settings: {found}")

    def _resume(self) -> tuple[Student, int]:
        if not (path := self.folder / "student.npz").exists():
            return Student.new(self.course.seed), 0
        with reading_arrays(path, BadInput(f"{path} is damaged: the run cannot go on")) as saved:
            parts, spreads = ({it: saved[it + end] for it in RATES} for end in ("", " spread"))
            return Student(parts, spreads), int(saved["round"])

    def _save(self, student: Student, number: int) -> None:
        with replacing(self.folder / "weights.npz") as file:
            student.weights(self._schools).save(file)
        spreads = {f"{name} spread": each for name, each in student.spreads.items()}
        with replacing(self.folder / "student.npz") as file:
            np.savez(file, allow_pickle=False, round=number, **student.parts, **spreads)
