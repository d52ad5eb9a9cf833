"""The numbers that the players run on, as training leaves them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from outflank.core.errors import BadInput
from outflank.core.files.arrays import reading_arrays
from outflank.stratego.engine import reasoning
from outflank.stratego.engine.network import Network
from outflank.stratego.engine.reflex import Faculties
from outflank.stratego.engine.schools import Schools
from outflank.stratego.engine.thought import Mind
from outflank.stratego.engine.world import Terms
from outflank.stratego.formations import FAMILIES, Taste

SHIPPED = Path(__file__).with_name("weights.npz")

Numbers = NDArray[np.float32]

_UNBEATABLE = 600.0  # the strength of a piece that no enemy piece equals


@dataclass(frozen=True)
class Weights:
    """All that `outflank train stratego` fits, each part as a flat array."""

    evidence: Numbers
    """Master's belief: a `Network` from a piece's clues to the log-odds of each rank."""
    instinct: Numbers
    """The plans: a `Network` from a move's traits to its reward."""
    critic: Numbers
    """A `Network` from a game's `Standing` to its expected result."""
    schools: Numbers
    """The `Schools` of setup that Master's belief consults."""
    leanings: Numbers
    """For each of `reasoning.TERMS`, the logarithm of what it is multiplied by."""
    families: Numbers
    """What each family of army adds to the expected result, in the order of `FAMILIES`."""
    places: Numbers
    """What each rank adds to it, in each place of a setup."""

    @classmethod
    def untrained(cls) -> "Weights":
        zeros = (np.zeros(it, np.float32) for it in (len(reasoning.TERMS), len(FAMILIES), 12 * 20))
        networks = reasoning.evidence(prior=True), reasoning.instinct(), reasoning.critic()
        return cls(*networks, reasoning.schools(), *zeros)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with reading_arrays(path, BadInput(f"{path} does not hold Master's weights")) as stored:
            shapes = {name: part.shape for name, part in vars(cls.untrained()).items()}
            parts = [stored[name].astype(np.float32).reshape(shapes[name]) for name in shapes]
            return cls(*map(np.asarray_chkfinite, parts))

    def save(self, file: BinaryIO) -> None:
        parts = vars(self) | {"schools": self.schools.astype(np.float16)}
        np.savez_compressed(file, allow_pickle=False, **parts)

    @property
    def terms(self) -> Mapping[str, float]:
        values = np.exp(self.leanings) * list(reasoning.TERMS.values())
        return {
            name: min(value, reasoning.CEILINGS.get(name, value))
            for name, value in zip(reasoning.TERMS, values.tolist(), strict=True)
        }

    def mind(
        self, evidence: Numbers | None = None, *, remembers: bool = True, guesses: bool = True
    ) -> Mind:
        """Return a mind that runs on these weights, or on other `evidence` without the schools."""
        faculties = Faculties.new()
        faculties.evidence = as_network(self.evidence if evidence is None else evidence)
        faculties.instinct, faculties.critic = as_network(self.instinct), as_network(self.critic)
        faculties.terms = _as_terms(self.terms)
        faculties.remembers, faculties.guesses = remembers, guesses
        return Mind(faculties, self.schools.view(Schools.dtype)[0] if evidence is None else None)

    @property
    def taste(self) -> Taste:
        return Taste(self.families.tolist(), self.places.tolist())


def as_network(numbers: Numbers) -> Any:
    """Return a flat array as the `Network` that shares its memory."""
    return numbers.view(Network.dtype)[0]


def _as_terms(terms: Mapping[str, float]) -> Any:
    """Return named terms as a `Terms` record."""
    record = Terms.new()
    for name, value in terms.items():
        setattr(record, name, value)
    rivals = np.arange(len(record.strength)) / 2
    record.strength[:] = terms["body"] + _UNBEATABLE * (1 + rivals) ** -terms["steepness"]
    return record


@cache
def shipped() -> Weights:
    """Return the weights in the package."""
    return Weights.load(SHIPPED)
