"""The small neural network that the belief, the plans and the critic each have one of.

Its inputs reach the outputs both directly and through one hidden layer. With only the direct
weights set it is a linear model, which is how the numbers chosen by reasoning are held.
"""

from typing import Annotated, TypeAlias

import numpy as np

from outflank.native.intrinsics import clear, pointer
from outflank.native.kernels import inline, subroutine
from outflank.native.types import F32, F32s, I16s, Pointer, Struct
from outflank.native.vectors import load, spread, store, total, vector_type, where_positive

MOST_INPUTS, HIDDEN, OUTPUTS = 272, 64, 16

Hidden: TypeAlias = vector_type(np.float32, HIDDEN)  # type: ignore[valid-type]


class Network(Struct):
    """Weights. A network with fewer inputs leaves the later rows unused."""

    direct: Annotated[F32s, MOST_INPUTS, OUTPUTS]
    inward: Annotated[F32s, MOST_INPUTS, HIDDEN]
    outward: Annotated[F32s, OUTPUTS, HIDDEN]


class Response(Struct):
    """What the inputs so far add up to. Rows that begin alike can go on from copies of one."""

    hidden: Annotated[F32s, HIDDEN]
    direct: Annotated[F32s, OUTPUTS]
    heard: Annotated[I16s, MOST_INPUTS]  # the latest inputs that were not zero
    count: int  # of those


@subroutine
def absorb(
    network: Network, response: Response, inputs: Pointer[F32], first: int, end: int
) -> None:
    """Add the inputs from `first` up to `end`, most of which are zero, to `response`."""
    count = 0
    for index in range(first, end):
        response.heard[count] = index
        count += inputs[index] != 0
    hidden = load(pointer(response.hidden, 0), HIDDEN)
    direct = load(pointer(response.direct, 0), OUTPUTS)
    for slot in range(count):
        index = response.heard[slot]
        value = inputs[index]
        hidden += spread(value, hidden) * load(pointer(network.inward, HIDDEN * index), HIDDEN)
        direct += spread(value, direct) * load(pointer(network.direct, OUTPUTS * index), OUTPUTS)
    store(pointer(response.hidden, 0), hidden)
    store(pointer(response.direct, 0), direct)
    response.count = count


@inline
def respond(network: Network, response: Response, inputs: Pointer[F32], count: int) -> None:
    """Start `response` afresh, with the first `count` inputs."""
    clear(response)
    absorb(network, response, inputs, 0, count)


@inline
def activity(response: Response) -> Hidden:
    hidden = load(pointer(response.hidden, 0), HIDDEN)
    return where_positive(hidden, hidden)


@inline
def output(network: Network, response: Response, which: int) -> F32:
    outward = load(pointer(network.outward, HIDDEN * which), HIDDEN)
    return response.direct[which] + total(activity(response) * outward)
