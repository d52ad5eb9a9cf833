"""The value network, which judges how a game will end when it is shown both armies.

In play it sees only determinized games. In training it is the critic too, and judges real ones
after their moves are made.
"""

from math import tanh

from outflank.native.intrinsics import pointer_to
from outflank.native.kernels import kernel, subroutine
from outflank.native.types import float32
from outflank.stratego.engine.features.value import VALUE_INPUTS, ValueFeatures
from outflank.stratego.engine.mlp import Accumulator, Network, forward, output
from outflank.stratego.rules import NOBODY, State

DRAW = -0.6
"""What a draw is worth to both sides, where a win is 1 and a loss -1."""


@subroutine
def evaluate(network: Network, features: ValueFeatures, accumulator: Accumulator) -> float:
    """Return the result that the side to move can expect."""
    forward(network, accumulator, pointer_to(features, float32), VALUE_INPUTS)
    return tanh(output(network, accumulator, 0))


@kernel
def final_value(state: State, side: int) -> float:
    """Return what a finished game was worth to a side."""
    return DRAW if state.winner == NOBODY else 1.0 if state.winner == side else -1.0
