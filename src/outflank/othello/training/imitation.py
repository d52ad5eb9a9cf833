"""Learn from games how people play: the explorer's statistics, and the levels' model of moves."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from outflank.core.errors import BadInput
from outflank.core.training.folder import Layout, claimed
from outflank.native.types import F32s, U8s
from outflank.othello.champion.levels.move_model import INPUTS, MoveModel, list_features
from outflank.othello.explorer import Collection
from outflank.othello.explorer.statistics import Statistics, list_moves
from outflank.othello.formats import Record
from outflank.othello.openings.table import Keys
from outflank.othello.rules import MAX_MOVES, PASS_SQUARE

_LAYOUT = Layout("people.txt", ("statistics.npz", "move_model.npz"), ())
BATCH = 256
_WIDTHS = 64 * len(INPUTS), 64, 32, 1
_FIRST_PLY = 6
"""Earlier positions are few, and would be learned by heart."""
_RATE, _MOMENTUM, _DECAY = 4e-3, 0.9, 0.995


def imitate(records: Sequence[Record], folder: Path, steps: int, seed: int) -> Iterator[float]:
    """Write both in a folder, under the names that they ship as. Yield what `fit` does."""
    counted = zlib.crc32(b"".join(record.identity() for record in records))
    with claimed(folder, _LAYOUT, f"--steps {steps} --seed {seed}, games {counted:08x}"):
        Statistics.count(records).save(folder / "statistics.npz")
        model = new_model(np.random.default_rng(seed))
        with threadpool_limits(1):  # the batches are too small to share
            yield from fit(model, *peoples_moves(records), steps, seed)
        model.save(folder / "move_model.npz")


def new_model(rng: np.random.Generator) -> MoveModel:
    shapes = ((inputs + 1, outputs) for inputs, outputs in pairwise(_WIDTHS))
    return MoveModel([rng.normal(0, it[0] ** -0.5, it).astype(np.float32) for it in shapes])


def peoples_moves(records: Sequence[Record]) -> tuple[Keys, U8s]:
    """Return positions in which a person chose a move, and the squares that were chosen."""
    # WTHOR names a program's author in brackets.
    people = [it for it in records if "(" not in it.black + it.white]
    keys, squares = list_moves(Collection.of(people), MAX_MOVES)
    first = np.array([max(it.given, _FIRST_PLY) for it in people])
    chosen = keys.any(axis=2) & (squares != PASS_SQUARE) & (np.arange(MAX_MOVES) >= first[:, None])
    if not chosen.any():
        raise BadInput("the games have no moves by people to learn from")
    return keys[chosen], squares[chosen]


def fit(model: MoveModel, keys: Keys, squares: U8s, steps: int, seed: int) -> Iterator[float]:
    """Minimise the cross-entropy with Adam. Yield each batch's share of moves foreseen."""
    order = np.resize(np.random.default_rng(seed).permutation(len(keys)), (steps, BATCH))
    means = [np.zeros_like(layer) for layer in model.layers]
    variances = [np.zeros_like(layer) for layer in model.layers]
    for step, batch in enumerate(order, 1):
        found, foreseen = gradients(model, keys[batch], squares[batch])
        rate = _RATE * (1 - (step - 1) / steps) * (1 - _DECAY**step) ** 0.5 / (1 - _MOMENTUM**step)
        for layer, gradient, mean, variance in zip(
            model.layers, found, means, variances, strict=True
        ):
            mean += (1 - _MOMENTUM) * (gradient - mean)
            variance += (1 - _DECAY) * (gradient**2 + 1e-16 - variance)
            layer -= rate * mean / np.sqrt(variance)
        yield foreseen


def gradients(model: MoveModel, keys: Keys, squares: U8s) -> tuple[list[F32s], float]:
    """Return the gradient of the mean cross-entropy, and the share of the moves that led."""
    features = np.empty((len(keys) * MAX_MOVES, len(INPUTS)), np.uint64)
    legal = np.empty(len(keys), np.uint64)
    *inputs, logits = model.forward(features[: list_features(keys, features, legal)])
    counts = np.bitwise_count(legal).astype(np.intp)
    firsts = np.cumsum(counts) - counts
    played = firsts + np.bitwise_count(legal & (np.uint64(1) << squares) - np.uint64(1))

    odds = np.exp(logits - np.maximum.reduceat(logits, firsts).repeat(counts, axis=0))
    error = odds / np.add.reduceat(odds, firsts).repeat(counts, axis=0)
    error[played] -= 1
    error /= len(keys)
    found = []
    for layer, values in zip(model.layers[::-1], inputs[::-1], strict=True):
        found.append(np.vstack([values.T @ error, error.sum(axis=0)]))
        if layer is not model.layers[0]:
            error = error @ layer[:-1].T * (values > 0)
    return found[::-1], float(np.mean(odds[played] == 1))
