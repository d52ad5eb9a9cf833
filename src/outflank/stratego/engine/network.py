"""The small neural network that the belief, the plans and training's critic each have one of.

Its inputs reach the outputs both directly and through one hidden layer. With only the direct
weights set it is a linear model, which is how the numbers chosen by reasoning are held.
"""

from typing import Annotated, TypeAlias

import numpy as np

from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline, subroutine
from outflank.native.types import F32, F32s, Pointer, Struct
from outflank.native.vectors import load, spread, store, vector_type, where_positive

MOST_INPUTS, HIDDEN, OUTPUTS = 256, 64, 16

Hidden: TypeAlias = vector_type(np.float32, HIDDEN)  # type: ignore[valid-type]
Outputs: TypeAlias = vector_type(np.float32, OUTPUTS)  # type: ignore[valid-type]


class Network(Struct):
    """Weights, by where they lead. A network with fewer inputs leaves the later rows unused."""

    direct: Annotated[F32s, MOST_INPUTS, OUTPUTS]
    inward: Annotated[F32s, MOST_INPUTS, HIDDEN]
    outward: Annotated[F32s, HIDDEN, OUTPUTS]


class Response(Struct):
    """What a network made of one row of inputs."""

    hidden: Annotated[F32s, HIDDEN]
    outputs: Annotated[F32s, OUTPUTS]


@inline
def _absorb(network: Network, inputs: Pointer[F32], count: int) -> tuple[Hidden, Outputs]:
    """Sum the weights of the inputs, most of which are zero."""
    hidden = spread(0, load(pointer(network.inward, 0), HIDDEN))
    outputs = spread(0, load(pointer(network.direct, 0), OUTPUTS))
    for index in range(count):
        value = inputs[index]
        if value:
            hidden += spread(value, hidden) * load(pointer(network.inward, HIDDEN * index), HIDDEN)
            direct = load(pointer(network.direct, OUTPUTS * index), OUTPUTS)
            outputs += spread(value, outputs) * direct
    return hidden, outputs


@subroutine
def respond(network: Network, response: Response, inputs: Pointer[F32], count: int) -> None:
    """Fill `response` for a row of `count` inputs."""
    hidden, outputs = _absorb(network, inputs, count)
    store(pointer(response.hidden, 0), where_positive(hidden, hidden))
    for unit in range(HIDDEN):
        outward = load(pointer(network.outward, OUTPUTS * unit), OUTPUTS)
        outputs += spread(response.hidden[unit], outputs) * outward
    store(pointer(response.outputs, 0), outputs)
