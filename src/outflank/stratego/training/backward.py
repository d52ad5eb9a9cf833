"""A network's forward and backward passes over many rows of features."""

from typing import Annotated

from outflank.native.intrinsics import pointer
from outflank.native.kernels import kernel
from outflank.native.types import F32s
from outflank.native.vectors import load, spread, store, where_positive
from outflank.stratego.engine.mlp import (
    HIDDEN,
    OUTPUTS,
    Accumulator,
    Network,
    forward,
    hidden_layer,
    output,
)

Inputs = Annotated[F32s, "rows", "inputs"]
Outputs = Annotated[F32s, "rows", OUTPUTS]


@kernel
def predict(network: Network, accumulator: Accumulator, rows: Inputs, firsts: F32s) -> None:
    """Write the first output for each row."""
    for row in range(len(rows)):
        forward(network, accumulator, pointer(rows[row], 0), rows.shape[1])
        firsts[row] = output(network, accumulator, 0)


@kernel
def backward(
    network: Network, gradient: Network, accumulator: Accumulator, rows: Inputs, errors: Outputs
) -> None:
    """Add to `gradient` that of a loss whose derivatives by each row's outputs are `errors`."""
    for row in range(len(rows)):
        forward(network, accumulator, pointer(rows[row], 0), rows.shape[1])
        active = hidden_layer(accumulator)
        shares = spread(0, active)  # of the error, for each hidden unit
        for which in range(OUTPUTS):
            if errors[row, which]:
                part, at = spread(errors[row, which], active), HIDDEN * which
                place = pointer(gradient.from_hidden, at)
                store(place, load(place, HIDDEN) + part * active)
                shares += part * load(pointer(network.from_hidden, at), HIDDEN)
        shares, error = where_positive(active, shares), load(pointer(errors[row], 0), OUTPUTS)
        for slot in range(accumulator.count):
            index = accumulator.active_inputs[slot]
            place = pointer(gradient.direct, OUTPUTS * index)
            store(place, load(place, OUTPUTS) + spread(rows[row, index], error) * error)
            place = pointer(gradient.to_hidden, HIDDEN * index)
            store(place, load(place, HIDDEN) + spread(rows[row, index], shares) * shares)
