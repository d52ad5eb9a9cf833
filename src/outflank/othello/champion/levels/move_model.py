"""A small network that tells how natural a move looks to people. It knows no scores.

It sees one move at a time, on the board turned so that the move is nearest to a1.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Self, TypeAlias

import numpy as np

from outflank.core.errors import BadInput
from outflank.core.files.arrays import places_of, reading_arrays, version_of, write_arrays
from outflank.native.intrinsics import lowest_bit, popcount
from outflank.native.kernels import brief_kernel, inline
from outflank.native.types import U64, F32s, U64s, uint64
from outflank.othello.bitboards import neighbours
from outflank.othello.board import Board
from outflank.othello.notation import PASS, Move
from outflank.othello.openings.table import Keys
from outflank.othello.rules import MAX_MOVES, ONE, bit, flips, legal_moves, transform

SHIPPED = Path(__file__).with_suffix(".npz")
FORMAT = 1
INPUTS = "square", "flipped", "own", "other", "replies", "next moves", "earlier replies", "counts"
"""Each is 64 bits, as `_describe` sets them."""
_QUADRANT = uint64(0x0F0F_0F0F)

Features: TypeAlias = Annotated[U64s, "moves", "inputs"]


@dataclass(frozen=True, eq=False)
class MoveModel:
    """Layers with a ReLU between them. The last row of each is its bias."""

    layers: list[F32s]

    def logits(self, board: Board) -> dict[Move, float]:
        """Return each move's log-probability of being played by a person, plus some constant."""
        if (moves := board.require_moves()) == (PASS,):
            return {PASS: 0.0}
        features = np.empty((MAX_MOVES, len(INPUTS)), np.uint64)
        position, legal = np.array([board.bitboards], np.uint64), np.empty(1, np.uint64)
        count = list_features(position, features, legal)
        return dict(zip(moves, self.forward(features[:count])[-1].ravel().tolist(), strict=True))

    def forward(self, features: Features) -> list[F32s]:
        """Return what goes into each layer, and then the logits."""
        bits = np.unpackbits(features.view(np.uint8), axis=1, bitorder="little")
        values = [bits.astype(np.float32)]
        for layer in self.layers:
            sums = values[-1] @ layer[:-1] + layer[-1]
            values.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        return values

    def save(self, path: Path) -> None:
        layers = {f"layer {n}": layer.astype(np.float16) for n, layer in enumerate(self.layers)}
        write_arrays(path, FORMAT, {"inputs": np.array(INPUTS), **layers})

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading_arrays(path, BadInput(f"{path} does not hold a model of moves")) as stored:
            version_of(stored, FORMAT)
            named, *rest = (stored[it].astype(np.float32) for it in stored if "layer" in it)
            rows = 64 * places_of(stored["inputs"].tolist(), INPUTS)[:, None] + np.arange(64)
            first = np.zeros((64 * len(INPUTS) + 1, named.shape[1]), np.float32)
            first[[*rows.ravel(), -1]] = named
            return cls([first, *rest])


@cache
def shipped_model() -> MoveModel:
    return MoveModel.load(SHIPPED)


@inline
def _unary(count: int, width: int, shift: int) -> U64:
    return (bit(min(count, width)) - ONE) << uint64(shift)


@inline
def _describe(own: U64, other: U64, square: int, features: U64s) -> None:
    flipped = flips(own, other, square)
    ours, theirs = own | flipped | bit(square), other ^ flipped
    replies, next_moves, empty = (
        legal_moves(theirs, ours),
        legal_moves(ours, theirs),
        ~(ours | theirs),
    )
    features[0], features[1], features[2], features[3] = bit(square), flipped, ours, theirs
    features[4], features[5], features[6] = replies, next_moves, legal_moves(other, own)
    features[7] = (
        _unary(popcount(flipped), 8, 0)
        | _unary(popcount(replies), 16, 8)
        | _unary(popcount(next_moves), 16, 24)
        | _unary(popcount((ours ^ own) & neighbours(empty)), 8, 40)
        | _unary(popcount(empty) // 4, 15, 48)
        | _unary(popcount(empty & _QUADRANT) % 2, 1, 63)
    )


@brief_kernel
def list_features(positions: Keys, features: Features, legal: U64s) -> int:
    """Note each position's legal moves, fill a row for each, a1 first, and count the rows."""
    count = 0
    for index in range(len(positions)):
        own, other = positions[index, 0], positions[index, 1]
        moves = legal[index] = legal_moves(own, other)
        while moves:
            move = bit(lowest_bit(moves))
            least = move, own, other
            for way in range(1, 8):
                image = transform(move, way), transform(own, way), transform(other, way)
                if image < least:
                    least = image
            _describe(least[1], least[2], lowest_bit(least[0]), features[count])
            count += 1
            moves ^= move
    return count
