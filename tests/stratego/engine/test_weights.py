"""Weights find their inputs by name."""

from typing import Annotated

import numpy as np
import pytest

from outflank import BadInput
from outflank.native.types import F32, F32s, Struct
from outflank.stratego.engine.features.rows import as_rows, input_names
from outflank.stratego.engine.weights import INPUTS, SHIPPED, Weights, shipped
from outflank.stratego.training.replica import Replica


class Inner(Struct):
    grid: Annotated[F32s, 2, 2]


class Outer(Struct):
    first: F32
    inners: Annotated[list[Inner], 2]


def test_each_name_reaches_the_number_in_its_column():
    structs = Outer.array(1)
    as_rows(structs)[0] = range(9)
    assert [eval(f"it.{name}", {"it": structs[0]}) for name in input_names(Outer)] == [*range(9)]


def older(arrays, part, kept):
    """Return a file's arrays as they would be had a part known only some inputs, in some order."""
    arrays = dict(arrays)
    for name, array in arrays.items():
        if name.startswith(part) and "from_hidden" not in name:
            square = name.endswith("covariance") and array.ndim == 2
            arrays[name] = array[kept][:, kept] if square else array[kept]
    return arrays


@pytest.mark.parametrize("part", INPUTS)
def test_older_weights_load_by_name_with_zeros_for_a_new_input(tmp_path, part):
    order = np.random.default_rng(0).permutation(len(INPUTS[part]))
    if part.endswith("merits"):  # a short army lacks most ranks
        order = order[np.argsort(getattr(shipped(), part)[order] == 0, kind="stable")]
    new, *kept = order
    with np.load(SHIPPED) as stored:
        np.savez(tmp_path / "weights.npz", **older(stored, part, kept))
    loaded = Weights.load(tmp_path / "weights.npz").layers()
    for name, layer in shipped().layers().items():
        expected = layer.numbers.copy()
        if layer.part == part and layer.inputs:
            assert expected[new].any()
            expected[new] = 0
        assert np.array_equal(loaded[name].numbers, expected), name


def test_an_older_checkpoint_keeps_the_covariance_of_each_pair_of_inputs():
    replica, name, count = Replica.new(seed=0), "value_network.direct", len(INPUTS["value_network"])
    expected = replica.covariances[name]
    expected[:count, :count] = np.random.default_rng(0).random((count, count))
    loaded = Replica.from_arrays(
        older(replica.as_arrays(), "value_network", np.r_[count - 1 : 0 : -1])
    )
    expected[0] = expected[:, 0] = 0
    assert np.array_equal(loaded.covariances[name], expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "is in format 99"),
        ({"duel_merits.inputs": ["moat", *INPUTS["duel_merits"][1:]]}, "unknown input 'moat'"),
        ({"duel_merits": np.zeros(1)}, "does not hold Master's weights"),
        ({"duel_merits": np.full(264, np.nan)}, "does not hold Master's weights"),
        ({"habits": np.zeros(1)}, "does not hold Master's weights"),
    ],
)
def test_weights_that_cannot_be_used_whole_are_refused(tmp_path, change, message):
    with np.load(SHIPPED) as stored:
        np.savez(tmp_path / "weights.npz", **{**stored, **change})
    with pytest.raises(BadInput, match=message):
        Weights.load(tmp_path / "weights.npz")
