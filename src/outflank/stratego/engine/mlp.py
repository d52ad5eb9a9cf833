"""The small multilayer perceptron of which the belief, the policy and the value each have one.

Its inputs reach the outputs both through one hidden layer and by a direct skip connection. With
only the direct weights set it is a linear model, which is how the handcrafted weights are held.
"""

from math import ceil
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from outflank.native.intrinsics import clear, pointer
from outflank.native.kernels import inline, subroutine
from outflank.native.types import F32, F32s, I16s, Pointer, Struct
from outflank.native.vectors import load, spread, store, total, vector_type, where_positive
from outflank.stratego.engine.features.belief import BELIEF_INPUTS
from outflank.stratego.engine.features.move import MOVE_INPUTS
from outflank.stratego.engine.features.value import VALUE_INPUTS

HIDDEN, OUTPUTS = 64, 16
MOST_INPUTS = 16 * ceil(max(BELIEF_INPUTS, MOVE_INPUTS, VALUE_INPUTS) / 16)

Hidden: TypeAlias = vector_type(np.float32, HIDDEN)  # type: ignore[valid-type]


class Network(Struct):
    """Weights. A network with fewer inputs leaves the later rows unused."""

    direct: Annotated[F32s, MOST_INPUTS, OUTPUTS]
    to_hidden: Annotated[F32s, MOST_INPUTS, HIDDEN]
    from_hidden: Annotated[F32s, OUTPUTS, HIDDEN]


NetworkArray = NDArray[Any]
"""An array of one `Network`, which is how Python holds, copies and pickles it."""


class Accumulator(Struct):
    """What the inputs so far add up to. Rows that begin alike can go on from copies of one."""

    hidden: Annotated[F32s, HIDDEN]
    direct: Annotated[F32s, OUTPUTS]
    active_inputs: Annotated[I16s, MOST_INPUTS]  # the latest inputs that were not zero
    count: int  # of those


@subroutine
def accumulate(
    network: Network, accumulator: Accumulator, inputs: Pointer[F32], first: int, end: int
) -> None:
    """Add the inputs numbered `first` up to `end`, which lie at `inputs` and are mostly zero."""
    count = 0
    for index in range(first, end):
        accumulator.active_inputs[count] = index
        count += inputs[index - first] != 0
    hidden = load(pointer(accumulator.hidden, 0), HIDDEN)
    direct = load(pointer(accumulator.direct, 0), OUTPUTS)
    for slot in range(count):
        index = accumulator.active_inputs[slot]
        value = inputs[index - first]
        hidden += spread(value, hidden) * load(pointer(network.to_hidden, HIDDEN * index), HIDDEN)
        direct += spread(value, direct) * load(pointer(network.direct, OUTPUTS * index), OUTPUTS)
    store(pointer(accumulator.hidden, 0), hidden)
    store(pointer(accumulator.direct, 0), direct)
    accumulator.count = count


@inline
def forward(network: Network, accumulator: Accumulator, inputs: Pointer[F32], count: int) -> None:
    """Start `accumulator` afresh, with the first `count` inputs."""
    clear(accumulator)
    accumulate(network, accumulator, inputs, 0, count)


@inline
def hidden_layer(accumulator: Accumulator) -> Hidden:
    hidden = load(pointer(accumulator.hidden, 0), HIDDEN)
    return where_positive(hidden, hidden)


@inline
def output(network: Network, accumulator: Accumulator, which: int) -> F32:
    from_hidden = load(pointer(network.from_hidden, HIDDEN * which), HIDDEN)
    return accumulator.direct[which] + total(hidden_layer(accumulator) * from_hidden)


def plus_linear(network: NetworkArray, weights: NDArray[Any]) -> NetworkArray:
    """Return a copy of a network with a linear model added: a row of `weights` for each output."""
    network, (outputs, inputs) = network.copy(), weights.shape
    network["direct"][0, :inputs, :outputs] += weights.T
    return network
