"""Learning from league games: every part of the weights takes a step after each few games."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from outflank.stratego.engine.weights import Numbers, Weights
from outflank.stratego.setup import Setup
from outflank.stratego.training import critic, descent
from outflank.stratego.training.descent import Stepper
from outflank.stratego.training.league import League
from outflank.stratego.training.review import Marks, Review

GAMES_A_STEP = 6
RATES = {
    "evidence": 2e-3,
    "instinct": 3e-3,
    "critic": 1.5e-3,
    "leanings": 8e-3,
    "families": 8e-4,
    "places": 4e-4,
}
"""How far a step moves each part, at the start of a run."""

_COOLING = 1.3  # the rates hold until this times the part of the run left is 1, then fall with it
_EARLY_DEPTHS, _LATE_DEPTHS = (2, 2, 2, 3), (3, 4, 4, 4)
_DEEPENING = 0.6  # from here on the learners search deeper, so that the plans suit a real search


@dataclass
class Student:
    """Weights that are being learned, with the critic, and the spread of their gradients."""

    parts: dict[str, Numbers]
    spreads: dict[str, Numbers]

    @classmethod
    def new(cls, seed: int) -> "Student":
        rng, parts = np.random.default_rng(seed), vars(Weights.untrained()).copy()
        parts["critic"] = critic.untrained()
        for name in ("evidence", "instinct", "critic"):
            parts[name] = descent.wired(parts[name], rng)
        return cls(parts, {name: Stepper(part).spreads for name, part in parts.items()})

    @classmethod
    def mean(cls, students: Sequence["Student"]) -> "Student":
        return cls(
            {name: np.mean([it.parts[name] for it in students], axis=0) for name in RATES},
            {name: np.mean([it.spreads[name] for it in students], axis=0) for name in RATES},
        )

    @property
    def weights(self) -> Weights:
        """The parts that players use, not copied."""
        return Weights(*(self.parts[field.name] for field in fields(Weights)))


class Lesson(NamedTuple):
    """Some games for one copy of a student to play and learn from."""

    student: Student
    human: Sequence[Setup]
    games: int
    progress: float
    """The part of the run that is done."""
    seed: tuple[int, ...]


def study(lesson: Lesson) -> tuple[Student, Marks]:
    """Return what a copy of the student becomes, and how it did."""
    student, marks = deepcopy(lesson.student), Marks()
    depths = _EARLY_DEPTHS if lesson.progress < _DEEPENING else _LATE_DEPTHS
    league = League(student.weights, lesson.human, depths, np.random.default_rng(lesson.seed))
    steppers = {name: Stepper(student.parts[name], student.spreads[name]) for name in RATES}
    review = Review(student.parts, {name: each.gradient for name, each in steppers.items()})
    pace = min(1.0, _COOLING * (1 - lesson.progress))
    with threadpool_limits(1):  # the other cores have students of their own
        for played in range(1, lesson.games + 1):
            marks = marks.plus(review.add(*league.play()))
            if played % GAMES_A_STEP == 0 or played == lesson.games:
                for name, stepper in steppers.items():
                    stepper.step(pace * RATES[name])
    return student, marks
