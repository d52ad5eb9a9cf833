import numpy as np
import pytest

from outflank import BadInput
from outflank.othello.champion import book, weights
from outflank.othello.champion.eval.patterns import SIZES


def test_older_weights_load_by_pattern_with_zeros_for_a_new_one(tmp_path):
    with np.load(weights.SHIPPED) as stored:
        arrays = dict(stored)
    arrays["patterns"] = arrays["patterns"][:0:-1]
    arrays["rows"] = np.concatenate(np.split(arrays["rows"], np.cumsum(SIZES)[:-1])[:0:-1])
    np.savez(tmp_path / "network.npz", **arrays)
    expected = weights.shipped().copy()
    expected["rows"][0, : SIZES[0]] = 0
    assert weights.load(tmp_path / "network.npz") == expected != weights.shipped()


@pytest.mark.parametrize(
    ("load", "path"), [(weights.load, weights.SHIPPED), (book.Book.load, book.SHIPPED)]
)
def test_a_file_from_a_later_version_is_refused(tmp_path, load, path):
    with np.load(path) as stored:
        np.savez(tmp_path / path.name, **{**stored, "version": 99})
    with pytest.raises(BadInput, match="is in format 99"):
        load(tmp_path / path.name)
