"""Learning from league games: every part of the weights takes a step after each few games."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from outflank.stratego.engine.clues import SCHOOLED
from outflank.stratego.engine.weights import Numbers, Weights, as_network
from outflank.stratego.setup import Setup
from outflank.stratego.training import descent
from outflank.stratego.training.descent import Stepper
from outflank.stratego.training.league import League
from outflank.stratego.training.review import Marks, Review

GAMES_A_STEP = 32
RATES = {
    "evidence": 2e-3,
    "instinct": 3e-3,
    "critic": 1.5e-3,
    "leanings": 6e-3,
    "families": 8e-4,
    "places": 4e-4,
}
"""How far a step moves each part, at the start of a run."""

_COOLING = 1.3  # the rates hold until this times the part of the run left is 1, then fall with it
_EARLY_DEPTHS, _LATE_DEPTHS = (1,), (1, 1, 2, 3)
_DEEPENING = 0.6  # from here on some learners search deeper, so that the plans suit a real search


@dataclass
class Student:
    """Weights that are being learned, and the spread of their gradients."""

    parts: dict[str, Numbers]
    spreads: dict[str, Numbers]

    @classmethod
    def new(cls, seed: int) -> "Student":
        rng, untrained = np.random.default_rng(seed), Weights.untrained()
        parts = {name: getattr(untrained, name).copy() for name in RATES}
        as_network(parts["evidence"]).direct[SCHOOLED + np.arange(12), np.arange(12)] = 1.5
        for name in ("evidence", "instinct", "critic"):
            parts[name] = descent.wired(parts[name], rng)
        return cls(parts, {name: Stepper(part).spreads for name, part in parts.items()})

    @classmethod
    def mean(cls, students: Sequence["Student"]) -> "Student":
        return cls(
            {name: np.mean([it.parts[name] for it in students], axis=0) for name in RATES},
            {name: np.mean([it.spreads[name] for it in students], axis=0) for name in RATES},
        )

    def weights(self, schools: Numbers) -> Weights:
        """Return its parts, not copied, with some schools."""
        return Weights(schools=schools, **self.parts)


class Lesson(NamedTuple):
    """Some games for one copy of a student to play and learn from."""

    student: Student
    schools: Numbers
    human: Sequence[Setup]
    games: int
    progress: float
    """The part of the run that is done."""
    seed: tuple[int, ...]


def study(lesson: Lesson) -> tuple[Student, Marks]:
    """Return what a copy of the student becomes, and how it did."""
    student, marks = deepcopy(lesson.student), Marks()
    depths = _EARLY_DEPTHS if lesson.progress < _DEEPENING else _LATE_DEPTHS
    weights = student.weights(lesson.schools)
    league = League(weights, lesson.human, depths, np.random.default_rng(lesson.seed))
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
