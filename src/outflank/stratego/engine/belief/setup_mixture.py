"""What an army's shown ranks say of its others, by a mixture model of setups.

People build on a limited stock of ideas. A component is one: odds for each rank in each place.
Every shown rank and first move makes some likelier, and the hidden pieces take after those.
"""

from math import log
from typing import Annotated

from outflank.native.intrinsics import offset, pointer
from outflank.native.kernels import inline, kernel
from outflank.native.types import F32, F32s, Pointer, Struct, float32
from outflank.native.vectors import load, spread, total
from outflank.stratego.engine.belief.history import History
from outflank.stratego.engine.features.belief import UNMOVED
from outflank.stratego.engine.numbering import ARMY_SIZE, PIECE_COUNT, RANK_COUNT, piece_at
from outflank.stratego.rules import NOBODY, UNKNOWN

COMPONENTS = 2048
_LANES = 32
_CONFORMITY = float32(0.8)  # the chance that a piece stands where its component would have it


class SetupMixture(Struct):
    """A mixture of classic armies. Each component stands for its mirror image too."""

    shares: Annotated[F32s, COMPONENTS]
    # How much likelier than in a shuffled army each rank is in each place. `UNKNOWN` is any mover.
    ratios: Annotated[F32s, ARMY_SIZE, UNKNOWN + 1, COMPONENTS]


class Posterior(Struct):
    """What the mixture makes of both armies."""

    # By side: the chance of each component, and of its mirror image.
    chances: Annotated[F32s, 2, 2, COMPONENTS]
    ratios: Annotated[F32s, PIECE_COUNT, RANK_COUNT]  # theirs, averaged by those chances


@inline
def _reflected(place: int, mirrored: int) -> int:
    return place + mirrored * (9 - 2 * (place % 10))


@inline
def _ratios(mixture: SetupMixture, place: int, look: int) -> Pointer[F32]:
    return pointer(mixture.ratios, COMPONENTS * ((UNKNOWN + 1) * place + look))


@inline
def _observe(chances: Pointer[F32], ratios: Pointer[F32]) -> None:
    for component in range(COMPONENTS):
        chances[component] *= _CONFORMITY * ratios[component] + (float32(1) - _CONFORMITY)


@inline
def _dot(first: Pointer[F32], second: Pointer[F32]) -> float:
    sums = spread(0, load(first, _LANES))
    for at in range(0, COMPONENTS, _LANES):
        sums += load(offset(first, at), _LANES) * load(offset(second, at), _LANES)
    return total(sums)


@inline
def _infer_components(
    posterior: Posterior, mixture: SetupMixture, history: History, side: int
) -> None:
    """Find each component's chance of having made a side's army, and note how sure that is."""
    marginal = best = 0.0
    for mirrored in range(2):
        chances = pointer(posterior.chances, COMPONENTS * (2 * side + mirrored))
        for component in range(COMPONENTS):
            chances[component] = mixture.shares[component]
        for place in range(ARMY_SIZE):
            look = history.look[piece_at(side, _reflected(place, mirrored))]
            if look != UNMOVED:
                _observe(chances, _ratios(mixture, place, look))
        for component in range(COMPONENTS):
            marginal, best = marginal + chances[component], max(best, chances[component])
    for component in range(2 * COMPONENTS):
        pointer(posterior.chances, 2 * COMPONENTS * side)[component] *= float32(1 / marginal)
    log_ratio = log(marginal / 2)
    history.owners[side].mixture_fit = 2 * log_ratio / (abs(log_ratio) + 4)
    history.owners[side].mixture_peak = best / marginal


@kernel
def apply_mixture(posterior: Posterior, mixture: SetupMixture, history: History) -> None:
    """Add to an updated `history` what the mixture makes of each hidden piece of two full armies.

    Requires a zeroed `posterior`.
    """
    for piece in range(PIECE_COUNT):
        if history.look[piece] == NOBODY:
            return
    for side in range(2):
        _infer_components(posterior, mixture, history, side)

    # The table is read once, for each piece that a row of it bears on.
    for place in range(ARMY_SIZE):
        for rank in range(RANK_COUNT):
            for side in range(2):
                for mirrored in range(2):
                    piece = piece_at(side, _reflected(place, mirrored))
                    if history.look[piece] >= UNKNOWN:
                        chances = pointer(posterior.chances, COMPONENTS * (2 * side + mirrored))
                        posterior.ratios[piece, rank] += _dot(
                            chances, _ratios(mixture, place, rank)
                        )
    for piece in range(PIECE_COUNT):
        for rank in range(RANK_COUNT if history.look[piece] >= UNKNOWN else 0):
            history.pieces[piece].mixture[rank] = log(posterior.ratios[piece, rank]) / 2
