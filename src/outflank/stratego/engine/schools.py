"""What an army's shown ranks say of its others, by the schools of setup that they fit.

People build on a limited stock of ideas. A school is one: odds for each rank in each place.
Every shown rank and first move makes some schools likelier, and the hidden pieces take after them.
"""

from math import log
from typing import Annotated

from outflank.native.intrinsics import offset, pointer
from outflank.native.kernels import inline, kernel
from outflank.native.types import F32, F32s, Pointer, Struct, float32
from outflank.native.vectors import load, spread, total
from outflank.stratego.engine.clues import FAMILIAR, SCHOOLED, SETTLED, UNMOVED, Clues, habits_of
from outflank.stratego.rules import NOBODY, UNKNOWN

SCHOOLS = 2048
_LANES = 32
_ORTHODOXY = float32(0.8)  # the chance that a piece stands where its school would have it


class Schools(Struct):
    """The schools of classic armies. Each stands for its mirror image too."""

    shares: Annotated[F32s, SCHOOLS]
    # How much likelier than in a shuffled army each rank is in each place. `UNKNOWN` is any mover.
    liking: Annotated[F32s, 40, UNKNOWN + 1, SCHOOLS]


class Verdict(Struct):
    """What the schools make of both armies."""

    # By side: the chance of each school, and of its mirror image.
    fit: Annotated[F32s, 2, 2, SCHOOLS]
    liking: Annotated[F32s, 80, 12]  # theirs, averaged by those chances


@inline
def _reflected(place: int, mirrored: int) -> int:
    return place + mirrored * (9 - 2 * (place % 10))


@inline
def _liking(schools: Schools, place: int, look: int) -> Pointer[F32]:
    return pointer(schools.liking, SCHOOLS * ((UNKNOWN + 1) * place + look))


@inline
def _weigh_in(fit: Pointer[F32], liking: Pointer[F32]) -> None:
    for school in range(SCHOOLS):
        fit[school] *= _ORTHODOXY * liking[school] + (float32(1) - _ORTHODOXY)


@inline
def _dot(first: Pointer[F32], second: Pointer[F32]) -> float:
    sums = spread(0, load(first, _LANES))
    for at in range(0, SCHOOLS, _LANES):
        sums += load(offset(first, at), _LANES) * load(offset(second, at), _LANES)
    return total(sums)


@inline
def _fit(verdict: Verdict, schools: Schools, clues: Clues, side: int) -> None:
    """Find each school's chance of having made a side's army, and note how sure that is."""
    evidence = best = 0.0
    for mirrored in range(2):
        fit = pointer(verdict.fit, SCHOOLS * (2 * side + mirrored))
        for school in range(SCHOOLS):
            fit[school] = schools.shares[school]
        for place in range(40):
            look = clues.look[40 * side + _reflected(place, mirrored)]
            if look != UNMOVED:
                _weigh_in(fit, _liking(schools, place, look))
        for school in range(SCHOOLS):
            evidence, best = evidence + fit[school], max(best, fit[school])
    for school in range(2 * SCHOOLS):
        pointer(verdict.fit, 2 * SCHOOLS * side)[school] *= float32(1 / evidence)
    familiar = log(evidence / 2)
    clues.rows[habits_of(side), FAMILIAR] = 2 * familiar / (abs(familiar) + 4)
    clues.rows[habits_of(side), SETTLED] = best / evidence


@kernel
def consult(verdict: Verdict, schools: Schools, clues: Clues) -> None:
    """Add to gathered `clues` what the schools make of each hidden piece of two full armies.

    Requires a zeroed `verdict`.
    """
    for piece in range(80):
        if clues.look[piece] == NOBODY:
            return
    for side in range(2):
        _fit(verdict, schools, clues, side)

    # The table is read once, for each piece that a row of it bears on.
    for place in range(40):
        for rank in range(12):
            for side in range(2):
                for mirrored in range(2):
                    piece = 40 * side + _reflected(place, mirrored)
                    if clues.look[piece] >= UNKNOWN:
                        fit = pointer(verdict.fit, SCHOOLS * (2 * side + mirrored))
                        verdict.liking[piece, rank] += _dot(fit, _liking(schools, place, rank))
    for piece in range(80):
        for rank in range(12 if clues.look[piece] >= UNKNOWN else 0):
            clues.rows[piece, SCHOOLED + rank] = log(verdict.liking[piece, rank]) / 2
