"""Games of the engine against itself, and the labelled positions that they yield.

Near the end a label is the solver's exact score. Before that it is the TD(λ) return: a blend of the
search's score with the label of the next position.
"""

from typing import Any, NamedTuple, TypeAlias

from outflank.native.intrinsics import popcount
from outflank.native.kernels import inline, kernel
from outflank.native.random import new_generator, random_below, random_fraction
from outflank.native.types import I16, U64, Struct, U64s
from outflank.othello.bitboards import random_square
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.eval.network import DISC
from outflank.othello.champion.search.probcut import EXACT
from outflank.othello.champion.search.pvs import aspiration_search
from outflank.othello.champion.static_eval import evaluate_frame, refresh_features
from outflank.othello.champion.weights import Weights
from outflank.othello.champion.worker import Worker
from outflank.othello.rules import EMPTY, legal_moves, play
from outflank.othello.training.starts import Starts

MOST_SAMPLES_A_GAME = 120


class Labelling(NamedTuple):
    """How hard self-play looks at each position."""

    depth: int
    solve_from: int
    """The most empties that get an exact score."""
    td_lambda: float
    """The next position's share in a label."""


class Sample(Struct):
    own: U64
    other: U64
    label: I16
    """For the side to move, in the search's units."""
    followed: bool
    """Whether the game went on with the search's move, so that the next label bears on it."""


Samples: TypeAlias = Any
"""An array of `Sample`, which NumPy slices and kernels take as a list."""


@kernel
def evaluate_position(worker: Worker, own: U64, other: U64) -> int:
    """Return the network's score, without any search."""
    refresh_features(worker.frames[0], own, other)
    return evaluate_frame(worker, worker.frames[0], own, other, legal_moves(own, other))


@kernel
def search_or_solve(
    worker: Worker, own: U64, other: U64, depth: int, solve_from: int, guess: int
) -> int:
    """Search to a depth, or solve a late position. The move is left in `worker.root_square`."""
    empties = popcount(~(own | other))
    worker.age = empties
    worker.selectivity = EXACT
    if empties <= solve_from:
        return aspiration_search(worker, own, other, empties, guess)
    for shallower in range(2 + depth % 2, depth - 1, 2):
        guess = aspiration_search(worker, own, other, shallower, guess)
    return aspiration_search(worker, own, other, depth, guess)


@inline
def _explores(generator: U64s, score: int) -> bool:
    """Decide to play a random move. The leader does so more, which keeps games close."""
    return random_fraction(generator) < (0.2 if score > 6 * DISC else 0.03)


@inline
def _apply_td_lambda(samples: list[Sample], count: int, solve_from: int, td_lambda: float) -> None:
    for index in range(count - 2, -1, -1):
        sample = samples[index]
        if sample.followed and popcount(~(sample.own | sample.other)) > solve_from:
            child = -samples[index + 1].label
            sample.label = round((1 - td_lambda) * sample.label + td_lambda * child)


@kernel
def play_game(
    worker: Worker,
    generator: U64s,
    own: U64,
    other: U64,
    depth: int,
    solve_from: int,
    td_lambda: float,
    samples: list[Sample],
) -> int:
    """Fill `samples` from a game that starts at a position, and return how many there are.

    The first 2 to 10 discs are placed at random, unless the position has them already.
    Requires `depth <= solve_from`, and room for `MOST_SAMPLES_A_GAME`.
    """
    count = score = 0
    opening_ends = 58 - random_below(generator, 9)
    while popcount(~(own | other)) > 0:
        moves = legal_moves(own, other)
        if moves == EMPTY and legal_moves(other, own) == EMPTY:
            break
        in_opening = popcount(~(own | other)) > opening_ends
        if not in_opening or random_below(generator, 8) == 0:
            score = search_or_solve(worker, own, other, depth, solve_from, -score)
            sample = samples[count]
            sample.own, sample.other, sample.label = own, other, score
            sample.followed = moves == EMPTY or not (in_opening or _explores(generator, score))
            count += 1
        if moves == EMPTY:
            own, other = other, own
        elif in_opening or not samples[count - 1].followed:
            own, other = play(own, other, random_square(moves, generator))
        else:
            own, other = play(own, other, worker.root_square)
    _apply_td_lambda(samples, count, solve_from, td_lambda)
    return count


def play_batch(network: Weights, labelling: Labelling, starts: Starts, seed: int) -> Samples:
    """Return the labelled positions of a game from each start."""
    engine, generator = Engine(network), new_generator(seed)
    worker = engine.ready_worker(MEGABYTE)
    samples, count = Sample.array(len(starts) * MOST_SAMPLES_A_GAME), 0
    for own, other in starts:
        count += play_game(worker, generator, own, other, *labelling, samples[count:])
    return samples[:count]
